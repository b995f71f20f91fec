"""Stored values: the formats of book and database files, and lookups in them."""
