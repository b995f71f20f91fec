"""Nine Men's Morris, written straight from its rules over the names of the points."""

from typing import NamedTuple

# The order that numbers the points in a move's int.
POINTS = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4".split()  # noqa: SIM905
ROWS = "a7 d7 g7/b6 d6 f6/c5 d5 e5/a4 b4 c4/e4 f4 g4/c3 d3 e3/b2 d2 f2/a1 d1 g1"
COLUMNS = "a1 a4 a7/b2 b4 b6/c3 c4 c5/d1 d2 d3/d5 d6 d7/e3 e4 e5/f2 f4 f6/g1 g4 g7"
MILLS = [mill.split() for mill in f"{ROWS}/{COLUMNS}".split("/")]
EDGES = {edge for a, b, c in MILLS for edge in ((a, b), (b, a), (b, c), (c, b))}
MILLS_THROUGH = {point: [set(mill) for mill in MILLS if point in mill] for point in POINTS}


class Board(NamedTuple):
    men: tuple[frozenset, frozenset]
    hands: tuple[int, int]
    turn: int
    past: tuple = ()  # men, hands and turn of every position since the last removal


def in_mill(men, point):
    return any(mill <= men for mill in MILLS_THROUGH[point])


def number(source, target, victim):
    places = [None, *POINTS]
    return POINTS.index(target) + 32 * places.index(source) + 1024 * places.index(victim)


class Morris:
    spec = "morris"

    def start(self):
        return Board((frozenset(), frozenset()), (9, 9), 0)

    def turn(self, state):
        return state.turn

    def moves(self, state):
        if len(state.past) >= 100 or state.past.count(state[:3]) >= 2:
            return []
        own, other = state.men[state.turn], state.men[1 - state.turn]
        victims = [man for man in other if not in_mill(other, man)] or list(other) or [None]
        return sorted(
            number(source, target, victim)
            for source, target in self._steps(state)
            for victim in (victims if in_mill(own - {source} | {target}, target) else [None])
        )

    def play(self, state, move):
        places = [None, *POINTS]
        target, source, victim = POINTS[move % 32], places[move // 32 % 32], places[move // 1024]
        men, hands = list(state.men), list(state.hands)
        men[state.turn] = men[state.turn] - {source} | {target}
        men[1 - state.turn] -= {victim}
        hands[state.turn] -= source is None
        past = () if victim else (*state.past, state[:3])
        return Board(tuple(men), tuple(hands), 1 - state.turn, past)

    def winner(self, state):
        return None if self._steps(state) else 1 - state.turn

    def win_value(self, state):
        return 1

    def rows(self, state):
        owners = {point: player + 1 for player in (0, 1) for point in state.men[player]}
        return [[owners.get(column + row, 0) for column in "abcdefg"] for row in "7654321"]

    def _steps(self, state):
        own, hand = state.men[state.turn], state.hands[state.turn]
        empty = set(POINTS) - state.men[0] - state.men[1]
        if len(own) + hand < 3:
            return []
        if hand:
            return [(None, target) for target in empty]
        return [(a, b) for a in own for b in empty if len(own) == 3 or (a, b) in EDGES]
