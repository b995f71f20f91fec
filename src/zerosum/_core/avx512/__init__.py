"""The compiled games, built for x86-64 with AVX-512."""
