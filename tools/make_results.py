"""Make the picture and the table of docs/solving.md from docs/results.csv.

python tools/make_results.py
"""

import csv
import re
from pathlib import Path
from typing import NamedTuple

import zerosum as zs
from zerosum.games.drawing.svg import add, document, markup, write

DOCS = Path(__file__).resolve().parents[1] / "docs"
PAGE, PICTURE = DOCS / "solving.md", DOCS / "images" / "results.svg"
TABLE = re.compile(r"^\| rules \| height .*?\n\n", re.MULTILINE | re.DOTALL)

COLOURS = {"1st": "#f4a698", "2nd": "#f7dc6f", "draw": "#d5dae1"}
LEGEND = {"1st": "first player wins", "2nd": "second player wins", "draw": "draw"}
NAMES = {"misere": "misère", "popout": "PopOut", "199119911991": "Five-in-a-Row"}
INK, CELL, GAP, WIDTH = "#111827", 30, 20, 940


class Result(NamedTuple):
    winner: str
    last_ply: str
    confirmed_by: str

    @property
    def is_new(self):
        return self.confirmed_by != "publication"

    @property
    def doubt(self):
        return "" if self.confirmed_by else "?"


def read_families():
    """From the name of each set of rules to its results, by width and height."""
    families = {}
    with (DOCS / "results.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            spec, _, start = row.pop("game").partition(" ")
            game = zs.game(spec)
            rule = NAMES.get(start or game.rule)
            name = (rule or f"connect {game.connect}") + ", cylinder" * game.cylinder
            families.setdefault(name, {})[game.width, game.height] = Result(**row)
    return families


def spans(results):
    return [range(min(sizes), max(sizes) + 1) for sizes in zip(*results, strict=True)]


def table(families):
    def cell(result):
        if result is None:
            return ""
        text = ", ".join(filter(None, result[:2]))
        return (f"**{text}**" if result.is_new else text) + result.doubt

    widths, _ = spans([size for results in families.values() for size in results])
    rows = [["rules", "height \\ width", *widths], ["---"] * (2 + len(widths))]
    for name, results in families.items():
        by_height = {}  # Neighbouring heights with the same results share a row.
        for height in spans(results)[1]:
            cells = tuple(cell(results.get((width, height))) for width in widths)
            is_same = by_height and by_height[last := max(by_height)][1] == cells
            by_height[last if is_same else height] = height, cells
        for first, (last, cells) in by_height.items():
            if not any(cells):
                continue
            heights = f"{first}-{last}" if last > first else first
            rows.append([name if first == min(by_height) else "", heights, *cells])
    return "".join(f"| {' | '.join(map(str, row))} |\n" for row in rows) + "\n"


def draw_cell(root, x, y, result):
    edge = {"stroke": INK, "stroke_width": 1.5} if result.is_new else {}
    size = {"width": CELL - 4, "height": CELL - 4, "rx": 4}
    add(root, "rect", x=x + 2, y=y + 2, fill=COLOURS[result.winner], **size, **edge)
    write(root, x + CELL / 2, y + CELL / 2, result.last_ply + result.doubt, font_size=12, fill=INK)


def draw_family(root, left, top, name, results):
    widths, heights = spans(results)
    write(root, left + CELL, top + 8, name, font_size=14, font_weight=600, text_anchor="start")
    for column, width in enumerate(widths, 1):
        write(root, left + CELL * (column + 0.5), top + 30, str(width), font_size=11)
    for row, height in enumerate(heights):
        y = top + 40 + CELL * row
        write(root, left + CELL * 0.6, y + CELL / 2, str(height), font_size=11)
        for column, width in enumerate(widths, 1):
            if (width, height) in results:
                draw_cell(root, left + CELL * column, y, results[width, height])


def picture(families):
    """The first family stands on the left, and the others fill rows beside it."""
    places, margin, x, y, bottom = [], 0, 0, 50, 0
    for results in families.values():
        widths, heights = spans(results)
        breadth = CELL * max(len(widths) + 1, 6)  # The name takes that much.
        if x + breadth > WIDTH:
            x, y = margin, max(low for *_, low in places[1:]) + GAP
        places.append((x, y, low := y + 40 + CELL * len(heights)))
        x, bottom = x + breadth + GAP, max(bottom, low)
        margin = margin or x
    root = document(WIDTH, bottom + 10, "Who wins each Connect Four variant, and on which ply")
    add(root, "rect", width=WIDTH, height=bottom + 10, fill="#ffffff")
    keys = {words: Result(winner, "", "publication") for winner, words in LEGEND.items()}
    keys["zerosum's own result"] = Result("draw", "", "certificate")
    for place, (words, result) in enumerate(keys.items()):
        draw_cell(root, x := CELL + 180 * place, 6, result)
        write(root, x + CELL + 4, 6 + CELL / 2, words, font_size=13, text_anchor="start")
    for (x, y, _), (name, results) in zip(places, families.items(), strict=True):
        draw_family(root, x, y, name, results)
    return markup(root) + "\n"


def files():
    families = read_families()
    page = TABLE.sub(lambda _: table(families), PAGE.read_text(encoding="utf-8"))
    return {PAGE: page, PICTURE: picture(families)}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
