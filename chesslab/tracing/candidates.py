"""Find the board among a program's variables, by what the values look like and how they change."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice
from typing import Any

from chesslab.core.board import MAX_SIDE, Board
from chesslab.core.errors import is_integer
from chesslab.core.lazy import lazy
from chesslab.core.pieces import BISHOP, KING, KNIGHT, QUEEN, ROOK, STANDARD, Piece, reaches
from chesslab.tracing.readings import (
    COLUMNS,
    SQUARE_NUMBERS,
    TAKEN_COLUMNS,
    Mark,
    Reading,
    readings,
)
from chesslab.tracing.rules import Rules
from chesslab.tracing.tree import Tree
from chesslab.tracing.variable import Variable

_SAMPLE = 1_500  # changes that are enough to judge a reading by


@dataclass(frozen=True)
class Clues:
    """What the call and its source say about the puzzle."""

    numbers: tuple[int, ...]  # the whole-number arguments
    has_arguments: bool
    size: Board | None
    piece: Piece | None  # given, or an argument
    mentioned: frozenset[Piece]  # named somewhere in the source

    @classmethod
    def of(
        cls, arguments: Sequence[Any], source: str, size: Board | None, piece: Piece | None
    ) -> "Clues":
        for each in arguments:
            piece = piece or (each if isinstance(each, Piece) else None)
            piece = piece or (STANDARD.get(each.lower()) if isinstance(each, str) else None)
            size = size or (each if isinstance(each, Board) else None)
        words = re.sub(r"([a-z])([A-Z])", r"\1 \2", source).lower()
        mentioned = {p for name, p in STANDARD.items() if re.search(f"(?<![a-z])n?{name}", words)}
        numbers = tuple(int(each) for each in arguments if is_integer(each))
        return cls(numbers, bool(arguments), size, piece, frozenset(mentioned))

    @property
    def side(self) -> int | None:
        return self.size.cols if self.size else next(iter(self.numbers), None)


class Candidate:
    """One variable, read in one way."""

    def __init__(self, variable: Variable, reading: Reading, clues: Clues, end: int) -> None:
        self.variable, self.reading, self.clues, self.end = variable, reading, clues, end
        self.sample = Tree(islice(self._changes(), _SAMPLE))

    def _changes(self) -> Iterator[tuple[int, list[Mark], list[Mark]]]:
        changes = (each for each in self.reading.changes(self.variable) if each[0] < self.end)
        first = next(changes, None)
        if first is None:
            return
        rows, cols = self.reading.shape or (0, 0)
        if len(first[2]) == rows * cols > 1:  # A full grid is waiting to be wiped.
            yield from dropwhile(lambda change: not change[2], changes)
        else:
            yield first
            yield from changes

    @lazy
    def tree(self) -> Tree:
        return self.sample if len(self.sample.times) <= _SAMPLE else Tree(self._changes())

    @property
    def needs_undo(self) -> bool:
        is_own_copy = self.variable.is_copied and self.variable.is_argument
        return not (is_own_copy or self.reading.overwrites)

    def rules(self, tree: Tree) -> Rules:
        board, guess = self._board(tree), self._guess
        others = list(self.clues.numbers)
        if board.rows in others:
            others.remove(board.rows)
        if guess.is_tour:
            goal = len(board.squares)
        elif tree.height in others or others and self.clues.piece:
            goal = tree.height if tree.height in others else others[0]
        elif self.reading.form == COLUMNS or guess.piece in (QUEEN, ROOK) and not self.clues.piece:
            goal = min(board.rows, board.cols)
        else:
            goal = tree.height
        return replace(guess, board=board, goal=goal if guess.piece else None)

    def _board(self, tree: Tree) -> Board:
        if self.clues.size:
            return self.clues.size
        squares = {square for square, _ in tree.mark[1:]} or {(0, 0)}
        reach = (max(row for row, _ in squares) + 1, max(col for _, col in squares) + 1)
        if not (shape := self.reading.shape):
            side = next((n for n in self.clues.numbers if n >= max(reach) - 2), max(reach))
            shape = reach if reach == self.clues.numbers[:2] else (side, side)
        return Board([min(max(side, 1), MAX_SIDE) for side in shape])

    def _fit(self, rules: Rules) -> float:
        """How many of the choices that the search built on keep these rules."""
        tree = self.sample
        nodes = [node for node in range(len(tree)) if tree.depth[node] > 1]
        nodes = [node for node in nodes if tree.is_built_on(node)][:300] or nodes[:300]
        return sum(not rules.clash(tree, node) for node in nodes) / len(nodes) if nodes else 1.0

    @lazy
    def _guess(self) -> Rules:
        board, clues, tree = self._board(self.sample), self.clues, self.sample
        named = {clues.piece} if clues.piece else clues.mentioned
        placing = Rules(board, next(iter(named)) if len(named) == 1 else self._likely_piece(board))
        touring = Rules(board, KNIGHT, is_tour=True)
        steps = [
            (tree.mark[tree.parent[n]][0], tree.mark[n][0])
            for n in range(len(tree))
            if tree.depth[n] > 1
        ]
        jumps = sum(reaches(KNIGHT, *step) for step in steps)
        is_long = tree.height > max(board.rows, board.cols)
        if self.reading.form != COLUMNS and (not named or KNIGHT in named):
            has_start = len(clues.numbers) > 2 or named == {KNIGHT} and not clues.piece
            if jumps > len(steps) / 3 and (is_long or named == {KNIGHT}) or not steps and has_start:
                return touring
        needed = 0.3 if placing.piece == QUEEN else 1  # Faulty queens are common, and welcome.
        return placing if named or self._fit(placing) >= needed else Rules(board, None)

    def _likely_piece(self, board: Board) -> Piece:
        """A queen, unless the pieces share lines as freely as another piece would."""
        tree, shared = self.sample, set()
        for node in range(1, min(len(tree), 300)):
            *others, (row, col) = tree.squares(node)
            for r, c in others:
                lines = {"-": r == row, "|": c == col, "/": r + c == row + col}
                shared |= {line for line in lines if lines[line]}
                shared |= {"\\"} if r - c == row - col else set()
        if shared == {"/", "\\"} and self.reading.form != COLUMNS:
            return ROOK
        if shared >= {"-", "|"}:
            return max((BISHOP, KING, KNIGHT), key=lambda piece: self._fit(Rules(board, piece)))
        return QUEEN

    @lazy
    def score(self) -> float:
        """A board keeps the rules, gains one piece at a time, and gets reasonably full."""
        tree, rules = self.sample, self._guess
        if len(tree) == 1:
            return 0.0
        gains = [tree.born[node] != tree.born[node - 1] for node in range(1, len(tree))]
        fullness = min(1, tree.height / min(rules.board.rows, rules.board.cols))
        inside = [square in rules.board for square, _ in tree.mark[1:]]
        fit = self._fit(rules) if rules.piece else 0.1
        marks = (fit, sum(gains) / len(gains), fullness, sum(inside) / len(inside))
        score = 1.0 if len(tree.times) > 2 else 0.5
        score *= 0.6 if self.reading.form == TAKEN_COLUMNS else 1  # only if nothing else will do
        for mark in marks:
            score *= 0.3 + 0.7 * mark
        return score

    @lazy
    def is_convincing(self) -> bool:
        """A list of small numbers may just as well be a subset or a permutation."""
        tree, rules, clues = self.sample, self._guess, self.clues
        if len(tree.times) == 2 and (
            len(tree) > 2 or len(self.variable.times) == 1 and rules.board.rows > 3
        ):
            return False  # a constant
        if self.reading.form == TAKEN_COLUMNS:
            return rules.piece == QUEEN and tree.height > 1 and not rules.judge(tree)[0]
        if self.reading.form not in (COLUMNS, SQUARE_NUMBERS) or rules.is_tour:
            return bool(rules.piece) or self.reading.shape is not None or self.score > 0.3
        side = rules.board.rows
        if side > 2 and len(tree) > 3 and all(col < 2 for (_, col), _ in tree.mark):
            return False  # flags, not columns
        if clues.piece or clues.mentioned:
            return True
        if not rules.piece or clues.has_arguments and side not in clues.numbers:
            return False
        nodes = [node for node in range(len(tree)) if tree.depth[node] > 1]
        shift = {n: tree.mark[n][0][1] - tree.mark[tree.parent[n]][0][1] for n in nodes}
        kept = {shift[node] for node in nodes if tree.is_built_on(node) or tree.height == 2}
        only_rises = min(shift.values(), default=0) >= 0
        return not rules.judge(tree)[0] or not (only_rises or kept >= {-1, 1})

    @lazy
    def boards(self) -> list[frozenset[Any]]:
        """The first different boards that it shows."""
        boards = (frozenset(self.sample.squares(node)) for node in self.sample.nodes[:400])
        return list(dict.fromkeys(boards))[:30]


def candidates(variables: list[Variable], clues: Clues, end: int) -> list[Candidate]:
    """The best reading of each variable, the likeliest board first."""
    found = []
    for variable in variables:
        options = [Candidate(variable, each, clues, end) for each in readings(variable, clues.side)]
        options = [each for each in options if each.score and not _is_ruled_out(each, options)]
        if options:
            found.append(max(options, key=lambda each: (each.is_convincing, each.score)))
    return sorted(
        found,
        key=lambda each: (
            each.is_convincing,
            each.score * (1.05 if each.variable.is_argument else 1),
        ),
        reverse=True,
    )


def _is_ruled_out(option: Candidate, options: list[Candidate]) -> bool:
    """Choose between the two readings of a column list whose old entries may be left standing.

    If the program never clears a row, its old entries are harmless leftovers, unless it keeps
    its new pieces clear of them: then it takes them for pieces, and has forgotten to undo.
    """
    twins = [each for each in options if each.reading.marks is option.reading.marks]
    if len(twins) < 2:
        return False
    literal = twins[0]
    changes = list(islice(literal.reading.changes(literal.variable), _SAMPLE))
    clears = any(went and not came for _, went, came in changes)
    meets_leftovers = any(
        literal.sample.born[n] == literal.sample.born[n - 1] for n in range(1, len(literal.sample))
    )
    avoids_them = meets_leftovers and not Rules(Board(1), QUEEN).judge(literal.sample)[0]
    return option.reading.overwrites == (clears or avoids_them)
