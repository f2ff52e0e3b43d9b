"""A recording together with its tree and its rules, and the questions that a viewer asks of it."""

from bisect import bisect_right
from dataclasses import replace
from typing import Any

from chesslab.core.board import Square
from chesslab.core.lazy import lazy
from chesslab.core.scene import Scene
from chesslab.solve.plainly import attack_counters
from chesslab.tracing.guard import describe_error, shown
from chesslab.tracing.recorder import Recording
from chesslab.tracing.rules import Rules
from chesslab.tracing.tree import NEVER, Tree


class Search:
    """`method` names the taught search, if it is one. With no board there are no rules."""

    def __init__(
        self, recording: Recording, tree: Tree, rules: Rules | None, method: str | None
    ) -> None:
        self.recording, self.tree, self.rules, self.method = recording, tree, rules, method
        self.clashes, self.solutions = rules.judge(tree) if rules else ([], [])
        self.end = len(recording) - 1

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

    def node_at(self, time: int) -> int:
        return self.tree.nodes[self.tree.move_at(time)]

    def change_at(self, time: int) -> tuple[list[Square], list[Square]]:
        """The squares that were freed, and the squares that were taken, at just this time."""
        tree, move = self.tree, self.tree.move_at(time)
        if not move or tree.times[move] != time:
            return [], []
        before, after = (tree.squares(tree.nodes[each]) for each in (move - 1, move))
        kept = set(before) & set(after)
        came = [square for square in after if square not in kept]
        if len(after) > len(before) and not came:  # a square that is taken twice
            came = [after[-1]]
        return [square for square in before if square not in kept], came

    def variable_at(self, name: str, time: int) -> dict[Any, Any]:
        variables = self.recording.watchlist.live
        return next((each.at(time) for each in variables if each.name == name), {})

    def scene(self, time: int) -> Scene | None:
        rules, node = self.rules, self.node_at(time)
        if not rules:
            return None
        path, (went, came) = self.tree.path(node), self.change_at(time)
        squares = self.tree.squares(node)
        clash = (
            None
            if self.method
            else next(filter(None, (rules.clash(self.tree, n) for n in path[::-1])), None)
        )
        scene = Scene(
            rules.board, rules.piece, came=came, went=went, clashes=[clash] if clash else None
        )
        numbers = {self.tree.mark[n][0]: self.tree.mark[n][1] for n in path}
        known = {square: number for square, number in numbers.items() if number is not None}
        if rules.is_tour:
            return replace(scene, path=squares, numbers=known or None)
        if self.method == "counters" and rules.piece:
            counters = attack_counters(rules.piece, rules.board, squares)
            tried = set(self.variable_at("board.tried", time))
            return replace(scene, pieces=squares, counters=counters, tried=tried)
        if self.method == "marks":
            return replace(scene, pieces=squares, marks=self.variable_at("board.marks", time))
        if known and not rules.piece:
            return replace(scene, numbers=known)
        return replace(scene, pieces=squares)

    def choice_before(self, time: int) -> int:
        """When the choice that led here was made."""
        tree, node = self.tree, self.node_at(time)
        while node and tree.times[tree.born[node]] >= time:
            node = tree.parent[node]
        return tree.times[tree.born[node]]

    def after_subtree(self, time: int) -> int:
        """When the newest choice is taken back."""
        died = self.tree.died[self.node_at(time)]
        return self.end if died == NEVER else self.tree.times[died]

    def next_solution(self, time: int) -> int | None:
        tree = self.tree
        index = bisect_right(self.solutions, tree.move_at(time), key=tree.born.__getitem__)
        return tree.times[tree.born[self.solutions[index]]] if index < len(self.solutions) else None
