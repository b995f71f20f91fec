"""Slow, plain rules and searches that the engine is tested against. Nothing here imports it."""
