"""The benchmark of truth: seeded worlds, recorded by the real kernel, whose things and facts are known."""
