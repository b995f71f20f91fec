"""Reads the patterns that a proof stores, and looks for a matching position that refutes one."""

import random
from functools import cache
from typing import NamedTuple

import numpy as np
from reference.connect4 import Board, ConnectFour

from zerosum._core import VALUE_LIMIT, Flag, Rules, Table
from zerosum._core.runtime import lemmas_of, take_notes
from zerosum.games.connect4 import networks

# As in base/lemmas.pxd.
LEMMA = np.dtype(
    {
        "names": ["rows", "claim", "pattern"],
        "formats": ["<i4", "<i4", ("<u8", 10)],
        "offsets": [4, 40, 48],
        "itemsize": 128,
    }
)


class Pattern(NamedTuple):
    """A cell is (column, row)."""

    heights: tuple[int, ...]
    claimant: int
    value: int
    stones: frozenset
    closed: tuple[frozenset, ...]


class Prover:
    """One compiled module, set up for one board."""

    def __init__(self, module, rules: ConnectFour):
        self.rules = rules
        name = module.__name__
        self._stride = 16 if "tall" in name else 8 if "bytes" in name else rules.height + 1
        self._board_words = 2 if "wide" in name or "tall" in name else 1
        tables, bonuses = np.zeros(module.TABLES_SIZE, np.uint8), np.zeros((4, 8), np.int16)
        shape = (rules.width, rules.height, rules.connect, rules.cylinder)
        self._core = Rules(module.kernel, (*shape, networks.shipped(), tables, bonuses))
        self._line_cells = tables[-tables.ctypes.data % 64 :][:8192].view("<u8")
        self._table = Table(2**18)

    def value(self, state, *, exact_keys=False):
        task = self._task(state)
        if exact_keys:
            task.forgo_game_bounds()
        task.prove(-VALUE_LIMIT, VALUE_LIMIT, False)
        return task.bounds[0]

    def lemmas(self, state, window=(-VALUE_LIMIT, VALUE_LIMIT)):
        task = self._task(state)
        take_notes(task, 0, 2000)
        task.prove(*window, False)
        return np.frombuffer(lemmas_of(task), LEMMA)

    def _task(self, state):
        record = bytes([self.rules.turn(state), *np.ravel(self.rules.rows(state))])
        self._table.advance(True)
        return self._core.task(record, self._table, Flag(), None, None, 0)

    def read(self, lemma):
        words, size = lemma["pattern"][: lemma["rows"]], self._board_words
        marked = self._cells(words[:size])
        heights = tuple(max(y for x, y in marked if x == c) for c in range(self.rules.width))
        is_for_mover, value = divmod(int(lemma["claim"]), 128)
        lines = {self._line(bit) for bit in _bits(words[size:])}
        return Pattern(
            heights,
            claimant=(sum(heights) + 1 + is_for_mover) % 2,
            value=value - 64,
            stones=marked - set(enumerate(heights)),
            closed=tuple(sorted(lines, key=sorted)),
        )

    @cache  # noqa: B019
    def _line(self, bit):
        return self._cells(self._line_cells[bit * self._board_words :][: self._board_words])

    def _cells(self, words):
        return frozenset(divmod(bit, self._stride) for bit in _bits(words))


def _bits(words):
    return np.flatnonzero(np.unpackbits(words.view(np.uint8), bitorder="little")).tolist()


def quiet_state(rules, empty_cells, rng):
    """Play moves that allow no win at once, and start again when there is none."""
    state = rules.start()
    while state.stones < rules.width * rules.height - empty_cells:
        children = [rules.play(state, move) for move in rules.moves(state)]
        rng.shuffle(children)
        state = next((each for each in children if not _ends_soon(rules, each)), rules.start())
    return state


def _ends_soon(rules, state):
    return any(rules.play(state, move).winner is not None for move in rules.moves(state)) or (
        state.winner is not None
    )


def matching_state(rules, pattern, model, rng):
    """Give the claimant what the pattern asks, and other stones by chance. None if that goes wrong.

    The rival mostly keeps its stones of the model, and so the threats that made the proof hard.
    """
    taken = {(x, y) for x, height in enumerate(pattern.heights) for y in range(height)}
    rivals = {
        (x, y)
        for x, column in enumerate(model)
        for y, owner in enumerate(column)
        if owner != pattern.claimant
    }
    loyalty = rng.random()
    order = sorted(sorted(taken), key=lambda cell: rng.random() + loyalty * (cell in rivals))
    own = set(pattern.stones)
    for line in pattern.closed:
        if not line & taken:
            return None
        if not line & own:
            own.add(min(line & taken, key=order.index))
    spare = (len(taken) + 1 - pattern.claimant) // 2 - len(own)
    if spare < 0:
        return None
    own.update([cell for cell in order if cell not in own][:spare])
    columns = tuple(
        tuple(pattern.claimant if (x, y) in own else 1 - pattern.claimant for y in range(height))
        for x, height in enumerate(pattern.heights)
    )
    if any(rules._in_a_line(columns, x, y, columns[x][y]) for x, y in taken):
        return None
    return Board(columns, len(taken), None)


def secures(rules, state, player, value):
    """Whether a player can make sure of this value, by the reference rules alone."""

    @cache
    def holds(state):
        if state.winner is not None:
            return rules.win_value(state) * (1 if state.winner == player else -1) >= value
        if not (moves := rules.moves(state)):
            return value <= 0
        fastest_win = rules.win_value(state._replace(stones=state.stones + 1))
        if abs(value) > fastest_win:
            return value < 0
        children = sorted((rules.play(state, m) for m in moves), key=lambda s: s.winner is None)
        return (any if rules.turn(state) == player else all)(map(holds, children))

    return holds(state)


def trials(prover, empty_cells, seed, choose=Prover.lemmas, draws=2, model=None):
    """Yield stored patterns without end, each with a position that matches it."""
    rng = random.Random(seed)
    while True:
        root = model or quiet_state(prover.rules, empty_cells, rng)
        for pattern in map(prover.read, choose(prover, root)):
            for columns in (root.columns, root.columns[::-1]) * draws:
                state = matching_state(prover.rules, pattern, columns, rng)
                if state is not None and prover.rules.moves(state):
                    yield pattern, state


def seems_refuted(prover, pattern, state):
    """A quick opinion, from the prover without any of the game's theory."""
    value = prover.value(state, exact_keys=True)
    return (value if prover.rules.turn(state) == pattern.claimant else -value) < pattern.value
