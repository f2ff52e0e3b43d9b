"""The layers for puzzles that are not chess: values in cells, ways through mazes, and graphs."""

from collections.abc import Mapping

from matplotlib.colors import is_color_like, to_hex, to_rgb
from matplotlib.path import Path

from chesslab.core.board import Square
from chesslab.core.scene import Scene
from chesslab.drawing import ink
from chesslab.drawing.ink import BLACK, BLUE, GREY, WHITE, Ink, centres, stamp

_LARGEST_WITH_TEXT = 32  # squares a side
# Okabe and Ito's again, made pale. A node's colour is written on it too.
_NODE_COLOURS = ["#9ad0f0", "#f5c26b", "#7fd6bd", "#e6b3d1", "#f7f08f", "#c9c9c9"]


def _fitted(scene: Scene, texts: Mapping[Square, str], size: float, down: float = 0) -> Path:
    """Draw the words so that each stays inside its square. Long ones get smaller."""
    if max(scene.board.rows, scene.board.cols) > _LARGEST_WITH_TEXT:
        return stamp(ink.DISC, centres(s for s in texts if texts[s] not in ("0", "")), 0.5)
    size = min(size, 1.25 / max([1, *map(len, texts.values())]))
    return ink.labels(dict(zip(centres(texts, 0, down), texts.values(), strict=True)), size)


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
    shade = Ink(stamp(ink.SQUARE, centres(scene.givens or {}), 0.94), "#00000018")
    return [shade, Ink(_fitted(scene, scene.givens or {}, 0.55 if scene.boxes else 0.3), BLACK)]


def values(scene: Scene) -> list[Ink]:
    longest = max([1, *map(len, (scene.values or {}).values())])
    size = 0.55 if scene.boxes else min(0.44, 0.95 / longest) if scene.nodes else 0.44
    return [Ink(_fitted(scene, scene.values or {}, size), BLACK if scene.nodes else BLUE)]
