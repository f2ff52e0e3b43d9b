"""Find the variable that a search extends on its way down, and the form to read it in."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice
from math import prod
from operator import itemgetter
from typing import Any

from chesslab.core.lazy import lazy
from chesslab.puzzles.boards import OnSquares
from chesslab.puzzles.forms import MISFIT, Form, Numbered, read_as, require
from chesslab.puzzles.puzzle import (
    Puzzle,
    first_objection,
    is_only_rules,
    legal_orders,
    objection,
    offered,
    solves,
)
from chesslab.stepping.descent import Descent, Growth
from chesslab.stepping.recording.guard import is_inert
from chesslab.stepping.recording.variable import GONE, Variable
from chesslab.stepping.tree import Change, Entry, Tree

_SAMPLE, _FEW = 1_000, 20  # changes, and conflicts, that are enough to judge a candidate by
_LEAST_MARK = 0.2  # It is added to each mark, so that one poor mark does not make the score 0.
# After a choice on a board, a call often begins. After a new entry in a list of answers, one ends.
_OFTEN_LEADS_DOWN = 0.3
# A search adds one choice at a time, where a buffer for printing is filled all at once.
_NEARLY_ALWAYS, _MOSTLY = 0.9, 0.5
# Some programs go back by one more call, so that half of their calls begin with fewer choices.
_ABOUT_LEVEL = -0.3


class Candidate:
    """One variable, read in one form of one puzzle. An item that is `blank` is no choice."""

    def __init__(
        self, variable: Variable, puzzle: Puzzle, form: str, descent: Descent, blank: Any = GONE
    ) -> None:
        self.variable, self.puzzle, self.form, self.descent = variable, puzzle, form, descent
        self.blank, self._form = blank, puzzle.forms()[form]
        self.entries_of = cache(self._entries_of)
        self.has_rules = not isinstance(puzzle, Unruled)
        # Is a choice drawn at its index, and not at a place of its own?
        self.is_row = type(puzzle).spot is Puzzle.spot and variable.kind not in (set, frozenset)

    def _entries_of(self, key: Any, item: Any) -> list[Entry]:
        if item is GONE or item == self.blank:
            return []
        key, item = (None, key) if self.variable.kind is set else (key, item)  # A set has no slots.
        return [tuple(e) if isinstance(e, Numbered) else (key, e) for e in self._form(key, item)]

    @lazy
    def overwrites(self) -> bool:
        """Does a write give up the later slots? Many right programs never clear those.

        That is harmless, because each call looks only at the slots before its own.
        """
        variable = self.variable
        writes = [entry for change in variable.changes[1:_SAMPLE] for entry in change]
        written = (max(key, 1) for key, _ in writes if type(key) is int)  # One slot is no row.
        is_filled = len(variable.changes[0]) > max(written, default=0)
        has_slots = is_filled and not variable.is_copied or variable.kind is dict
        is_row = all(type(key) is int and not isinstance(item, tuple) for key, item in writes)
        if not (self.has_rules and has_slots and is_row):
            return False
        slots = [*dict.fromkeys(key for key, _ in writes)]
        swaps = len(writes) > len(variable.changes[1:_SAMPLE]) and not _filler(variable)
        is_in_order = swaps or slots == sorted(slots)  # A swap reaches ahead.
        return is_in_order and all(self.entries_of(*each) for each in writes)

    @property
    def undoes_by_itself(self) -> bool:
        """Can it do without an undo? Each call may get a copy, or write its slot again."""
        return self.variable.is_copied or self.overwrites

    @property
    def how_to_read(self) -> str:
        """A remark for an exercise, since a position may mean something else to the code."""
        is_by_position = bool(re.search(" per | for each ", self.form))
        return f" Read “{self.variable.name}” as {self.form}." * is_by_position

    def changes(self) -> Iterator[Change]:
        """The choices that come and go. All that only prepares the search is one change."""
        undos = self.descent.undo_times(self.variable) if self.overwrites else ()
        held: dict[Any, list[Entry]] = {}
        # A loop may take one whole board after another from a queue.
        is_queued = self.variable.is_copied and not self.descent.is_recursive
        is_in_order = self.is_row or is_queued and self.variable.kind is list
        log = groupby(self.descent.log_of(self.variable), itemgetter(0))
        for index, (time, group) in enumerate(log):
            items = {key: item for _, change in group for key, item in change}
            if time >= len(self.descent.recording):
                return
            if self.overwrites and items:
                if index == 0:
                    continue  # only the filling
                slot = min(items)
                item = GONE if time in undos else items[slot]
                items = {later: GONE for later in held if later > slot} | {slot: item}
            went, came = [], []
            for key, item in items.items():
                old, held[key] = held.get(key, []), self.entries_of(key, item)
                went += [entry for entry in old if entry not in held[key]]
                came += [entry for entry in held[key] if entry not in old]
            if is_in_order and went and came:  # What follows a new choice is chosen anew.
                later = [e for key in held if key > min(items) for e in held[key] if e not in came]
                went, came = went + later, came + later
            if went or came:
                yield time, went, came

    @lazy
    def sample(self) -> Tree:
        return Tree(islice(self.changes(), _SAMPLE))

    @lazy
    def obedience(self) -> float:
        """The share of choices that keep the rules, of those that the search went on from."""
        tree = self.sample
        kept = [
            not objection(self.puzzle, tuple(above), tree.choice[node])
            for node, above in tree.walk()
            if self.has_rules and (not tree.is_leaf(node) or tree.height == 1)
        ]
        return sum(kept) / len(kept) if kept else 1

    @lazy
    def solved(self) -> set[frozenset[Any]]:
        """The solutions that it holds in the sample."""
        tree, puzzle = self.sample, self.puzzle
        least = 1 if is_only_rules(puzzle) else max(1, tree.height)  # Its solutions may be short.
        paths = [tree.choices(n) for n in range(len(tree)) if tree.depth[n] >= least]
        whole = (path for path in paths[:200] if self.has_rules and solves(puzzle, path))
        return {frozenset(p) for p in whole if not first_objection(puzzle, p)}

    @lazy
    def answers_held(self) -> int:
        """How many of the first answers that are returned as squares have stood on this board."""
        result, tree = self.descent.recording.outcome.result, self.sample
        if not (self.has_rules and type(result) is list and is_inert(answers := result[:20])):
            return 0
        form = self.puzzle.forms().get("a list of squares")
        whole = [answers] if answers[1:] else []  # [[1, 0]] is more likely one answer of 2 x 2.
        given = (read_as(form, each) for each in (*whole, *answers) if form)
        wanted = {tuple(sorted(each)) for each in given if each}
        held = (tuple(sorted(tree.choices(node))) for node in tree.nodes if wanted)
        return len(wanted.intersection(held))

    @property
    def misses_the_start(self) -> bool:
        """A walk that begins elsewhere is more likely misread, unless it is given as the answer."""
        tree, puzzle = self.sample, self.puzzle
        is_answer = self.variable.held is self.descent.recording.outcome.result
        # A loop's list of what is still to do begins anew each time that it runs empty.
        may_be_misread = isinstance(puzzle, OnSquares) or not self.descent.is_recursive
        if is_answer or not (may_be_misread and self.has_rules and puzzle.is_ordered):
            return False
        # What a missing undo leaves behind comes first in the end, but nothing is added to it.
        firsts = {tree.path(node)[0] for node in range(1, len(tree)) if node not in tree.moved_up}
        is_astray = any(tree.choice[node] not in offered(puzzle, ()) for node in firsts)
        return is_astray and not self.answers_held

    @property
    def is_foreign(self) -> bool:
        """Any list fits a row of choices. But flags and whole answers are unlike its options."""
        tree, puzzle = self.sample, self.puzzle
        if not self.has_rules or isinstance(puzzle, OnSquares):
            return False
        options = ((n, each) for n, above in tree.walk() for each in offered(puzzle, tuple(above)))
        return not any(type(each) is type(tree.choice[node]) for node, each in options)

    @property
    def is_out_of_order(self) -> bool:
        """A path grows at its end, has no gaps, and breaks no rule by its order alone."""
        tree, puzzle = self.sample, self.puzzle
        inserts = self.descent.is_recursive and tree.grows_in_front
        made = ((tuple(above), tree.choice[node]) for node, above in tree.walk())
        faults = ((*path, choice) for path, choice in made if objection(puzzle, path, choice))
        is_free = is_only_rules(puzzle) and not puzzle.is_ordered
        is_reordered = is_free and any(legal_orders(puzzle, each) for each in islice(faults, _FEW))
        return inserts or self.is_row and bool(tree.jumbled or is_reordered)

    @lazy
    def score(self) -> float:
        """How likely this is the board: 0 if the search does not extend it, and otherwise more."""
        tree, since = self.sample, max(self.variable.times[0], self.descent.start)
        at_first = tree.choices(tree.node_at(since))
        if len(tree) == 1 or len(at_first) > 2 and not self.variable.is_copied:
            return 0  # Padding, or a table of moves, is being taken for choices.
        growth = self.descent.growth(tree, since, is_whole=len(tree.times) <= _SAMPLE)
        is_start = len(tree) == 2 and at_first and self.puzzle.is_ordered  # as a tour of 1 x 1 is
        is_idle = tree.times[-1] <= since  # as the items that are handed in
        if not (self.obedience and (is_start or not is_idle and self._grows(growth))):
            return 0
        if self.misses_the_start or self.is_foreign or self.is_out_of_order:
            return 0
        variety = 1 - 1 / (len(set(tree.choice[1:])) + 1)
        marks = self.obedience, growth.by_ones, growth.deepens, growth.shrinks, variety
        doubts = (len(at_first) > 1) + (not self.solved) + ("square numbers" in self.form)
        return prod(_LEAST_MARK + max(0, mark) for mark in marks) / (1 + doubts)

    def _grows(self, growth: Growth) -> bool:
        """Does it grow as the search goes on? A list of answers grows otherwise."""
        by_ones = 1 if self.variable.shares_rows else growth.by_ones
        if not self.descent.is_recursive:
            is_table = self.overwrites and self.obedience < 1  # as one of counts is
            return not is_table and (by_ones > _MOSTLY or self.variable.is_copied)
        # With no rules to go by, a counter or a peg that is written over must not pass for one.
        if not (self.has_rules or growth.builds_on or self.variable.shares_rows):
            return False
        # A board that never shrinks can still be the board, if the undo has been forgotten.
        may_stay = self.has_rules or self.form == "a grid"
        is_extended = growth.shrinks or may_stay and growth.leads_down > _OFTEN_LEADS_DOWN
        is_plain = self.has_rules and self.obedience == 1 and growth.shrinks
        is_stepwise = by_ones > _NEARLY_ALWAYS or is_plain and self.form == "a grid"
        level = _ABOUT_LEVEL if is_plain and self.sample.height > 2 else 0
        return growth.deepens > level and is_extended and is_stepwise


class Unruled(Puzzle):
    """Stands in where the rules are not known. It has a picture, but nothing is judged by it."""


def candidates(variable: Variable, puzzle: Puzzle, descent: Descent) -> Iterator[Candidate]:
    """One for each form that fits all that the variable ever holds."""
    items = {item for _, item in variable.entries}
    # A row that begins as [0, 0, 0] may mean 0 for a choice, or for none.
    fillers = [each for each in _filler(variable) if type(each) in (int, str)]
    # Small numbers fit many forms. Flags are no columns or items, and diagonals no square numbers.
    are_flags = items == {0, 1} and len(variable.changes[0]) > 2
    for name, form in puzzle.forms().items():
        if _fits(form, variable) and not (are_flags and re.search(" per |items|text", name)):
            for blank in (GONE, *fillers):
                each = Candidate(variable, puzzle, name, descent, blank)
                if "square numbers" not in name or _are_no_columns(each):
                    yield each
                if not any(each.entries_of(*entry) for entry in variable.changes[0]):
                    break  # This form takes the filler for no choice anyway.


def _filler(variable: Variable) -> set[Any]:
    """The one item that fills it at first, if there is one."""
    first = {item for _, item in variable.changes[0]}
    return first if len(variable.changes[0]) > len(first) == 1 else set()


def _are_no_columns(numbers: Candidate) -> bool:
    """As the numbers of squares, they must make its answers, or keep the rules in several rows."""
    has_rows = any(row for row, _ in numbers.sample.choice[1:])
    return numbers.obedience == 1 and has_rows or numbers.answers_held > 0


def _fits(form: Form, variable: Variable) -> bool:
    """A number that is added and taken off again is a choice, so 0 is then no blank."""
    taken_back = {key for change in variable.distinct for key, item in change if item is GONE}
    try:
        for key, item in variable.entries:
            choices = (*(form(None, key) if variable.kind is set else form(key, item)),)
            hash(choices)
            require(choices or key not in taken_back or type(item) is not int or item < 0)
    except MISFIT:
        return False
    return True
