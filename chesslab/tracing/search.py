"""A recording read as a search. Runs, steps, checks and pictures all ask their questions here."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from chesslab.core.board import Board, is_pair
from chesslab.core.lazy import lazy
from chesslab.core.scene import Scene
from chesslab.puzzles.as_is import cells_of
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.puzzle import Conflict, Puzzle, places
from chesslab.recording.guard import describe_error, shown
from chesslab.recording.moment import Moment, arguments, label
from chesslab.recording.recorder import Recording
from chesslab.recording.variable import Variable
from chesslab.tracing.descent import call_moves
from chesslab.tracing.refusals import Refusals
from chesslab.tracing.tree import NEVER, Tree


class Search:
    """A recording, with its tree and its puzzle.

    With no tree of choices, the calls make the tree, and the puzzle gives only a picture.
    `arguments` has a Variable for each argument that was followed, and otherwise its value.
    `overlay` is a grid whose values are written on the picture.
    """

    def __init__(
        self,
        recording: Recording,
        puzzle: Puzzle | None = None,
        tree: Tree | None = None,
        arguments: Sequence[Any] = (),
        overlay: Variable | None = None,
    ) -> None:
        self.recording, self.puzzle = recording, puzzle
        self.arguments, self.overlay = arguments, overlay
        self.has_choices = tree is not None
        self.tree = Tree(call_moves(recording)) if tree is None else tree
        self.end = len(recording) - 1
        self.rules = puzzle if puzzle and puzzle.has_rules and self.has_choices else None
        self.stops_short = False
        self.conflicts: dict[int, Conflict] = {}  # by node; just the first of each branch
        self.solutions = self._judge(self.rules) if self.rules else None  # None if not known

    def _judge(self, rules: Puzzle) -> list[int] | None:
        """Note the first conflict of each branch, and give the nodes that are solutions."""
        tree = self.tree
        solutions = [0] if rules.is_solution([]) else []
        spoilt, nearly = bytearray(len(tree)), False
        for node, above in tree.walk():
            spoilt[node] = spoilt[tree.parent[node]]
            if spoilt[node]:
                continue
            if conflict := self._conflict(node, above):
                self.conflicts[node], spoilt[node] = conflict, True
                continue
            above.append(tree.choice[node])
            if rules.is_solution(above):
                solutions.append(node)
            elif not (solutions or nearly) and tree.is_leaf(node):
                nearly = rules.lacks_only_last(above)
            above.pop()
        # Some programs add the last choice only to the answer that they keep. This variable is
        # then always one short, and we cannot count the solutions from it.
        self.stops_short = nearly and not solutions and not self.stopped
        return solutions if rules.counts_solutions and not self.stops_short else None

    @lazy
    def stopped(self) -> str | None:
        outcome = self.recording.outcome
        if outcome.error is None:
            return outcome.limit
        _, line = self.recording.where(self.end)
        return f"{describe_error(outcome.error)}{f' (line {line})' if line else ''}"

    @lazy
    def result(self) -> str:
        return shown(self.recording.outcome.result)

    @lazy
    def refusals(self) -> Refusals:
        return Refusals(self.recording, self.tree, self.rules)

    def path_at(self, time: int) -> list[Choice]:
        return self.tree.choices(self.tree.node_at(time)) if self.has_choices else []

    def change_at(self, time: int) -> tuple[list[Choice], list[Choice]]:
        """The choices that were taken back, and those that were made, at just this time."""
        tree, move = self.tree, self.tree.move_at(time)
        if not (self.has_choices and move and tree.times[move] == time):
            return [], []
        before, after = (tree.choices(tree.nodes[each]) for each in (move - 1, move))
        kept = set(before) & set(after)
        came = [choice for choice in after if choice not in kept]
        if len(after) > len(before) and not came:  # a choice that is made twice
            came = [after[-1]]
        return [choice for choice in before if choice not in kept], came

    def look(self, time: int, key: int | Variable) -> Any:
        """The value of an argument, by its position, or of a Variable, at this time."""
        thing = self.arguments[key] if isinstance(key, int) else key
        return thing.at(max(time, thing.times[0])) if isinstance(thing, Variable) else thing

    def conflict_at(self, time: int) -> Conflict | None:
        """The conflict of the newest choice, or else the first one that still stands."""
        standing = (self.conflicts.get(node) for node in self.tree.path(self.tree.node_at(time)))
        return self.newest_conflict(time) or next(filter(None, standing), None)

    def newest_conflict(self, time: int) -> Conflict | None:
        node = self.tree.node_at(time)
        return self._conflict(node, self.path_at(time)[:-1]) if node else None

    def _conflict(self, node: int, above: list[Choice]) -> Conflict | None:
        if not self.rules or self.rules.is_ordered and node in self.tree.jumbled:
            return None
        return self.rules.conflict(above, self.tree.choice[node])

    def scene(self, time: int) -> Scene | None:
        if not (puzzle := self.puzzle):
            return None
        scene = puzzle.scene(self.path_at(time), partial(self.look, time))
        if self.overlay:
            cells = cells_of(self.overlay.at(time), scene.board)
            scene = replace(scene, values=cells, words={**scene.words, "values": self.overlay.name})
        if not self.has_choices:
            is_free = puzzle.has_squares and not (
                self.overlay or scene.attacked or puzzle.shows_case
            )
            return _with_named_squares(scene, Moment(self.recording, time)) if is_free else scene
        went, came = ([*map(puzzle.spot, places(each))] for each in self.change_at(time))
        scene = puzzle.marked(replace(scene, came=came, went=went), self.conflict_at(time))
        return self._with_refusals(puzzle, scene, time) if len(self.refusals.times) else scene

    def _with_refusals(self, puzzle: Puzzle, scene: Scene, time: int) -> Scene:
        """Add the squares refused since the move before, and what blocks the latest one."""
        tree, move = self.tree, self.tree.move_at(time)
        since = tree.times[max(0, move - (tree.times[move] == time))]
        has_room = puzzle.has_squares and not (scene.counters or scene.marks)
        times = self.refusals.between(since, time) if has_room else [time]
        choices = [choice for choice in map(self.refusals.at, times) if choice]
        taken = set(places(self.path_at(time)))
        refused = [puzzle.spot(place) for place in places(choices) if place not in taken]
        now = self.refusals.at(time)
        conflict = now and puzzle.conflict(self.path_at(time), now)
        blocker = [*map(puzzle.spot, conflict.places)] if conflict else None
        if puzzle.has_squares:  # A square that is off the board has no place in the picture.
            is_drawn = Board(scene.board.rows, scene.board.cols).__contains__
            refused, blocker = [*filter(is_drawn, refused)], [*filter(is_drawn, blocker or ())]
        return replace(scene, refused=refused, blocker=blocker)

    def node_label(self, node: int, in_full: bool = False) -> str:
        choice = self.tree.choice[node]
        if self.puzzle and self.has_choices:
            return self.puzzle.label(choice) if node else ""
        if not node or in_full:
            return label(self.recording, choice[0]) if node else ""
        # Of a call's arguments, those that differ from its caller's tell the nodes apart.
        above = self.tree.parent[node]
        own = arguments(self.recording, choice[0])
        inherited = arguments(self.recording, self.tree.choice[above][0]) if above else {}
        return ",".join(text for name, text in own.items() if text and text != inherited.get(name))

    def solution_number(self, node: int) -> int:
        """Which solution this node is, counting from 1, or 0 if it is none."""
        solutions = self.solutions or []
        index = bisect_left(solutions, node)
        return index + 1 if solutions[index : index + 1] == [node] else 0

    def choice_before(self, time: int) -> int:
        """When the choice that led here was made."""
        tree, node = self.tree, self.tree.node_at(time)
        while node and tree.time_of(node) >= time:
            node = tree.parent[node]
        return tree.time_of(node)

    def after_subtree(self, time: int) -> int:
        """When the newest choice is taken back."""
        died = self.tree.died[self.tree.node_at(time)]
        return self.end if died == NEVER else self.tree.times[died]

    def next_solution(self, time: int) -> int | None:
        tree, solutions = self.tree, self.solutions or []
        index = bisect_right(solutions, tree.move_at(time), key=tree.born.__getitem__)
        return tree.time_of(solutions[index]) if index < len(solutions) else None


def _with_named_squares(scene: Scene, moment: Moment) -> Scene:
    """Write each variable that holds a square on it, and dot the squares just listed."""
    names = {
        value: name
        for name, value in moment.variables.items()
        if type(value) is tuple and is_pair(value)
    }
    scene = replace(scene, background={at: names[at] for at in names if at in scene.board})
    for name in sorted(moment.changed):
        value = moment.variables.get(name)
        if isinstance(value, list | tuple | set) and value and all(map(is_pair, value)):
            squares = [(row, col) for row, col in value if (row, col) in scene.board]
            return replace(scene, attacked=squares, words={**scene.words, "attacked": f"in {name}"})
    return scene
