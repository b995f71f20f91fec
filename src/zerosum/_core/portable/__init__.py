"""The compiled games, built for any processor."""
