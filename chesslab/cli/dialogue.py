"""With no arguments the command asks: size, piece and action, one line each."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from chesslab.cli.output import Exit, list_as_text, remark
from chesslab.core.board import as_board
from chesslab.core.errors import InputError, one_of, whole_number
from chesslab.core.pieces import as_piece
from chesslab.solve.placing import max_pieces, placements

Answer = TypeVar("Answer")


def converse() -> Exit:
    board = _ask("Size of the board (1 to 128, or such as 3x4)", as_board)
    piece = _ask("Piece (king, queen, rook, bishop or knight)", as_piece)
    action = _ask(
        "Action (max or placing)", lambda word: one_of(word, "action", ("max", "placing"))
    )
    if action == "max":
        k = max_pieces(piece, board)
        print(k, flush=True)
        if not _ask(f"List every placement of {k} (yes or no)", _is_yes):
            return Exit.FOUND
    else:
        k = _ask("How many pieces, k", lambda word: whole_number(word, "k", 0))
    return Exit.FOUND if list_as_text(placements(piece, board, k), "stars") else Exit.NONE


def _ask(question: str, read: Callable[[Any], Answer]) -> Answer:
    while True:
        print(f"{question}: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding or "utf-8", "replace")
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            remark("")
        try:
            return read(line.lstrip("\ufeff").strip())
        except InputError as error:
            remark(str(error))


def _is_yes(word: str) -> bool:
    whole = {"y": "yes", "n": "no"}.get(word.lower(), word)
    return one_of(whole, "answer", ("yes", "no")) == "yes"
