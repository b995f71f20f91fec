"""Players, games between them, and matches."""
