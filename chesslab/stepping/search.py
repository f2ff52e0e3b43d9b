"""A recording read as a search. Runs, steps, checks and pictures all ask their questions here."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import Any

from chesslab.core.lazy import lazy
from chesslab.core.scene import Scene
from chesslab.puzzles.boards import OnSquares
from chesslab.puzzles.forms import MISFIT
from chesslab.puzzles.puzzle import (
    Choices,
    Conflict,
    Puzzle,
    cell_text,
    first_objection,
    identity,
    is_only_rules,
    marked,
    objection,
    offered,
    solves,
    solves_in_another_order,
    spot_of,
)
from chesslab.puzzles.search import search
from chesslab.stepping.blanks import what_is_left
from chesslab.stepping.candidates import Unruled
from chesslab.stepping.descent import calls_as_changes
from chesslab.stepping.recording.guard import describe_error, shown
from chesslab.stepping.recording.moment import arguments, label
from chesslab.stepping.recording.recorder import Recording
from chesslab.stepping.refusals import Refusals, site_of
from chesslab.stepping.tree import NEVER, Entry, Tree

_LONGEST_LABEL, _SAMPLE = 16, 200  # characters, and nodes


class Search:
    """With no puzzle and its tree of choices, the calls make the tree and `draw` the picture."""

    def __init__(
        self,
        recording: Recording,
        puzzle: Puzzle | None = None,
        tree: Tree | None = None,
        draw: Callable[[int], Scene | None] = lambda _: None,
    ) -> None:
        self.recording, self.puzzle, self.draw = recording, puzzle, draw
        self.has_choices, self.end = tree is not None, len(recording) - 1
        self.tree = Tree(calls_as_changes(recording)) if tree is None else tree
        self.rules = None if isinstance(puzzle, Unruled) else puzzle
        self.solution_name = (self.rules or Puzzle).solution_name
        self.stops_short = False
        self.overwrites = False  # Does a choice in one slot give up those in the later ones?
        self.first_number = 1  # on the squares of a tour
        self.conflicts: dict[int, Conflict] = {}  # by node; just the first of each branch
        self.met = self.judge(self.rules) if self.rules else None  # nodes that solve the puzzle
        # If any choices will do, as with subsets, the board does not show which of them are kept.
        is_ours = any(each.code is search.__code__ for each in recording.functions)
        self.is_lax = (self.met or [])[:2] == [0, 1] and not is_ours
        self.solutions = None if self.is_lax else self.met  # None if not known

    def judge(self, rules: Puzzle) -> list[int] | None:
        """Note the first conflict of each branch, and give the nodes that are solutions."""
        tree, solutions = self.tree, [0] if rules.is_solution(()) else []
        spoilt, deepest = bytearray(len(tree)), list[Choices]()
        for node, above in tree.walk():
            spoilt[node], path = spoilt[tree.parent[node]], tuple(above)
            if spoilt[node]:
                continue
            if conflict := self._conflict(node, path):
                self.conflicts[node], spoilt[node] = conflict, True
            elif solves(rules, path := (*path, tree.choice[node])):
                solutions += [node] * self._is_sound(rules, node, path)
            elif len(path) == tree.height and len(deepest) < 100:
                deepest.append(path)
        # Some programs add the last choice only to the answer that they keep. This variable is
        # then always one short, and we cannot count the solutions from it.
        self.stops_short = not (solutions or self.stopped) and any(
            not objection(rules, path, last) and solves(rules, (*path, last))
            for path in deepest
            for last in offered(rules, path)
        )
        return None if self.stops_short else solutions

    def _is_sound(self, rules: Puzzle, node: int, path: Choices) -> bool:
        """No conflict is noted on the way to this node. But some could not be looked for."""
        if not self.tree.is_stopped_at(node):
            return False
        if not rules.is_ordered:
            return not is_only_rules(rules) or solves_in_another_order(rules, path)
        if self.tree.slot[node] is None:  # The order of a set is that in which it was filled.
            return not first_objection(rules, path)
        return node not in self.tree.jumbled

    @lazy
    def stopped(self) -> str | None:
        outcome = self.recording.outcome
        if outcome.error is None:
            return outcome.limit
        if left := what_is_left(self.recording.subject, outcome.error):
            return left
        _, line = self.recording.where(self.end)
        return f"{describe_error(outcome.error)}{f' (line {line})' if line else ''}"

    @lazy
    def ending(self) -> str:
        return f"The function is done, and gives {shown(self.recording.outcome.result)}."

    @property
    def unseen(self) -> str:
        """A remark if some calls run no line, and so are not recorded."""
        firsts = (line for each in self.recording.functions for line in each.source[1][:1])
        is_cached = any(re.match(r"@(functools\.)?(lru_)?cache\b", line) for line in firsts)
        return " Calls that the cache answers are left out." * is_cached

    @lazy
    def as_a_tree(self) -> "Search":
        """Its calls, if marks outlast them. Those would make one chain of a search that forks."""
        recording, tree = self.recording, self.tree
        is_recursive = any(each.is_recursive for each in recording.functions)
        if self.rules or not (self.has_choices and is_recursive):
            return self
        nodes = (node for node in range(len(tree))[:_SAMPLE] if tree.parent[node])
        makers = ((n, site_of(recording, tree.time_of(tree.parent[n])).call) for n in nodes)
        do_outlast = any(0 < recording.ended[call] < tree.time_of(n) for n, call in makers)
        return Search(recording) if do_outlast or tree.grows_in_front else self

    @lazy
    def refusals(self) -> Refusals:
        return Refusals(self.recording, self.tree, self.rules)

    def path_at(self, time: int) -> Choices:
        return self.tree.choices(self.tree.node_at(time)) if self.has_choices else ()

    def change_at(self, time: int) -> tuple[list[Entry], list[Entry]]:
        """The choices that went at just this time and those that came, each with its index."""
        tree, step = self.tree, self.tree.step_at(time)
        if not (self.has_choices and step and tree.times[step] == time):
            return [], []
        before, after = (
            {(tree.slot[n], tree.choice[n]): tree.depth[n] - 1 for n in tree.path(tree.nodes[each])}
            for each in (step - 1, step)
        )
        went = [(index, entry[1]) for entry, index in before.items() if entry not in after]
        return went, [(index, entry[1]) for entry, index in after.items() if entry not in before]

    def newest_conflict(self, time: int) -> Conflict | None:
        node = self.tree.node_at(time)
        return self._conflict(node, self.path_at(time)[:-1]) if node else None

    def _conflict(self, node: int, above: Choices) -> Conflict | None:
        if not self.rules or self.rules.is_ordered and node in self.tree.jumbled:
            return None
        return objection(self.rules, above, self.tree.choice[node])

    def why_not(self, choice: Any, time: int) -> str | None:
        with suppress(*MISFIT):
            return self.rules.conflict(self.path_at(time), choice) if self.rules else None
        return None

    def aside(self, choice: Any, time: int) -> str:
        """What else has changed with this choice, as the end of its sentence."""
        return ""

    def scene(self, time: int) -> Scene | None:
        if not (puzzle := self.puzzle):
            return self.draw(time)
        path, nodes = self.path_at(time), self.tree.path(self.tree.node_at(time))
        standing = [(self.conflicts[n], at) for at, n in enumerate(nodes) if n in self.conflicts]
        newest = self.newest_conflict(time)
        scene = marked(puzzle, path, *((newest, -1) if newest or not standing else standing[0]))
        went, came = ([puzzle.spot(c, at) for at, c in each] for each in self.change_at(time))
        scene = replace(scene, came=_within(scene, came), went=_within(scene, went))
        if scene.path and all(type(self.tree.slot[node]) is int for node in nodes):
            numbers = {self.tree.choice[n]: self.tree.slot[n] + self.first_number for n in nodes}
            scene = replace(scene, numbers=numbers)
        return self._with_refusals(puzzle, scene, time) if len(self.refusals.times) else scene

    def _with_refusals(self, puzzle: Puzzle, scene: Scene, time: int) -> Scene:
        """Add the squares refused since the step before, and what blocks the latest one."""
        tree, step, path = self.tree, self.tree.step_at(time), self.path_at(time)
        since = tree.times[max(0, step - (tree.times[step] == time))]
        since = time if scene.came and scene.went else since  # They were refused on another board.
        has_room = scene.style != "bare" and not (scene.boxes or self.is_crowded)
        choices = map(self.refusals.at, self.refusals.between(since, time) if has_room else [time])
        refused = [puzzle.spot(c, len(path)) for c in choices if c is not None and c not in path]
        now, blocker = self.refusals.at(time), list[Any]()
        if now is not None and (conflict := objection(puzzle, path, now)):
            blocker = [] if conflict.other is None else [spot_of(puzzle, path, conflict.other)]
            blocker.append(puzzle.spot(now, len(path)))
        return replace(scene, refused=_within(scene, refused), blocker=_within(scene, blocker))

    is_crowded = False  # Does the picture have numbers on its empty squares?

    def node_label(self, node: int, in_full: bool = False) -> str:
        choice = self.tree.choice[node]
        if not node:
            return ""
        if self.puzzle:
            has_place = not self.rules or self.puzzle.spot(choice, 0) == self.puzzle.spot(choice, 1)
            is_square = isinstance(self.puzzle, OnSquares)
            text = cell_text(choice[1] if has_place and not is_square else choice, _LONGEST_LABEL)
            return text.replace("\n", " ") + " stays" * (node in self.tree.moved_up)
        if in_full:
            return label(self.recording, choice, self._usual if self.tree.parent[node] else ())
        own = arguments(self.recording, choice).items()
        return ",".join(text for name, text in own if text and (name, text) not in self._usual)

    @lazy
    def _usual(self) -> set[tuple[str, str | None]]:
        """The arguments that the first calls all have, and that so tell no nodes apart."""
        calls = [{*arguments(self.recording, call).items()} for call in self.tree.choice[1:200]]
        return set.intersection(*calls) if calls[1:] else set()

    @lazy
    def numbers(self) -> dict[int, int]:
        """Which solution a node is, from 1. One that the search comes to again keeps its number."""
        rules, nodes, known = self.rules, self.solutions or [], dict[Any, int]()
        keys = {node: rules and identity(rules, self.tree.choices(node)) for node in nodes}
        return {node: known.setdefault(key, len(known) + 1) for node, key in keys.items()}

    def solutions_before(self, node: int) -> int:
        return self._totals[bisect_left(self.solutions or [], node)]

    @lazy
    def _totals(self) -> list[int]:
        return [0, *accumulate(self.numbers.values(), max)]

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
        index = bisect_right(solutions, tree.step_at(time), key=tree.born.__getitem__)
        return tree.time_of(solutions[index]) if index < len(solutions) else None


def _within(scene: Scene, spots: list[Any]) -> list[Any]:
    return [at for at in spots if 0 <= at[0] < scene.board.rows and 0 <= at[1] < scene.board.cols]
