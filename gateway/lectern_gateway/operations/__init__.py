"""Everything that a caller can ask for. Each operation checks access first."""
