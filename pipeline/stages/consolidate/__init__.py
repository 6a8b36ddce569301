"""What lasted, as facts for semantic memory."""
