"""Nim and subtraction games, with no theory: only the rules."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Heaps:
    """A state is the heaps and the side to move. Without `take`, any amount may be taken."""

    heaps: tuple[int, ...] = (3, 4, 5)
    take: tuple[int, ...] = ()
    misere: bool = False

    @property
    def spec(self):
        if self.take:
            return f"subtraction:take={'/'.join(map(str, self.take))}"
        return "nim:misere" if self.misere else "nim"

    def start(self):
        return self.heaps, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        heaps, _ = state
        return [
            (count - 1) * len(heaps) + heap
            for count in self.take or range(1, max(heaps) + 1)
            for heap, size in enumerate(heaps)
            if count <= size
        ]

    def play(self, state, move):
        heaps, turn = list(state[0]), state[1]
        heaps[move % len(heaps)] -= move // len(heaps) + 1
        return tuple(heaps), 1 - turn

    def winner(self, state):
        if self.moves(state):
            return None
        return state[1] if self.misere else 1 - state[1]

    def win_value(self, state):
        return 1

    def rows(self, state):
        return list(state[0])
