"""The puzzle that a recorded search seems to solve, and which of its nodes break the rules."""

from dataclasses import dataclass

from chesslab.core.board import Board, Square
from chesslab.core.diagrams import describe_attack, describe_jump, illegal_jump
from chesslab.core.pieces import KNIGHT, Piece, reaches
from chesslab.tracing.tree import Tree


@dataclass(frozen=True)
class Rules:
    board: Board
    piece: Piece | None  # None for a board that is not about chess
    is_tour: bool = False
    goal: int | None = None  # how many squares a solution fills
    closed: bool = False

    def clash(self, tree: Tree, node: int) -> tuple[Square, Square] | None:
        """The attack, or the step that is no knight's move, that this node brings."""
        (square, number), above = tree.mark[node], tree.parent[node]
        if self.is_tour and above:
            before, its_number = tree.mark[above]
            follows = number is None or its_number is None or number == its_number + 1
            return (before, square) if follows and not reaches(KNIGHT, before, square) else None
        while above and self.piece:
            if reaches(self.piece, tree.mark[above][0], square):
                return tree.mark[above][0], square
            above = tree.parent[above]
        return None

    def describe(self, clash: tuple[Square, Square]) -> str:
        assert self.piece
        return describe_jump(clash) if self.is_tour else describe_attack(self.piece, clash)

    def judge(self, tree: Tree) -> tuple[list[int], list[int]]:
        """The nodes that bring a clash, and the nodes that are solutions."""
        if self.goal == 0 and len(tree) == 1:
            return [], [0]  # The empty board is the one placement of no pieces.
        clashes, solutions, spoilt = [], [], bytearray(len(tree))
        for node in range(1, len(tree)):
            spoilt[node] = spoilt[tree.parent[node]]
            if not spoilt[node] and self.clash(tree, node):
                clashes.append(node)
                spoilt[node] = True
            if tree.depth[node] == self.goal and not spoilt[node]:
                squares = tree.squares(node)
                is_closed = not self.closed or reaches(KNIGHT, squares[0], squares[-1])
                is_path = not (self.is_tour and illegal_jump(squares))
                if is_path and is_closed and len(set(squares)) == self.goal:
                    solutions.append(node)
        return clashes, solutions
