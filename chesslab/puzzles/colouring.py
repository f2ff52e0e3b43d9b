"""Colour a graph so that no two neighbours are alike. A choice is a node and a colour."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from math import cos, sin, tau
from typing import Any

from chesslab.core.board import Board
from chesslab.core.scene import Scene
from chesslab.core.words import brief, plural
from chesslab.puzzles.forms import MISFIT, Form, require
from chesslab.puzzles.puzzle import Choices, Conflict, Puzzle, cell_text
from chesslab.puzzles.task import Task


class Colouring(Puzzle):
    is_ordered = False

    def __init__(self, neighbours: Sequence[Sequence[int]], k: int) -> None:
        self.neighbours, self.k = [list(each) for each in neighbours], k
        self.nodes, self.side = range(len(neighbours)), max(6, len(neighbours) * 2 // 3)

    def options(self, path: Choices) -> Iterable[tuple[int, int]]:
        return product(self.nodes[len(path) : len(path) + 1], range(self.k))

    def conflict(self, path: Choices, choice: tuple[int, Any]) -> Conflict | None:
        node, colour = choice
        for other, its_colour in path:
            if its_colour == colour and node in self.neighbours[other]:
                words = f"the neighbours {other} and {node} have the same colour"
                return Conflict(words, "attacking", (other, colour))
        if len({each for _, each in (*path, choice)}) > self.k:
            return Conflict(f"with node {node} it has more than {plural(self.k, 'colour')}")
        return None

    def is_solution(self, path: Choices) -> bool:
        return len(path) == len(self.nodes)

    def lack(self, path: Choices) -> Conflict:
        node = min({*self.nodes} - {*dict(path)}, default=None)
        return Conflict(f"node {node} has no colour", "incomplete")

    def forms(self) -> dict[str, Form]:
        def colours(node: Any, colour: Any) -> list[tuple[int, Any]]:
            require(node in self.nodes and type(colour) in (int, str, type(None)))
            return [] if colour in (None, -1, "") else [(node, colour)]

        return {"a colour for each node": colours}

    def read_answer(self, answer: Any) -> dict[str, Choices]:
        """Colours may have any names, so those that are no options get numbers."""
        with suppress(*MISFIT):  # A dict that is printed comes as pairs.
            answer = dict(answer) if sorted(node for node, _ in answer) == [*self.nodes] else answer
        found = {} if isinstance(answer, str) else super().read_answer(answer)
        # Numbers beside signs, as in the line "0 = 1", are no row of colours.
        found = {form: e for form, e in found.items() if len({type(c) for _, c in e}) < 2}
        for path in [*found.values()]:
            found["a colour for each node, with 0 for none"] = (*(e for e in path if e[1] != 0),)
        for form, path in found.items():
            if not {*(used := [*dict.fromkeys(colour for _, colour in path)])} <= {*range(self.k)}:
                found[form] = tuple((node, used.index(colour)) for node, colour in path)
        return found

    def spot(self, choice: Any, index: int = 0) -> Any:
        """The nodes are on a circle, clockwise from the top."""
        middle, angle = (self.side - 1) / 2, tau * choice[0] / len(self.nodes)
        return middle - (middle - 0.35) * cos(angle), middle + (middle - 0.35) * sin(angle)

    def picture(self, path: Choices) -> Scene:
        spots, colours = [self.spot([node]) for node in self.nodes], dict(path)
        return Scene(
            Board(self.side),
            style="bare",
            links=[(spots[a], spots[b]) for a in self.nodes for b in self.neighbours[a] if a < b],
            nodes={spots[node]: (str(node), colours.get(node)) for node in self.nodes},
            values={spots[node]: cell_text(colour) for node, colour in path},
            words={"clashes": "neighbours alike", "values": "colour"},
        )

    def name_of(self, choice: tuple[int, Any]) -> str:
        return f"colour {brief(choice[1])} for node {choice[0]}"

    def sentence_for(self, choice: tuple[int, Any]) -> str:
        return f"Node {choice[0]} gets colour {brief(choice[1])}"


def renamed(solution: Choices, like: Iterable[tuple[int, Any]]) -> Choices:
    """With the colours that a program's choices use, or () if those are too few."""
    names = [*dict.fromkeys(colour for _, colour in like)]
    has_enough = all(colour < len(names) for _, colour in solution)
    return tuple((node, names[colour]) for node, colour in solution) if has_enough else ()


def _graph(edges: str) -> list[list[int]]:
    pairs = [{int(edge[0]), int(edge[1])} for edge in edges.split()]
    nodes = range(1 + max(map(max, pairs), default=0))
    return [[b for b in nodes if {a, b} in pairs] for a in nodes]


def _matrix(neighbours: list[list[int]]) -> list[list[int]]:
    return [[int(node in row) for node in range(len(neighbours))] for row in neighbours]


_GRAPHS = {  # the edges, and each number of colours to try
    "": [1],
    "01": [1, 2],
    "01 12 02": [2, 3],
    "02 23 31": [2],  # The first colour that fits node 1 must be taken back.
    "01 12 23 34 40": [2],
    "04 12 23 24": [2],  # An undo that leaves the first colour behind fails here.
    "03 05 12 14 25 34": [2],
    "05 15 25 35 45 01 12 23 34 40": [3, 4],
    "05 12 14 16 25 34 36 56": [2],  # One that gathers the used colours first needs its undo here.
    "02 03 05 14 15 16 35 36 45 56": [3],  # A walk along the edges must take colours back too.
    "03 05 07 12 14 16 25 27 34 36 47 56 02": [3],
    # The gathered colours need their undo here too, backwards or in the order of degrees.
    "01 05 06 13 14 16 23 24 25 27 36 45 47 56 67": [3],
    # Without a retry this one fails from any first node, and in the order of degrees.
    "01 02 15 16 17 23 24 27 35 36 46 47 57": [3],
}
TASKS = [
    Task(
        "colouring",
        [(_graph(edges), k) for edges in _GRAPHS for k in _GRAPHS[edges]],
        puzzle=Colouring,
        wants="one",
        dialects={
            "the graph as a matrix": lambda graph, k: (_matrix(graph), k),
            "the graph as a dict": lambda graph, k: (dict(enumerate(graph)), k),
            "a matrix, k and its size": lambda graph, k: (_matrix(graph), k, len(graph)),
            "a matrix, its size and k": lambda graph, k: (_matrix(graph), len(graph), k),
        },
    )
]
