"""The compiled games, built for x86-64 with the AVX-512 of Skylake and Cascade Lake."""
