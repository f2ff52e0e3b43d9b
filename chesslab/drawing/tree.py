"""A search tree. The stepper shows all of a small one, and otherwise the part round the path."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import cache

import numpy as np

from chesslab.core.words import brief, clipped, plural
from chesslab.drawing import ink
from chesslab.drawing.canvas import Sheet
from chesslab.drawing.ink import BLACK, BLUE, GREEN, GREY, PALE, Ink, Point, stamp
from chesslab.stepping.recording.values import thawed
from chesslab.stepping.recording.variable import GONE
from chesslab.stepping.search import Search
from chesslab.stepping.tree import Tree

PIXELS = (360, 280)
_WHOLE_UP_TO = 42  # leaves
_LEVELS, _SIBLINGS = 7, 7  # of the close view
_CLOSE = 28  # pixels. Between closer levels there is no room, so words go beside their nodes.
LABEL = 10.5  # pixels high
_RESULT = "#006b4e"  # a green that is dark enough to read
_KINDS = {  # shape, fill, edge, size
    "path": (ink.DISC, BLUE, "none", 1.0),
    "done": (ink.DISC, GREY, "none", 0.6),
    "dead end": (ink.CROSS, "none", ink.RED, 0.65),
    "solution": (ink.STAR, GREEN, "none", 1.5),
    "subtree": (ink.TRIANGLE, GREY, "none", 1.0),
    "to come": (ink.DISC, PALE, "none", 0.5),
}


def leaves(tree: Tree, depth: int) -> list[int]:
    """The nodes at which the tree ends, if it is cut off at this depth."""
    kept = np.flatnonzero(np.array(tree.depth) <= depth).tolist()
    return [node for node in kept if tree.depth[node] == depth or tree.is_leaf(node)]


def kind_of(search: Search, node: int, move: int, path: list[int]) -> str:
    tree = search.tree
    if tree.born[node] > move:
        return "to come"
    if node in search.numbers:
        return "solution"
    if node in path:
        return "path"
    is_made = node and node not in tree.moved_up and not tree.comes_back
    is_dead_end = is_made and tree.is_leaf(node) and search.solutions is not None
    is_open = search.stopped and node + tree.size[node] == len(tree)
    return "dead end" if is_dead_end and not is_open else "done"


def result_of(search: Search, node: int, time: int) -> str:
    """In a tree of calls, what this one has returned by this time, if anything."""
    if search.has_choices or not node:
        return ""
    recording, call = search.recording, search.tree.choice[node]
    value, function = recording.returned[call], recording.function[call]
    is_back = recording.ended[call] < time or time == search.end and not search.stopped
    if value is GONE or function.is_generator or function.is_top_level or not is_back:
        return ""
    return "→" + clipped(brief(thawed(value)), 24)


def node_marks(marks: list[tuple[str, Point]], size: float) -> list[Ink]:
    return [
        Ink(stamp(shape, [at for its, at in marks if its == kind], scale * size), fill, edge, 1.6)
        for kind, (shape, fill, edge, scale) in _KINDS.items()
    ]


def legend(search: Search, kinds: list[str], y: float) -> list[Ink]:
    inks, x = [], 12.0
    for kind in kinds:
        name = search.solution_name if kind == "solution" else kind
        inks += [*node_marks([(kind, (x, y))], 7), Ink(ink.text(name, (x + 10, y), 11, 0), BLACK)]
        x += 24 + 11 * ink.width_of(name)
    return inks


class WholeTree:
    """Every node down to some depth, each above the middle of its leaves."""

    def __init__(self, search: Search, depth: int, width: float, drop: float) -> None:
        self.search, self.width, self.drop, tree = search, width, drop, search.tree
        ends = leaves(tree, depth)
        self.at: dict[int, Point] = {}
        rows = defaultdict(list)
        for node in np.flatnonzero(np.array(tree.depth) <= depth).tolist():
            middle = (bisect_left(ends, node) + bisect_left(ends, node + tree.size[node])) / 2
            self.at[node] = 12 + (width - 24) * middle / len(ends), 32 + drop * tree.depth[node]
            rows[tree.depth[node]].append(node)
        self.room: dict[int, float] = {}  # between a node and its nearest neighbour or the edge
        for row in rows.values():
            xs = [self.at[node][0] for node in row]
            gaps = np.diff([-xs[0], *xs, 2 * width - xs[-1]])
            under, beside = np.minimum(gaps[:-1], gaps[1:]), np.diff([*xs, width + 4]) - 14
            self.room.update(zip(row, (beside if drop < _CLOSE else under).tolist(), strict=True))

    def inks(
        self, kinds: dict[int, str], path: list[int], label: Callable[[int], str], time: int
    ) -> list[Ink]:
        """Words that do not fit are left out, unless they are on the path."""
        at, parent = self.at, self.search.tree.parent
        edges, labels, results = defaultdict(list), list[ink.Path](), list[ink.Path]()
        if not self.search.has_choices:  # Its root could be taken for one call more.
            labels.append(ink.text("start", (at[0][0] + 11, at[0][1]), LABEL, 0))
        for node in filter(None, at):
            edges[kinds[node] == "to come"].append(ink.line([at[parent[node]], at[node]]))
            if kinds[node] == "to come":
                continue
            (x, y), name, result = at[node], label(node), result_of(self.search, node, time)
            # On an edge, a single sign would look like a kink in it.
            is_thin = len(name) == 1 and self.search.has_choices and self.room[node] > _CLOSE
            if self.drop < _CLOSE or is_thin:
                wide = LABEL * ink.width_of(name)
                left = x + 9 if x + 9 + wide < self.width else x - 9 - wide
                spots, align = [(left, y), (max(x + 9, left + 3 + wide), y)], 0.0
            else:
                spots, align = [(x, y + 12), (x, y + 23)], 0.5
            for words, text, spot in zip((labels, results), (name, result), spots, strict=True):
                if text and (node in path or LABEL * ink.width_of(text) < self.room[node] - 1):
                    words.append(ink.text(text, spot, LABEL, align))
        return [
            Ink(ink.joined(edges[True]), edge="#e4e4e4", width=1),
            Ink(ink.joined(edges[False]), edge="#a0a0a0", width=1),
            *_path([at[node] for node in path]),
            *node_marks([(kinds[node], at[node]) for node in at], 8.5),
            *_on_white(labels, BLACK),
            *_on_white(results, _RESULT),
        ]


class TreeView:
    """`spots` says where the last sheet has each node."""

    def __init__(self, search: Search) -> None:
        self.search = search = search.as_a_tree
        self.tree, height = search.tree, search.tree.height
        is_small = height <= 12 and self.tree.size.count(1) <= _WHOLE_UP_TO
        drop = min(50, 200 / max(height, 1))
        self.whole = WholeTree(search, height, PIXELS[0], drop) if is_small else None
        self.spots = self.whole.at if self.whole else {}
        self._label = cache(search.node_label)

    def sheet(self, time: int) -> Sheet:
        tree, move = self.tree, self.tree.step_at(time)
        path = [0, *tree.path(tree.nodes[move])]
        if self.whole:
            kinds = {node: kind_of(self.search, node, move, path) for node in self.spots}
            inks = self.whole.inks(kinds, path, self._label, time)
        else:
            inks = self._close(move, path, time)
        seen = bisect_left(tree.born, move + 1)
        noun = "choice" if self.search.has_choices else "call"
        description = f"Tree: depth {len(path) - 1}, {plural(tree.made_before(seen), noun)} so far"
        if self.search.solutions is not None:
            found = self.search.solutions_before(seen)
            description += f", {plural(found, self.search.solution_name)}"
        inks.append(Ink(ink.text(description, (6, 10), 12, align=0), BLACK))
        return Sheet(PIXELS, (0, PIXELS[0], 0, PIXELS[1]), inks, description, self._backdrop, self)

    def node_near(self, x: float, y: float) -> int | None:
        distances = {node: abs(complex(x - at[0], y - at[1])) for node, at in self.spots.items()}
        nearest = min(distances, key=distances.__getitem__)
        return nearest if distances[nearest] < 20 else None

    def _close(self, move: int, path: list[int], time: int) -> list[Ink]:
        """Each level of the path with its siblings, of which a finished one is just a mark."""
        tree = self.tree
        first = max(0, len(path) - _LEVELS)
        drop = 212 / max(3, min(_LEVELS, tree.height))
        spine = [(PIXELS[0] / 2, 30.0)]
        self.spots = {path[first]: spine[0]}
        marks, edges, words, results = [("path", spine[0])], [], [], []
        for level, parent in enumerate(path[first:], 1):
            taken = path[first + level] if first + level < len(path) else None
            children = list(tree.children(parent))
            latest = sum(tree.born[child] <= move for child in children)
            skipped = max(0, min(latest - _SIBLINGS // 2 - 1, len(children) - _SIBLINGS))
            shown, y, above = children[skipped : skipped + _SIBLINGS], 30 + drop * level, spine[-1]
            if shown:
                words.append(ink.text(f"{first + level}{' …' if skipped else ''}", (4, y), 10, 0))
            for place, child in enumerate(shown):
                at = self.spots[child] = (PIXELS[0] / 2 + 45 * (place - (len(shown) - 1) / 2), y)
                kind = kind_of(self.search, child, move, path)
                marks.append(
                    ("subtree" if kind == "done" and not tree.is_leaf(child) else kind, at)
                )
                if kind == "done" and self._holds_solution(child):
                    marks.append(("solution", (at[0] - 9, y - 3)))
                # There is more room under a node, unless a result or the path goes there.
                is_under = self.search.has_choices and child not in path[:-1]
                spot, align = ((at[0], y + 13), 0.5) if is_under else ((at[0] + 9, y), 0)
                if kind != "to come":
                    words.append(ink.text(clipped(self._label(child), 5), spot, LABEL, align))
                if result := clipped(result_of(self.search, child, time), 6):
                    results.append(ink.text(result, (at[0] - 2, y + 12), LABEL, 0))
                edges.append(ink.line([above, at]))
                spine += [at] if child == taken else []
        return [
            Ink(ink.joined(edges), edge="#dcdcdc", width=1),
            *_path(spine),
            *node_marks(marks, 9),
            *_on_white(words, BLACK),
            *_on_white(results, _RESULT),
        ]

    def _holds_solution(self, node: int) -> bool:
        solutions = self.search.solutions or []
        return bisect_left(solutions, node) < bisect_left(solutions, node + self.tree.size[node])

    def _backdrop(self) -> list[Ink]:
        kinds = ["path"] if self.search.solutions is None else ["path", "dead end", "solution"]
        kinds += ["done" if self.whole else "subtree", "to come"]
        return legend(self.search, kinds, 270)


def _path(points: list[Point]) -> list[Ink]:
    ring = Ink(stamp(ink.DISC, points[-1:], 15), ink.YELLOW, BLUE, 1.5)
    return [Ink(ink.line(points), edge=BLUE, width=2.5), ring]


def _on_white(words: list[ink.Path], colour: str) -> list[Ink]:
    """An edge that ran between two digits would look like a third."""
    corners = [np.asarray(word.vertices) for word in words if len(word)]
    boxes = [ink.box(*each.min(axis=0) - 1, *each.max(axis=0) + 1) for each in corners]
    return [Ink(ink.joined(boxes), ink.WHITE), Ink(ink.joined(words), colour)]
