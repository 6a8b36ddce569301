"""Where the tests' inputs lie."""

from pathlib import Path

ROOT = Path(__file__).parent.parent
AGENTS = ROOT / "data" / "agents"
RECORDINGS = ROOT / "data" / "recordings"
FIXTURES = ROOT / "tests" / "fixtures"
JSOAR = FIXTURES / "jsoar"

# Other projects' recordings are not ours to ship. They are tested too where they lie beside the checkout.
UPSTREAM = sorted(
    file for file in (ROOT.parent / "shared" / "corpus" / "upstream").glob("*") if file.suffix != ".json"
)

DATABASES = [*sorted(RECORDINGS.glob("*.db")), *sorted(JSOAR.glob("*/store.db")), *UPSTREAM]


def short_name(path):
    return f"{path.parent.name}/{path.name}"
