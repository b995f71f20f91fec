"""The pieces. Each pair differs in shape or in lightness, and so never in colour alone."""

from collections.abc import Callable
from typing import TypeAlias
from xml.etree.ElementTree import Element

from zerosum.games.drawing.svg import add

# Draws a player's piece, centred on the origin.
Painter: TypeAlias = Callable[[Element, int], None]

_CROSS = "M-{0} -{0}L{0} {0}M{0} -{0}L-{0} {0}"


def counter(group: Element, player: int) -> None:
    """A red disc with a cross, or a yellow one with a ring."""
    face, rim = (("#ef4444", "#b91c1c"), ("#fcd34d", "#d69e0b"))[player]
    add(group, "circle", r=23, fill=face, stroke=rim, stroke_width=3)
    if player == 0:
        add(group, "path", d=_CROSS.format(8), stroke="#991b1b", stroke_width=4.5)
    else:
        add(group, "circle", r=10, fill="none", stroke="#b7800a", stroke_width=4)


def black_first(group: Element, player: int) -> None:
    face, rim, gleam = (("#1c212b", "#05070a", 0.22), ("#f8f7f2", "#8f8d85", 1))[player]
    add(group, "circle", cx=1, cy=2.5, r=25, fill="#000000", opacity=0.25)
    add(group, "circle", r=24.5, fill=face, stroke=rim, stroke_width=1)
    arc = "M-17 -6A18 18 0 0 1 -6 -17"
    add(group, "path", d=arc, fill="none", stroke="#ffffff", stroke_width=3, opacity=gleam)


def white_first(group: Element, player: int) -> None:
    black_first(group, 1 - player)


def mark(group: Element, player: int) -> None:
    if player == 0:
        add(group, "path", d=_CROSS.format(14), stroke="#dc3d43", stroke_width=7)
    else:
        add(group, "circle", r=15.5, fill="none", stroke="#2563eb", stroke_width=6.5)


def pebble(group: Element, player: int) -> None:
    """A stone on a heap, which belongs to neither player."""
    add(group, "circle", cy=2.5, r=22, fill="#000000", opacity=0.18)
    add(group, "circle", r=22, fill="#0f8b8d", stroke="#0b6567", stroke_width=2)
    add(group, "circle", cx=-7, cy=-8, r=5, fill="#ffffff", opacity=0.3)
