"""Trains the network that judges five in a row, on the engine's own games."""
