"""Colour a graph so that no two neighbours are alike."""

from collections.abc import Iterable, Sequence
from math import cos, sin, tau
from typing import Any

from chesslab.core.board import Board, Square
from chesslab.core.scene import Scene
from chesslab.core.words import brief
from chesslab.puzzles.decoders import Choice, Reading, row_readings
from chesslab.puzzles.puzzle import Conflict, Look, Path
from chesslab.puzzles.sequences import Slots, cell_text
from chesslab.recording.variable import Variable


class Colouring(Slots):
    """The nodes are 0, 1, 2 and so on. A choice is a node and its colour, one of k."""

    shows_case = may_be_greedy = True

    def __init__(self, neighbours: Sequence[Sequence[int]], k: int) -> None:
        self.neighbours, self.k = [list(each) for each in neighbours], k
        self.side = max(6, len(neighbours) * 2 // 3)

    def readings(self, variable: Variable) -> Iterable[Reading]:
        keys = {key for change in variable.distinct for key, _ in change}
        return row_readings(variable) if keys <= {*range(len(self.neighbours))} else ()

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        node, colour = choice
        for other, its_colour in path:
            if its_colour == colour and node in self.neighbours[other]:
                sentence = f"The neighbours {other} and {node} both have colour {brief(colour)}."
                return Conflict(
                    "attacking", sentence, (other, node), f"its neighbour {other} has that colour"
                )
        if len({each for _, each in [*path, choice]}) > self.k:
            sentence = f"Colour {brief(colour)} is one too many."
            return Conflict("wrong-answer", sentence, (node,), "no colour is left")
        return None

    def is_solution(self, path: Path) -> bool:
        return len(path) == len(self.neighbours)

    def spot(self, place: Any) -> Square:
        """Put the nodes on a circle, clockwise from the top."""
        middle, angle = (self.side - 1) / 2, tau * place / len(self.neighbours)
        return middle - (middle - 0.35) * cos(angle), middle + (middle - 0.35) * sin(angle)  # type: ignore[return-value]

    def scene(self, path: Path, look: Look) -> Scene:
        nodes, colours = range(len(self.neighbours)), dict(path)
        return Scene(
            Board(self.side),
            style="bare",
            links=[
                (self.spot(a), self.spot(b)) for a in nodes for b in self.neighbours[a] if a < b
            ],
            nodes={self.spot(n): (str(n), colours.get(n)) for n in nodes},
            values={self.spot(node): cell_text(colour) for node, colour in colours.items()},
            words={"clashes": "neighbours alike", "values": "colour"},
        )

    def name(self, choice: Choice) -> str:
        return f"colour {brief(choice[1])} for node {choice[0]}"

    def put(self, choice: Choice, depth: int) -> str:
        return f"Node {choice[0]} gets colour {brief(choice[1])}"
