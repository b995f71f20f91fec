"""The weights of Morris's evaluation, written by benchmarks/tune_morris.py.

A row is a Stage and a column a field of Weights, both in engine_core/games/morris/rules.pxi.
"""

WEIGHTS = (
    (0, 23, 74, 20, -3, 13, 10, 18, -22, -3, -7),
    (0, 8, 53, -1, -3, 21, 42, 18, -10, 28, 40),
    (3, 7, 71, -7, 0, -11, 15, 16, -6, -6, 47),
    (37, 5, 91, -8, -2, -7, 0, 15, 0, -1, 0),
    (0, 3, 100, -14, 1, 1, 20, 16, 3, 3, 0),
)
