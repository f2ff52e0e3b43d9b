"""The task "colouring"."""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from chesslab.core.words import plural
from chesslab.course.dialects import dialect
from chesslab.judging.by_rules import fault_in, judge_several, unless_none
from chesslab.judging.diagnosis import Diagnosis, unreadable
from chesslab.judging.forms import is_none
from chesslab.judging.printed import Judge, contradiction, without_answers
from chesslab.judging.task import Case, Task
from chesslab.puzzles.colouring import Colouring
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.puzzle import Path
from chesslab.reading.printout import Printout

_FORMS = "a list or dict with a colour for each node, or None if k are too few"
_PRINT_FORMS = "Print the colours in one row, or on a line for each node."


def _judge(answer: Any, neighbours: list[list[int]], k: int) -> Diagnosis | None:
    puzzle, nodes = Colouring(neighbours, k), range(len(neighbours))

    def options(path: Path) -> Iterable[Choice]:
        return product([len(path)], range(k))

    if is_none(answer):
        return unless_none(answer, puzzle, options)
    is_several = isinstance(answer, list) and all(isinstance(each, list | dict) for each in answer)
    paths: list[Path] = []
    for each in answer if is_several else [answer]:
        colours = dict(enumerate(each)) if isinstance(each, list) else each
        is_readable = isinstance(colours, dict) and colours.keys() <= {*nodes}
        if not (is_readable and all(isinstance(c, int | str | None) for c in colours.values())):
            return unreadable(answer, _FORMS)
        path = [(node, colours[node]) for node in nodes if colours.get(node) not in (None, -1)]
        blank = plural(len(nodes) - len(path), "node")
        if fault := fault_in(puzzle, path, f"It leaves {blank} with no colour."):
            return fault
        paths.append(path)
    # Many programs show one colouring, and then one with the fewest colours.
    return judge_several(paths, puzzle, options) if len(paths) > 2 else None


def _printed_colourings(printout: Printout, nodes: int) -> list[list[object]]:
    """Read a colour for each node, from a row or from lines like "Vertex 0 --> Red"."""
    found: list[list[object]] = []
    for table in printout.tables:
        is_matrix = len(table.cells) >= nodes > 2 and table.marks <= {"0", "1"}
        if table.numbers and table.widths == {nodes} and not is_matrix:
            found += [[*row] for row in table.numbers]
        elif table.numbers and len(table.cells) == nodes and table.widths <= {1, 2}:
            by_node = sorted(table.numbers) if table.widths == {2} else table.numbers
            found.append([row[-1] for row in by_node])
    said = re.findall(r"(?m)^\D*(\d+)\W.*?(\w+)\W*$", printout.text)
    for first in range(len(said)) if not found else ():
        numbers = [int(node[:9]) for node, _ in said[first : first + nodes]]
        if numbers in ([*range(nodes)], [*range(1, nodes + 1)]):
            found.append([colour for _, colour in said[first : first + nodes]])
    return found


class _ColouringTask(Task):
    _wants_all, _answer_is_one_row = False, True

    def _judge_print(self, printout: Printout, case: Case, judge: Judge) -> Diagnosis | None:
        found = _printed_colourings(printout, len(case[0]))
        is_cleared = {colour for each in found for colour in each} <= {0, -1}
        if not found or is_cleared and not judge([]):
            return without_answers(printout, judge, _PRINT_FORMS)
        return judge(found) or contradiction(printout)

    def _dialects(self, signature: str) -> list[Task]:
        return [
            dialect(self, "as a matrix", lambda graph, k: (_matrix(graph), k)),
            dialect(self, "as a dict", lambda graph, k: (dict(enumerate(graph)), k)),
            dialect(self, "as a matrix with n last", lambda g, k: (_matrix(g), k, len(g))),
            dialect(self, "as a matrix with k last", lambda g, k: (_matrix(g), len(g), k)),
        ]

    def _cases_like(self, own: Case) -> list[Case]:
        graph, most = own
        smaller = [(g, k) for g, k in self.cases if len(g) <= len(graph) and 1 < k <= most]
        padded = [(g + [[] for _ in graph[len(g) :]], k) for g, k in smaller]
        return [*((graph, k) for k in range(most, 1, -1)), *padded]


def _matrix(neighbours: list[list[int]]) -> list[list[int]]:
    return [[int(node in row) for node in range(len(neighbours))] for row in neighbours]


def _graph(edges: str, k: int) -> tuple[list[list[int]], int]:
    pairs = [(int(edge[0]), int(edge[1])) for edge in edges.split()]
    nodes: Sequence[int] = range(1 + max(map(max, pairs), default=0))
    return [[b for b in nodes if (a, b) in pairs or (b, a) in pairs] for a in nodes], k


_GRAPHS = [
    _graph("", 1),
    _graph("01", 1),
    _graph("01", 2),
    _graph("01 12 02", 2),
    _graph("01 12 02", 3),
    _graph("02 23 31", 2),  # The first colour that fits node 1 must be taken back.
    _graph("01 12 23 34 40", 2),
    _graph("03 05 12 14 25 34", 2),
    _graph("05 15 25 35 45 01 12 23 34 40", 3),
    _graph("05 15 25 35 45 01 12 23 34 40", 4),
    _graph("03 05 07 12 14 16 25 27 34 36 47 56 02", 3),
]
_LISTS = "neighbours[i] lists the neighbours of node i: it is no matrix. Step to the crash."
COLOURING = _ColouringTask(
    "colouring", _GRAPHS, valid=_judge, puzzle=Colouring, hints={"crash": _LISTS}
)
