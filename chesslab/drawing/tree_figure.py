"""A whole search tree as a figure for a slide or a worksheet."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from chesslab.core.errors import InputError
from chesslab.core.words import plural
from chesslab.drawing import ink
from chesslab.drawing.canvas import Sheet
from chesslab.drawing.gallery import placed
from chesslab.drawing.ink import BLACK, Ink
from chesslab.drawing.painter import board_sheet
from chesslab.drawing.tree import LABEL, WholeTree, kind_of, leaves, legend, result_of
from chesslab.stepping.search import Search

_READABLE, _MOST = 70, 1_000  # nodes
_BOARD = 64  # pixels
_DROP = 42  # pixels between levels of words. On a slide, a taller tree has smaller words.
_ENLARGED = 1.25  # times the size of the stepper's tree


def tree_sheet(search: Search, depth: int | None, labels: str) -> Sheet:
    if labels == "calls" and search.has_choices:
        search = Search(search.recording)
    elif labels == "choices":
        search = search.as_a_tree
    if labels == "boards" and not search.has_choices:
        raise InputError('No board was found in this run. Use labels="calls".')
    tree = search.tree
    levels = Counter(tree.depth)
    nodes_to = list(accumulate(levels[level] for level in range(tree.height + 1)))
    if depth is None:
        depth = max(1, sum(count <= _READABLE for count in nodes_to) - 1)
    depth = min(depth, tree.height)
    if nodes_to[depth] > _MOST:
        raise InputError(
            f"A figure holds {_MOST:,} nodes, not {nodes_to[depth]:,}. Give a smaller depth=."
        )
    nodes = [node for node, level in enumerate(tree.depth) if level <= depth]
    texts = {node: _label(search, node, labels) for node in nodes}
    has_boards = labels == "boards" and not any(texts.values())
    words = [*texts.values(), *(result_of(search, node, search.end) for node in nodes)]
    widest = _BOARD if has_boards else LABEL * max(map(ink.width_of, words))
    width = max(360, 24 + max(18, widest + 6) * len(ends := leaves(tree, depth)))
    drop = _BOARD + 36 if has_boards else _DROP
    whole, height = WholeTree(search, depth, width, drop), drop * (depth + 1) + 34
    kinds = {node: kind_of(search, node, len(tree.times), []) for node in nodes}
    kinds |= {n: "subtree" for n in ends if kinds[n] == "done" and not tree.is_leaf(n)}
    inks = whole.inks(kinds, [], texts.__getitem__, search.end)
    for node, (x, y) in whole.at.items() if has_boards else ():
        ground = ink.box(x + 5 - _BOARD / 2, y + 9, x - 2 + _BOARD / 2, y + 2 + _BOARD)
        inks.append(Ink(ground, ink.WHITE))  # Or an edge would run through a grid of letters.
        inks += placed(_board(search, node), (x - _BOARD / 2, y + 5), _BOARD)
    cut = f", shown to depth {depth} of {tree.height}" if depth < tree.height else ""
    title = plural(tree.made_before(len(tree)), "choice" if search.has_choices else "call") + cut
    if remarks := search.unseen + " The recording was cut short." * bool(search.stopped):
        title += f".{remarks}"
    inks += legend(search, sorted(set(kinds.values()) - {"done"}), height - 12)
    inks.append(Ink(ink.text(title, (6, 10), 12, 0), BLACK))
    pixels = round(_ENLARGED * width), round(_ENLARGED * height)
    return Sheet(pixels, (0, width, 0, height), inks, f"A search tree of {title}")


def _label(search: Search, node: int, labels: str) -> str:
    """A row of cells is too small to read under a node, so its values are written out."""
    if labels != "boards":
        return search.node_label(node, labels == "calls")
    assert search.puzzle
    scene = search.puzzle.picture(search.tree.choices(node))
    return ",".join((scene.values or {}).values()).replace("\n", ":") if scene.cells else ""


def _board(search: Search, node: int) -> Sheet:
    assert search.puzzle
    scene = search.puzzle.picture(search.tree.choices(node))
    return board_sheet(replace(scene, labels="none"), legend=False)
