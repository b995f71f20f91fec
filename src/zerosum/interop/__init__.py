"""Adapters for other frameworks and protocols. Each module imports its framework itself."""
