"""Find the variable that a search extends on its way down, and how to read it."""

from collections.abc import Iterator
from itertools import chain, islice
from math import prod

from chesslab.core.lazy import lazy
from chesslab.puzzles.as_is import SquaresAsIs, as_it_is
from chesslab.puzzles.decoders import TAKEN_COLUMNS, Move, Reading, entries_of, square_readings
from chesslab.puzzles.puzzle import Puzzle
from chesslab.recording.variable import Variable
from chesslab.tracing.descent import Descent, Growth
from chesslab.tracing.evident import Clues, board_of, evident, evident_sudoku, obedience, tidiness
from chesslab.tracing.tree import NEVER, Tree

_SAMPLE = 1_000  # moves that are enough to judge a reading by
_LEAST_MARK = 0.2  # It is added to each mark, so that one poor mark does not make the score 0.
# After a choice on a board, a call often begins. After a new entry in a list of answers, one ends.
_OFTEN_LEADS_DOWN = 0.3
# A search adds one choice at a time, where a buffer for printing is filled all at once.
_NEARLY_ALWAYS, _MOSTLY = 0.9, 0.5
# Some programs go back by one more call, so that half of their calls begin with fewer choices.
_ABOUT_LEVEL = -0.3
_MANY_RETREATS = 3  # Any list may grow and shrink once. That of a search does so again and again.


class Candidate:
    """One variable, read in one way. Moves before `since` only prepare it, and are left out."""

    def __init__(self, variable: Variable, reading: Reading, descent: Descent, since: int = 0):
        self.variable, self.reading, self.descent, self.since = variable, reading, descent, since
        self.sample = Tree(islice(self._moves(), _SAMPLE))
        self.is_sample_whole = len(self.sample.times) <= _SAMPLE
        self.puzzle, self.is_told = Puzzle(), False

    def of(self, puzzle: Puzzle, is_told: bool = False) -> "Candidate":
        self.puzzle, self.is_told = puzzle, is_told
        return self

    def _moves(self) -> Iterator[Move]:
        undos = self.descent.undo_times(self.variable) if self.reading.overwrites else ()
        end = len(self.descent.recording)
        log = self.descent.log_of(self.variable)
        moves = (m for m in self.reading.moves(log, undos) if self.since < m[0] < end)
        for first in moves:
            # Some programs fill a grid with junk and then clear it. The search begins after that.
            if len(first[2]) == prod(self.reading.shape or ()) > 1:
                junk = len(first[2])
                for move in moves:
                    if move[2]:
                        yield from chain([move], moves) if not junk else ()
                        return
                    junk -= len(move[1])
            else:
                yield first
                yield from moves

    def tree(self) -> Tree:
        return Tree(self._moves())

    @property
    def undoes_by_itself(self) -> bool:
        """Can it do without an undo? Each call may get a copy, or write its slot again."""
        return self.variable.is_copied or self.reading.overwrites

    @lazy
    def score(self) -> float:
        """How likely this is the board: 0 if the search does not extend it, and otherwise more."""
        tree, since = self.sample, max(self.since, self.variable.times[0])
        growth = self.descent.growth(tree, since, self.is_sample_whole)
        fit, tidy = obedience(tree, self.puzzle), tidiness(tree, self.reading, self.puzzle)
        is_search = self.descent.is_recursive and not self.puzzle.collects
        extends = self._grows_downwards(growth, fit) if is_search else self._grows_in_a_loop(growth)
        # A set of used columns shows less than a board does, so we take it only as a last resort.
        is_weak = self.reading.form == TAKEN_COLUMNS
        if len(tree) == 1 or not (extends and tidy) or self._begins_with_junk(since):
            return 0
        if is_weak and fit < 1:
            return 0
        variety = 1 - 1 / (len(set(tree.choice[1:])) + 1)
        marks = fit, tidy, growth.by_ones, growth.deepens, growth.shrinks, variety
        return prod(_LEAST_MARK + mark for mark in marks) / (1 + is_weak + (self._at_the_start > 1))

    def _begins_with_junk(self, since: int) -> bool:
        """Is padding being taken for choices? It is there at first, and breaks the rules."""
        start = self.sample.choices(self.sample.node_at(max([since, *self.descent.begins[:1]])))
        is_one_number = self.puzzle.is_ordered and len({what for _, what in start}) == 1
        is_padded = len(start) > 2 and not self.variable.is_copied
        return is_padded and bool(is_one_number or self.puzzle.first_conflict(start))

    @property
    def _at_the_start(self) -> int:
        """How many choices it holds when it is first seen."""
        return self.sample.depth[self.sample.node_at(self.variable.times[0])]

    def _grows_downwards(self, growth: Growth, fit: float) -> bool:
        """Does it grow as the recursion goes deeper? A list of answers grows otherwise."""
        puzzle = self.puzzle
        if len(self.sample) == 2 and self._at_the_start and puzzle.may_be_greedy:
            return True  # This is a tour on which the knight cannot make its first move.
        if puzzle.needs_undo:
            # A board that never shrinks can still be the board, if the undo has been forgotten.
            may_stay = puzzle.has_rules or self.reading.shape is not None
        else:
            may_stay = fit == 1
        is_extended = growth.shrinks or may_stay and growth.leads_down > _OFTEN_LEADS_DOWN
        is_stepwise = (
            growth.by_ones > _NEARLY_ALWAYS or not puzzle.one_at_a_time or self.variable.shares_rows
        )
        is_plain = puzzle.has_rules and fit == 1 and growth.shrinks and self.sample.height > 2
        return growth.deepens > (_ABOUT_LEVEL if is_plain else 0) and is_extended and is_stepwise

    def _grows_in_a_loop(self, growth: Growth) -> bool:
        """Does it grow and shrink as the board of a search without recursion would?"""
        puzzle, is_replaced = self.puzzle, self.variable.is_copied
        if puzzle.collects:  # A list of answers begins empty, and a table of moves does not.
            return not self.variable.changes[0]
        is_stepwise = (
            growth.by_ones > _MOSTLY or self.variable.shares_rows or self.is_told and is_replaced
        )
        keeps_retreating = len({*self.sample.died} - {NEVER}) > _MANY_RETREATS
        is_extended = puzzle.may_be_greedy or growth.shrinks and (self.is_told or keeps_retreating)
        return is_extended and is_stepwise and (self._at_the_start <= 1 or is_replaced)


def candidates(
    variables: list[Variable],
    descent: Descent,
    told: Puzzle | None,
    clues: Clues,
    is_given: bool,
    anywhere: bool,
) -> list[Candidate]:
    """The best reading of each variable, the likeliest first.

    `is_given` says that the user has named these variables as the board. With `anywhere`, those
    that each call makes for itself count too.
    """
    found = []
    for variable in variables:
        if not (variable.is_whole and entries_of(variable)):
            continue
        if not (is_given or anywhere or told and told.collects or descent.may_hold_state(variable)):
            continue
        if told:
            options = [
                Candidate(variable, each, descent).of(told, True)
                for each in told.readings(variable)
            ]
        else:
            options = [*_with_evident_rules(variable, descent, clues, is_given)]
        if not (told and told.has_squares) and (descent.is_recursive or is_given):
            options += _as_is(variable, descent)
        options = [each for each in options if is_given or each.score]
        found += [max(options, key=_rank)] if options else []
    return sorted(found, key=_rank, reverse=True)


def _rank(candidate: Candidate) -> tuple[bool, bool, float]:
    is_real = candidate.reading.form != "its values"
    return candidate.puzzle.has_rules, is_real, candidate.score


def _with_evident_rules(
    variable: Variable, descent: Descent, clues: Clues, is_given: bool
) -> Iterator[Candidate]:
    for reading in square_readings(variable, clues.side):
        option = Candidate(variable, reading, descent)
        board, is_known = board_of(variable, reading, clues)
        if len(option.sample) > 1 and (
            puzzle := evident(option.sample, reading, board, is_known, clues)
        ):
            yield option.of(puzzle)
        elif (is_given or clues.size) and reading.form != "a grid":
            yield option.of(SquaresAsIs(board))


def _as_is(variable: Variable, descent: Descent) -> Iterator[Candidate]:
    since = max([variable.times[0], *descent.begins[:1]])
    if not (found := as_it_is(variable, since)):
        return
    reading, puzzle = found
    option = Candidate(variable, reading, descent, 0 if isinstance(puzzle, SquaresAsIs) else since)
    yield option.of(evident_sudoku(option.sample, variable, since) or puzzle)
