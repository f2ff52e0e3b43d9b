"""The learner is the computer: the moves to make, and why another one is wrong."""

from typing import Any

from chesslab.assessment.moves import Turn, turns_of
from chesslab.core.scene import Scene
from chesslab.puzzles.puzzle import objection, offered
from chesslab.stepping.narration import which_solution
from chesslab.stepping.refusals import site_of
from chesslab.stepping.search import Search
from chesslab.stepping.step import Step


class Exercise:
    def __init__(self, search: Search, turns: list[Turn], start: int, node: int = 0) -> None:
        self.search, self.turns, self.step, self.node = search, turns, Step(search, start), node
        self.done = 0
        self.missed: set[int] = set()  # the moves that were not right the first time

    @property
    def is_over(self) -> bool:
        return self.done == len(self.turns)

    @property
    def scene(self) -> Scene | None:
        return self.step.scene

    def answer(self, is_forward: bool, said: Any = None) -> str:
        """Make the move if it is the right one. Otherwise say why it is not."""
        if reason := self._objection(self.turns[self.done], is_forward, said):
            self.missed.add(self.done)
            return f"Not yet. {reason} Try again."
        return f"Right. {self._advance()}"

    def show(self) -> str:
        self.missed.add(self.done)
        return self._advance()

    def _advance(self) -> str:
        turn = self.turns[self.done]
        self.done, self.node, self.step = self.done + 1, turn.after, Step(self.search, turn.time)
        right = f"{self.done - len(self.missed)} of {self.done} moves were right the first time."
        return self._sentence(turn) + f" That is the end: {right}" * self.is_over

    def _objection(self, turn: Turn, is_forward: bool, said: Any) -> str | None:
        raise NotImplementedError

    def _sentence(self, turn: Turn) -> str:
        raise NotImplementedError


class Choosing(Exercise):
    """For a puzzle: make the next choice, or take the newest one back."""

    def __init__(self, search: Search) -> None:
        turns, recording = turns_of(search), search.recording
        super().__init__(search, turns, recording.began[site_of(recording, turns[0].time).call])
        assert search.rules
        self.rules = search.rules

    @property
    def scene(self) -> Scene | None:
        path = self.search.tree.choices(self.node)
        is_in_step = path == self.search.path_at(self.step.time)
        return self.step.scene if is_in_step else self.rules.picture(path)

    @property
    def options(self) -> list[Any]:
        """What the rules offer. A program may fill the places in an order of its own."""
        tree = self.search.tree
        usual = offered(self.rules, path := tree.choices(self.node))
        if all(tree.choice[child] in usual for child in tree.children(self.node)):
            return usual
        taken = {self.rules.spot(choice, at) for at, choice in enumerate(path)}
        every = sorted({*usual, *tree.choice[1:]}, key=repr)
        return [each for each in every if self.rules.spot(each, len(path)) not in taken]

    def _objection(self, turn: Turn, is_forward: bool, said: Any) -> str | None:
        tree = self.search.tree
        if not is_forward:
            return "The code makes another choice before it goes back." if turn.is_forward else None
        if turn.is_forward and said == tree.choice[turn.node]:
            return None
        name = self.rules.name_of(said)
        for child in (each for each in tree.children(self.node) if tree.choice[each] == said):
            if turn.is_forward and child > turn.node:
                return f"The code does come to {name}, but it makes another choice first."
            return f"From here, {name} has been chosen already, and taken back."
        is_over = self.node in self.search.numbers and tree.is_leaf(self.node)
        if is_over and said not in offered(self.rules, tree.choices(self.node)):
            return f"This is a {self.search.solution_name}, and nothing is added to it."
        if conflict := objection(self.rules, tree.choices(self.node), said):
            return conflict.sentence
        return f"The rules allow {name}, but the code does not choose it here."

    def _sentence(self, turn: Turn) -> str:
        choice = self.search.tree.choice[turn.node]
        if not turn.is_forward:
            return f"Now {self.rules.name_of(choice)} is taken back."
        made = f"{self.rules.sentence_for(choice)}."
        return " ".join([made, *which_solution(self.search, turn.node)])
