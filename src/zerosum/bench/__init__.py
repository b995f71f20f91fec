"""Benchmarks: suites of positions, their measures, a history of runs, and reports."""
