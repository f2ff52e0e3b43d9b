"""How each layer of a scene is drawn. The square (row, col) has its centre at x = col, y = row."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from matplotlib import colormaps
from matplotlib.colors import is_color_like, to_hex, to_rgb
from matplotlib.path import Path

from chesslab.core.board import Square
from chesslab.core.pieces import GLYPHS
from chesslab.core.scene import Scene
from chesslab.drawing import ink
from chesslab.drawing.ink import BLACK, BLUE, GREY, RED, WHITE, Ink, centres, stamp

GLYPHS_UP_TO, NUMBERS_UP_TO = 32, 16  # squares a side; beyond, dots and lines take over
SHADES = [to_hex(colormaps["Blues"](0.25 + step / 20)) for step in range(16)]
DARK_RED = "#8f3200"
# Okabe and Ito's colours, made pale. A node's colour is written on it too.
_NODE_COLOURS = ["#9ad0f0", "#f5c26b", "#7fd6bd", "#e6b3d1", "#f7f08f", "#c9c9c9"]


def side(scene: Scene) -> int:
    return max(scene.board.rows, scene.board.cols)


def _weight(scene: Scene) -> float:
    """How much to thicken the lines, so that they do not vanish on a large board."""
    return max(1, side(scene) / 14)


def _numbers(
    labels: Mapping[Square, object], size: float, right: float = 0, down: float = 0
) -> Path:
    points = centres(labels, right, down)
    return ink.labels(dict(zip(points, map(str, labels.values()), strict=True)), size)


def pieces(scene: Scene) -> list[Ink]:
    points = centres(scene.pieces or ())
    if side(scene) > GLYPHS_UP_TO:
        is_crowded = len(points) > 4 * side(scene)
        shape, size = (ink.SQUARE, 0.8) if is_crowded else (ink.DISC, max(1, side(scene) / 70))
    elif scene.piece in GLYPHS:
        shape, size = ink.glyph(GLYPHS[scene.piece]), 0.72
    else:
        shape, size = ink.DIAMOND if scene.piece else ink.DISC, 0.55
    return [Ink(stamp(shape, points, size), BLACK)]


def attacked(scene: Scene) -> list[Ink]:
    squares = scene.attacked or ()
    if side(scene) > GLYPHS_UP_TO:
        return [Ink(stamp(ink.SQUARE, centres(squares)), RED)]
    return [Ink(stamp(ink.DISC, centres(squares), 0.32), RED, DARK_RED, 0.03)]


def counters(scene: Scene) -> list[Ink]:
    counts = {square: count for square, count in (scene.counters or {}).items() if count}
    if side(scene) > NUMBERS_UP_TO:
        return [Ink(stamp(ink.SQUARE, centres(counts)), RED + "a0")]
    under_pieces = {square: counts.pop(square) for square in scene.pieces or () if square in counts}
    tint = stamp(ink.SQUARE, centres([*counts, *under_pieces]))
    digits = [_numbers(counts, 0.46), _numbers(under_pieces, 0.28, 0.34, -0.32)]
    halo = [Ink(ink.joined(digits), edge=WHITE, width=0.12)] if scene.clashes else []
    return [Ink(tint, RED + "30"), *halo, Ink(ink.joined(digits), DARK_RED)]


def tried(scene: Scene) -> list[Ink]:
    crosses = stamp(ink.CROSS, centres(scene.tried or (), -0.3, -0.3), 0.2)
    return [Ink(crosses, edge=BLACK, width=0.055 * _weight(scene))]


def marks(scene: Scene) -> list[Ink]:
    signed = scene.marks or {}
    minus = {square: f"−{-mark}" for square, mark in signed.items() if mark < 0}
    plus = {square: f"+{mark}" for square, mark in signed.items() if mark > 0}
    if side(scene) > NUMBERS_UP_TO:
        return [Ink(stamp(ink.SQUARE, centres(minus), 0.7), GREY)]
    if not scene.pieces:
        return [Ink(_numbers(minus, 0.4), GREY), Ink(_numbers(plus, 0.4), BLUE)]
    badges = stamp(ink.DISC, centres(plus, 0.26, 0.27), 0.46)
    return [
        Ink(_numbers(minus, 0.4), GREY),
        Ink(badges, BLUE),
        Ink(_numbers(plus, 0.23, 0.26, 0.27), WHITE),
    ]


def path(scene: Scene) -> list[Ink]:
    squares = scene.path or ()
    points, weight = centres(squares), _weight(scene)
    width = min(0.06 * weight, 0.25)
    # A square that was never cleared is followed by one with no higher number, but by no move.
    numbers = [scene.numbers[square] for square in squares] if scene.numbers else []
    cuts = [0, *(at for at in range(1, len(numbers)) if numbers[at] <= numbers[at - 1]), None]
    strokes = ink.joined(ink.line(points[start:end]) for start, end in pairwise(cuts))
    inks = [Ink(strokes, edge=BLUE, width=width)]
    if scene.closed:
        inks.append(Ink(ink.line([points[-1], points[0]]), edge=ink.GREEN, width=2 * width))
    # A wrong step must show over the path that it is part of.
    inks += clashes(scene)[:1]
    if side(scene) > NUMBERS_UP_TO:
        start = Ink(stamp(ink.SQUARE, points[:1], 0.45 * weight), WHITE, BLACK, 0.1 * weight)
        return [
            *inks,
            start,
            Ink(stamp(ink.DISC, points[-1:], 0.5 * weight), BLACK, WHITE, 0.06 * weight),
        ]
    labels = dict(scene.numbers or {square: number for number, square in enumerate(squares, 1)})
    last = {square: labels.pop(square, "") for square in squares[-1:]}
    size = 0.31 if len(squares) < 100 else 0.29
    disc = 0.6 if side(scene) < 10 else 0.8
    return [
        *inks,
        Ink(stamp(ink.DISC, points[1:-1], disc), WHITE),
        Ink(stamp(ink.SQUARE, points[:1][: len(points) - 1], disc), WHITE, BLACK, 0.04),
        Ink(_numbers(labels, size * disc / 0.62), BLACK),
        Ink(stamp(ink.DISC, points[-1:], 0.88), BLUE),
        Ink(stamp(ink.glyph("♞"), centres(last, 0, -0.13), 0.44), WHITE),
        Ink(_numbers(last, 0.25, 0, 0.24), WHITE),
    ]


def came(scene: Scene) -> list[Ink]:
    frames = stamp(ink.SQUARE, centres(scene.came or ()), 0.94)
    return [Ink(frames, ink.YELLOW + "70", BLUE, 0.07 * _weight(scene))]


def went(scene: Scene) -> list[Ink]:
    frames = stamp(ink.SQUARE, centres(scene.went or ()), 0.94)
    return [Ink(frames, WHITE + "90", BLUE, 0.06 * _weight(scene), dashed=True)]


def clashes(scene: Scene) -> list[Ink]:
    """Rings round the pieces, joined by lines. They lie under the pieces and the counters."""
    pairs, weight = scene.clashes or (), _weight(scene)
    lines = ink.joined(ink.line(centres(pair)) for pair in pairs)
    rings = stamp(ink.DISC, centres({square for pair in pairs for square in pair}), 0.92)
    return [
        Ink(lines, edge=RED, width=(0.07 if scene.counters else 0.11) * weight),
        Ink(rings, WHITE + "c0", RED, 0.07 * weight),
    ]


def refused(scene: Scene) -> list[Ink]:
    points = centres(scene.refused or ())
    slash = ink.line([(-0.35, 0.35), (0.35, -0.35)])
    signs = ink.joined([stamp(ink.DISC, points, 0.62), stamp(slash, points, 0.62)])
    return [Ink(signs, edge=RED + "c0", width=0.055 * _weight(scene))]


def blocker(scene: Scene) -> list[Ink]:
    points, weight = centres(scene.blocker or ()), _weight(scene)
    return [
        Ink(ink.line(points), edge=RED, width=0.07 * weight, dashed=True),
        Ink(stamp(ink.SQUARE, points, 0.9), RED + "28", RED, 0.05 * weight),
    ]


def missing(scene: Scene) -> list[Ink]:
    rings = stamp(ink.DISC, centres(scene.missing or ()), 0.88)
    return [Ink(rings, WHITE + "b0", BLUE, 0.05, dashed=True)]


def wrong(scene: Scene) -> list[Ink]:
    """A square that is off the board gets a small cross on the nearest edge."""
    points, bottom, right = centres(scene.wrong or ()), scene.board.rows, scene.board.cols
    shown = {(min(max(x, -0.5), right - 0.5), min(max(y, -0.5), bottom - 0.5)) for x, y in points}
    small = side(scene) / 24
    return [
        Ink(stamp(ink.CROSS, [*shown & {*points}], 0.7), edge=RED + "b0", width=0.08),
        Ink(stamp(ink.CROSS, [*shown - {*points}], small), edge=RED, width=small / 4),
    ]


def heat(scene: Scene) -> list[Ink]:
    """Colour each square by its count. One with none gets a cross, so as not to look like few."""
    counts = {square: count for square, count in (scene.heat or {}).items() if count}
    top = max(counts.values(), default=1)
    shade = {square: count * (len(SHADES) - 1) // top for square, count in counts.items()}
    unused = centres((scene.heat or {}).keys() - counts.keys())
    inks = [
        Ink(stamp(ink.SQUARE, unused, 0.97), WHITE),
        Ink(stamp(ink.CROSS, unused, 0.3), edge=GREY, width=0.05),
    ]
    for level in set(shade.values()):
        squares = [square for square in shade if shade[square] == level]
        inks.append(Ink(stamp(ink.SQUARE, centres(squares), 0.97), SHADES[level]))
        if side(scene) <= 12 and top < 10**6:  # Otherwise the numbers would be too small to read.
            labels = _numbers({s: counts[s] for s in squares}, 0.38 if top < 1000 else 0.22)
            inks.append(Ink(labels, WHITE if level > 7 else BLACK))
    return inks


def groups(scene: Scene) -> list[Ink]:
    # In this order the squares of a 2 x 2 block are gone round, not criss-crossed.
    ordered = [
        [g[0], g[1], g[3], g[2], g[0]] if len(g) == 4 and g[3][0] - g[0][0] == 1 else [*g, g[-1]]
        for g in scene.groups or ()
    ]
    strokes = [
        ink.line([(x + 1e-3 * n, y) for n, (x, y) in enumerate(centres(g))]) for g in ordered
    ]
    return [Ink(ink.joined(strokes), edge=BLUE + "90", width=0.2)]


def starts(scene: Scene) -> list[Ink]:
    known = scene.starts or {}
    yes, no, unknown = ([s for s in known if known[s] is answer] for answer in (True, False, None))
    if side(scene) > GLYPHS_UP_TO:
        return [
            Ink(stamp(ink.SQUARE, centres(yes)), BLUE),
            Ink(stamp(ink.SQUARE, centres(no)), WHITE),
        ]
    return [
        Ink(stamp(ink.TICK, centres(yes), 0.5), edge=BLUE, width=0.12),
        Ink(stamp(ink.CROSS, centres(no), 0.36), edge=DARK_RED, width=0.07),
        Ink(_numbers(dict.fromkeys(unknown, "?"), 0.5), GREY),
    ]


# The layers for puzzles that are not chess: values in cells, ways through mazes, and graphs.


def _fitted(scene: Scene, texts: Mapping[Square, str], size: float, down: float = 0) -> Path:
    """Draw the words so that each stays inside its square. Long ones get smaller."""
    if side(scene) > GLYPHS_UP_TO:
        return stamp(ink.DISC, centres(s for s in texts if texts[s] not in ("0", "")), 0.5)
    lines: dict[Any, str] = {}
    for (row, col), text in texts.items():
        parts = text.split("\n")
        size = min(size, 0.6 / len(parts))
        for at, part in enumerate(parts):
            lines[row + 0.7 * ((at + 0.5) / len(parts) - 0.5), col] = part
    size = min(size, 0.8 / max([1, *map(ink.width_of, lines.values())]))
    return _numbers(lines, size, 0, down)


def cells(scene: Scene) -> list[Ink]:
    captions = scene.cells or {}
    return [
        Ink(stamp(ink.SQUARE, centres(captions), 0.94), "#f7f7f7", GREY, 0.015),
        Ink(_fitted(scene, captions, 0.24, -0.66), GREY),
    ]


def links(scene: Scene) -> list[Ink]:
    lines = ink.joined(ink.line(centres(pair)) for pair in scene.links or ())
    return [Ink(lines, edge=GREY, width=0.035)]


def nodes(scene: Scene) -> list[Ink]:
    """Draw a graph's nodes, each with its name on the side away from the middle."""
    middle, inks, names = (scene.board.rows - 1) / 2, [], {}
    for (row, col), (name, colour) in (scene.nodes or {}).items():
        inks.append(Ink(stamp(ink.DISC, [(col, row)], 0.74), _fill(colour), BLACK, 0.025))
        stretch = 1 + 0.7 / max(abs(complex(row - middle, col - middle)), 0.1)
        names[middle + (col - middle) * stretch, middle + (row - middle) * stretch] = name
    return [*inks, Ink(ink.labels(names, 0.26), GREY)]


def _fill(colour: object) -> str:
    """The colour to fill a node with. One that is called red must look red."""
    if colour is None:
        return WHITE
    if isinstance(colour, str) and is_color_like(colour.lower()) and not colour.isdigit():
        red, green, blue = ((1 + part) / 2 for part in to_rgb(colour.lower()))
        return to_hex((red, green, blue))
    number = colour if isinstance(colour, int) else sum(map(ord, str(colour)))
    return _NODE_COLOURS[number % len(_NODE_COLOURS)]


def route(scene: Scene) -> list[Ink]:
    points = centres(scene.route or ())
    return [
        Ink(ink.line(points), edge=BLUE + "70", width=0.2),
        Ink(stamp(ink.DISC, points[-1:], 0.5), BLUE + "a0"),
    ]


def background(scene: Scene) -> list[Ink]:
    return [Ink(_fitted(scene, scene.background or {}, 0.4), "#707070")]


def givens(scene: Scene) -> list[Ink]:
    texts = scene.givens or {}
    on_walls = centres(scene.board.blocked.intersection(texts))
    return [
        Ink(stamp(ink.SQUARE, on_walls, 0.6), WHITE),
        Ink(stamp(ink.SQUARE, centres(texts), 0.94), "#00000018"),
        Ink(_fitted(scene, texts, 0.55 if scene.boxes else 0.3), BLACK),
    ]


def values(scene: Scene) -> list[Ink]:
    longest = max([1, *map(len, (scene.values or {}).values())])
    size = 0.55 if scene.boxes else min(0.44, 0.95 / longest) if scene.nodes else 0.44
    return [Ink(_fitted(scene, scene.values or {}, size), BLACK if scene.nodes else BLUE)]


# From the bottom up. Each function has the name of its field in Scene.
LAYERS: list[Callable[[Scene], list[Ink]]] = [
    cells, links, heat, groups, came, went, clashes, blocker, nodes, route, background, givens,
    values, counters, attacked, tried, starts, missing, pieces, marks, path, refused, wrong,
]  # fmt: skip
