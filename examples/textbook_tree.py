"""Alpha-beta on the tree from the textbooks. It returns 3, and never looks at the 4 or the 6.

A state is the path from the root, and a move is the number of a branch.
"""

import zerosum as zs


class Tree:
    """Nested tuples, with scores for the first player (MAX) at the leaves."""

    def __init__(self, tree):
        self.tree = tree
        self.visited = []

    def start(self):
        return ()

    def turn(self, path):
        return len(path) % 2

    def moves(self, path):
        return range(len(self.node(path)))

    def play(self, path, branch):
        return (*path, branch)

    def result(self, path):
        return None  # The search ends at its depth limit instead.

    def evaluate(self, path):
        node = self.node(path)
        if isinstance(node, tuple):
            return 0  # On its way to the leaves, the search also tries each smaller depth.
        self.visited.append(node)
        return -node if self.turn(path) else node

    def node(self, path):
        node = self.tree
        for branch in path:
            node = node[branch]
        return node


def alpha_beta(tree, depth):
    """Return the score, and the leaves that were looked at."""
    rules = Tree(tree)
    root = zs.CustomGame(rules).position()
    best = zs.search(root, depth, algorithm="alphabeta", ordering="none", table_mb=0)
    return best.score, rules.visited


if __name__ == "__main__":
    score, visited = alpha_beta(((3, 12, 8), (2, 4, 6), (14, 5, 2)), depth=2)
    print(f"score {score}, from the leaves {visited}")
