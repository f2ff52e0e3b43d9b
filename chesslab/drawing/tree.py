"""The search tree: all of it while it is small, and otherwise the part round the current path."""

from bisect import bisect_left
from collections import defaultdict
from functools import partial

import numpy as np

from chesslab.core.errors import plural
from chesslab.drawing import ink
from chesslab.drawing.canvas import Sheet
from chesslab.drawing.ink import BLACK, BLUE, GREEN, GREY, PALE, Ink, Point, stamp
from chesslab.tracing.search import Search

PIXELS = (650, 270)
_WHOLE_UP_TO = 70  # leaves
_LEVELS, _SIBLINGS = 7, 9  # of the close view
_KINDS = {  # shape, fill, edge, size
    "path": (ink.DISC, BLUE, "none", 1.0),
    "done": (ink.DISC, GREY, "none", 0.6),
    "dead end": (ink.CROSS, "none", ink.RED, 0.65),
    "solution": (ink.STAR, GREEN, "none", 1.5),
    "subtree": (ink.TRIANGLE, GREY, "none", 1.0),
    "to come": (ink.DISC, PALE, "none", 0.5),
}


class TreeView:
    def __init__(self, search: Search) -> None:
        self.search, self.tree = search, search.tree
        self.solutions = set(search.solutions)
        is_leaf = np.array(self.tree.size) == 1
        self.leaves_before = np.concatenate([[0], np.cumsum(is_leaf)])
        self.is_whole = self.leaves_before[-1] <= _WHOLE_UP_TO and self.tree.height <= 16
        self.depths = np.array(self.tree.depth)[np.array(self.tree.nodes)]

    def sheet(self, time: int) -> Sheet:
        tree, move = self.tree, self.tree.move_at(time)
        path = [0, *tree.path(tree.nodes[move])]
        inks = self._whole(move, path) if self.is_whole else self._close(move, path)
        seen = bisect_left(tree.born, move + 1)
        found = bisect_left(self.search.solutions, seen)
        description = f"Search tree: depth {len(path) - 1}, {plural(seen - 1, 'node')} so far"
        description += f", {plural(found, 'solution')}" if self.search.rules else ""
        inks.append(Ink(ink.text(description, (8, 11), 14, align=0), BLACK))
        return Sheet(PIXELS, (0, PIXELS[0], 0, PIXELS[1]), inks, description, self._backdrop, self)

    def _kind(self, node: int, move: int, path: list[int]) -> str:
        if self.tree.born[node] > move:
            return "to come"
        if node in self.solutions:
            return "solution"
        if node in path:
            return "path"
        return "dead end" if self.tree.is_leaf(node) and self.search.rules else "done"

    def _whole(self, move: int, path: list[int]) -> list[Ink]:
        tree, leaves = self.tree, self.leaves_before
        gap, drop = (PIXELS[0] - 20) / leaves[-1], min(50, 198 / max(tree.height, 1))
        at = [
            (10 + gap * (leaves[node] + leaves[node + tree.size[node]]) / 2, 34 + drop * depth)
            for node, depth in enumerate(tree.depth)
        ]
        kinds = [self._kind(node, move, path) for node in range(len(tree))]
        edges = defaultdict(list)
        for node in range(1, len(tree)):
            edges[kinds[node] == "to come"].append(ink.line([at[tree.parent[node]], at[node]]))
        return [
            Ink(ink.joined(edges[True]), edge="#e4e4e4", width=1),
            Ink(ink.joined(edges[False]), edge=GREY, width=1),
            *self._path([at[node] for node in path]),
            *_nodes(list(zip(kinds, at, strict=True)), min(12, max(gap, 9))),
        ]

    def _close(self, move: int, path: list[int]) -> list[Ink]:
        """Each level of the path with its siblings. A finished subtree is one mark and its size."""
        tree = self.tree
        first = max(0, len(path) - _LEVELS)
        drop = 158 / max(3, min(_LEVELS, tree.height))
        spine = [(PIXELS[0] / 2, 30.0)]
        marks, edges, words = [("path", spine[0])], [], []
        for level, parent in enumerate(path[first:], 1):
            taken = path[first + level] if first + level < len(path) else None
            children = list(tree.children(parent))
            latest = sum(tree.born[child] <= move for child in children)
            skipped = max(0, min(latest - _SIBLINGS // 2 - 1, len(children) - _SIBLINGS))
            shown, y, above = children[skipped : skipped + _SIBLINGS], 30 + drop * level, spine[-1]
            words += [ink.text(f"{first + level}", (22, y), 12, align=1)] if shown else []
            words += [ink.text("…", (38, y), 12)] if skipped else []
            for place, child in enumerate(shown):
                at = (PIXELS[0] / 2 + 64 * (place - (len(shown) - 1) / 2), y)
                kind, label = self._sibling(child, move, path)
                marks.append((kind, at))
                if kind == "subtree" and self._holds_solution(child):
                    marks.append(("solution", (at[0] - 11, y - 3)))
                words.append(ink.text(label, (at[0] + 10, y + 1), 12, align=0))
                edges.append(ink.line([above, at]))
                spine += [at] if child == taken else []
        cursor = 10 + (PIXELS[0] - 20) * move / max(len(tree.times) - 1, 1)
        return [
            Ink(ink.joined(edges), edge="#dcdcdc", width=1),
            *self._path(spine),
            *_nodes(marks, 11),
            Ink(ink.joined(words), edge=ink.WHITE, width=3),
            Ink(ink.joined(words), BLACK),
            Ink(ink.line([(cursor, 204), (cursor, 244)]), edge=BLUE, width=2.5),
        ]

    def _sibling(self, node: int, move: int, path: list[int]) -> tuple[str, str]:
        kind = self._kind(node, move, path)
        if node in path and self.search.rules:
            return kind, f" {self.tree.mark[node][0]}"
        return ("subtree", f"{self.tree.size[node]:,}") if kind == "done" else (kind, "")

    def _holds_solution(self, node: int) -> bool:
        solutions = self.search.solutions
        return bisect_left(solutions, node) < bisect_left(solutions, node + self.tree.size[node])

    @staticmethod
    def _path(points: list[Point]) -> list[Ink]:
        ring = Ink(stamp(ink.DISC, points[-1:], 19), ink.YELLOW, BLUE, 1.5)
        return [Ink(ink.line(points), edge=BLUE, width=3), ring]

    def _backdrop(self) -> list[Ink]:
        kinds = ["path", "dead end", "solution"] if self.search.rules else ["path"]
        kinds += ["done" if self.is_whole else "subtree", "to come"]
        inks, x = [] if self.is_whole else self._overview(), 14.0
        for kind in kinds:
            words = "subtree, and its size" if kind == "subtree" else kind
            inks += [
                *_nodes([(kind, (x, 258))], 11),
                Ink(ink.text(words, (x + 12, 258), 14, 0), BLACK),
            ]
            x += 38 + 14 * ink.width_of(words)
        return inks

    def _overview(self) -> list[Ink]:
        """The whole search as depth against time, with a star over each solution."""
        tree, width = self.tree, PIXELS[0] - 20
        parts = np.array_split(self.depths, min(len(self.depths), width // 2))
        xs, y = (
            np.linspace(10, 10 + width, len(parts)),
            partial(np.interp, xp=[0, tree.height or 1], fp=[208, 242]),
        )
        outline = [(x, y(part.min())) for x, part in zip(xs, parts, strict=True)]
        outline += [(x, y(part.max())) for x, part in zip(xs, parts, strict=True)][::-1]
        stars = {round(10 + width * tree.born[n] / len(tree.times)) for n in self.solutions}
        extent = "recorded part" if self.search.stopped else "whole search"
        return [
            Ink(ink.box(10, 204, 10 + width, 244), "#f2f2f2"),
            Ink(ink.line(outline), PALE, GREY, 0.6),
            Ink(stamp(ink.STAR, [(x, 240) for x in stars], 9), GREEN),
            Ink(ink.text(f"{extent}: depth against time", (PIXELS[0] - 10, 197), 11, 1), GREY),
        ]


def _nodes(marks: list[tuple[str, Point]], size: float) -> list[Ink]:
    return [
        Ink(stamp(shape, [at for its, at in marks if its == kind], scale * size), fill, edge, 1.8)
        for kind, (shape, fill, edge, scale) in _KINDS.items()
    ]
