"""The top of a proof: the positions that pieces have been run on, and which pieces come next.

A position too big for one piece is *split* into its children, and is then settled from their
bounds. The tree asks the same questions in the same order as the prover would, so a cutoff
spares the same work.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from zerosum._core import VALUE_LIMIT
from zerosum.engine import scores
from zerosum.games import Position
from zerosum.games.model import trusted_position
from zerosum.solving.pieces import Finding, is_settled

# The way to a node: the number of its goal, then each child's place among its siblings.
Path: TypeAlias = tuple[int, ...]


class Node:
    """A position, bounds on its value, and a move that attains the lower."""

    __slots__ = ("children", "lower", "move", "parents", "position", "upper")

    def __init__(self, position: Position) -> None:
        self.position = position
        self.lower, self.upper = -VALUE_LIMIT, VALUE_LIMIT
        self.move = -1
        self.children: list[Child] = []
        self.parents: list[Node] = []

    def tighten(self, lower: int, upper: int, move: int) -> None:
        """Take in proven bounds, and pass on to the parents what follows from them."""
        if lower <= self.lower and upper >= self.upper:
            return
        if lower > self.lower:
            self.lower, self.move = lower, move
        self.upper = min(self.upper, upper)
        if self.lower > self.upper:
            raise RuntimeError(f"two proofs about {self.position!r} contradict each other")
        for parent in self.parents:
            parent.back_up()

    def back_up(self) -> None:
        best = max(self.children, key=lambda child: child.lower)
        self.tighten(best.lower, max(child.upper for child in self.children), best.move)


class Child(NamedTuple):
    """A move, with bounds on its worth to the player who makes it."""

    move: int
    node: Node
    same_side: bool

    @property
    def lower(self) -> int:
        bound = self.node.lower if self.same_side else -self.node.upper
        return scores.proof_before_move(self.node.position.game, bound)

    @property
    def upper(self) -> int:
        bound = self.node.upper if self.same_side else -self.node.lower
        return scores.proof_before_move(self.node.position.game, bound)

    def test(self, beta: int) -> Goal:
        """The question that decides whether the move is worth beta."""
        beta = scores.proof_after_move(self.node.position.game, beta)
        beta = beta if self.same_side else 1 - beta
        return Goal(self.node, beta - 1, beta)


class Goal(NamedTuple):
    """To narrow a node's bounds until they meet, or leave the open window from alpha to beta."""

    node: Node
    alpha: int = -VALUE_LIMIT
    beta: int = VALUE_LIMIT
    guess: int = 0

    @property
    def is_reached(self) -> bool:
        return is_settled(self.node.lower, self.node.upper, self.alpha, self.beta)

    @property
    def window(self) -> tuple[int, int]:
        """The part of the window that is still open."""
        return max(self.alpha, self.node.lower), min(self.beta, self.node.upper)

    @property
    def first_test(self) -> int:
        """Whether the winner gets as much as the guess; for a draw, whether the position is won."""
        return self.guess + (self.guess <= 0)

    @property
    def next_test(self) -> int:
        """As in the prover, the tests move outward from the first."""
        alpha, beta = self.window
        return min(max(self.first_test, alpha + 1), beta)


class Tree:
    """The nodes of one game. Transpositions and symmetric positions share a node.

    A user's positions are kept apart by their moves, which are all that can name them in a journal.
    """

    def __init__(self) -> None:
        self._nodes: dict[object, Node] = {}

    def node(self, position: Position) -> Node:
        if not position.game.is_built_in:
            return self._nodes.setdefault(position.history, Node(position.numbered()))
        record, _ = position.game.normal_form(position.record)
        if record not in self._nodes:
            self._nodes[record] = Node(trusted_position(position.game, record))
        return self._nodes[record]

    def best_move(self, position: Position) -> int:
        """Return the move of the position's node, as it is played in the position itself."""
        move = self.node(position).move
        _, moves = position.game.normal_form(position.record)
        return move if moves is None else moves[move]

    def child(self, position: Position, move: int) -> Child:
        after = position.play(move)
        child = Child(move, self.node(after), after.turn == position.turn)
        if (score := scores.final(after)) is not None:
            worth = scores.to_proof(position, scores.before_move(position, after, score))
            worth = scores.proof_after_move(position.game, worth)
            child.node.lower = child.node.upper = worth if child.same_side else -worth
        return child

    def accept(self, node: Node, finding: Finding) -> None:
        node.tighten(finding.lower, finding.upper, finding.move)
        if finding.split:
            self.split(node, finding.split)

    def split(self, node: Node, moves: Iterable[int]) -> None:
        """Give a node its children, unless it has them. `moves` must be all the legal ones."""
        if node.children:
            return
        for move in moves:
            child = self.child(node.position, move)
            if node not in child.node.parents:
                child.node.parents.append(node)
                node.children.append(child)
        node.back_up()


def open_pieces(goals: Iterable[tuple[int, Goal]], breadth: int) -> Iterator[tuple[Path, Goal]]:
    """Yield the pieces that are worth running now, for goals that are not reached.

    At most `breadth` children of a node are at work together.
    """
    seen: set[Node] = set()

    def visit(goal: Goal, path: Path, *, should_cut: bool) -> Iterator[tuple[Path, Goal]]:
        if goal.node in seen:
            return
        seen.add(goal.node)
        if not goal.node.children:
            yield path, goal
            return
        # A child that reaches beta makes its siblings' work a waste. So the young brothers wait
        # until the eldest has failed, and at a node where a cutoff is due, the second too.
        beta, patience = goal.next_test, 2 if should_cut else 1
        hopefuls = [each for each in enumerate(goal.node.children) if each[1].upper >= beta]
        for place, child in hopefuls[:breadth]:
            yield from visit(child.test(beta), (*path, place), should_cut=not should_cut)
            if place < patience:
                return

    for number, goal in goals:
        yield from visit(goal, (number,), should_cut=True)


def share_done(goal: Goal) -> float:
    """Guess how far a goal has come, as if each of the first tests took half of what is left."""
    tests_done = min(abs(goal.next_test - goal.first_test), 2)
    return 1 - (1 - _share_of_test(goal) / 2) / (1 << tests_done)


def _share_of_test(goal: Goal) -> float:
    """As if the nth move took 1/n as long as the first, whose work it finds in the table."""
    children, beta = goal.node.children, goal.next_test
    open_children = [child for child in children if child.upper >= beta]
    if not open_children:
        return 0.0
    first = _share_of_test(open_children[0].test(beta))
    if open_children[0] is children[0]:
        return first  # It may well be the only one that is needed.
    costs = {child: 1 / place for place, child in enumerate(children, 1)}
    left = sum(costs[child] for child in open_children) - first * costs[open_children[0]]
    return 1 - left / sum(costs.values())
