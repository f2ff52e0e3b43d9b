"""The commands and their options."""

import json
import sys
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from chesslab.cli import output
from chesslab.cli.dialogue import converse
from chesslab.cli.lab import copy_lessons, open_lab
from chesslab.cli.output import Exit, answer, board_json, remark, say, wants_json
from chesslab.cli.verify import verdict
from chesslab.core.board import Board
from chesslab.core.errors import GaveUp, InputError, one_of, whole_number
from chesslab.core.files import decoded
from chesslab.core.limits import TIME_LIMIT, as_seconds
from chesslab.core.pieces import as_piece
from chesslab.core.results import STYLES
from chesslab.solvers.placements import find_placement, max_pieces, placements
from chesslab.solvers.tours import knights_tour, read_tour_grid

Command = TypeVar("Command", bound=Callable[..., Any])
_ANY_WORDS = {"ignore_unknown_options": True}  # so that a size of -1 is explained as a size
_LARGEST_FILE = 50_000_000  # bytes


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Turn each outcome into its exit code. Only a fault of ours is worth a traceback."""
        try:
            if sys.stdout is None:
                raise InputError("The output is closed, so there is nowhere to write the answer.")
            code = super().invoke(ctx)
        except BrokenPipeError:  # It is stderr that is closed, so no one can be told.
            code = Exit.FAILED
        except (InputError, OSError) as error:
            if ctx.meta.get("json") and ctx.invoked_subcommand == "check":
                say(json.dumps({"status": "bad-input", "ok": False, "message": str(error)}))
            remark(f"Error: {error}")
            code = Exit.BAD_INPUT
        except GaveUp as error:
            if ctx.meta.get("json"):
                say(json.dumps(output.gave_up_json(error)))
            remark(str(error))
            code = Exit.GAVE_UP
        except EOFError:
            remark("\nThe input ended before an answer came.")
            code = Exit.BAD_INPUT
        except KeyboardInterrupt:
            remark("")
            code = Exit.INTERRUPTED
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception:  # Python's own exit code would be 1, which means "there is none".
            traceback.print_exc()
            code = Exit.FAILED
        ctx.exit(int(code))


def _seconds(_ctx: click.Context, _option: click.Parameter, text: str) -> float:
    try:
        seconds: Any = None if text.strip().lower() == "none" else float(text)
    except ValueError:
        seconds = text
    return as_seconds(seconds)


def _note(ctx: click.Context, option: click.Parameter, value: Any) -> None:
    """Keep an option in the context, where its users find it, and out of the command's way."""
    ctx.meta[option.name or ""] = value


_noted_option = partial(click.option, callback=_note, expose_value=False, is_eager=True)
_json = _noted_option("--json", is_flag=True, help="Print JSON.")
_save = click.option(
    "--save",
    metavar="FILE",
    callback=lambda _, __, name: output.picture_path(name),
    help="Draw it to a PNG, SVG or PDF file.",
)


def _search_options(command: Command) -> Command:
    limit = click.option(
        "--time-limit",
        default=f"{TIME_LIMIT:g}",
        callback=_seconds,
        metavar="SECONDS",
        help="Seconds, or none.",
        show_default=True,
    )
    blocked = _noted_option(
        "--blocked", multiple=True, metavar="SQUARE", help="Block a square. Can be repeated."
    )
    board = click.argument(
        "board",
        metavar="SIZE",
        callback=lambda ctx, _, size: Board(size, blocked=ctx.meta["blocked"]),
    )
    return board(blocked(_json(limit(_save(command)))))


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="chesslab-kit")
@click.pass_context
def main(ctx: click.Context) -> Exit | None:
    """Backtracking on a chessboard. With no command, it asks what you want.

    Exit codes: 0 found, 1 there is none, 2 bad input, 3 gave up, 4 failed.
    """
    return None if ctx.invoked_subcommand else converse()


@main.command("max", context_settings=_ANY_WORDS)
@click.argument("piece")
@click.option("--method", default="auto", help="auto, formula or search.")
@_search_options
def maximum(piece: str, board: Board, method: str, time_limit: float, save: Path | None) -> Exit:
    """How many of a PIECE fit on a board of this SIZE, such as 8 or 3x4."""
    most = max_pieces(piece, board, method=method, time_limit=time_limit)
    facts = {"status": "found", "piece": as_piece(piece).name, "board": board_json(board)}
    answer(facts | {"max": most}, most)
    if save:
        output.save(find_placement(piece, board, most, time_limit=time_limit), save)
    return Exit.FOUND


@main.command(context_settings=_ANY_WORDS)
@click.argument("piece")
@click.option("-k", help="How many pieces, or max. The shorter side unless given.")
@click.option("--count", is_flag=True, help="Print just their number.")
@click.option("--limit", metavar="N", help="List no more than this many.")
@click.option("--style", default="stars", help="stars, binary or letters.")
@click.option("--method", default="auto", help="auto, counters or marks.")
@click.option(
    "--fixed",
    multiple=True,
    metavar="SQUARE",
    help="A square that must hold a piece. Can be repeated.",
)
@_search_options
def place(
    piece: str,
    board: Board,
    k: str | None,
    count: bool,
    limit: str | None,
    style: str,
    method: str,
    fixed: list[str],
    time_limit: float,
    save: Path | None,
) -> Exit:
    """List the placements of a PIECE on a board of this SIZE, in row order."""
    style = one_of(style, "style", STYLES)
    most = None if limit is None else whole_number(limit, "The limit", 1)
    found = placements(piece, board, k, fixed=fixed, method=method, time_limit=time_limit)
    facts = {"piece": found.piece.name, "board": board_json(board), "k": found.k}
    if count:
        total = found.total
        answer(facts | {"status": "found" if total else "none", "count": total}, total)
    elif wants_json():
        total = output.list_as_json(facts, found, most)
    else:
        total = output.list_as_text(found, style, most)
    output.save(found[0] if save and most == 1 and total else found, save)
    return Exit.FOUND if total else Exit.NONE


@main.command(context_settings=_ANY_WORDS)
@click.option("--start", metavar="SQUARE", help="Such as 0,0 or a1. The top left unless given.")
@click.option("--method", help="auto (the default), plain, pruned or warnsdorff.")
@click.option("--closed", is_flag=True, help="End one move from the start.")
@click.option("--live", is_flag=True, help="Animate the plain search.")
@_search_options
def tour(
    board: Board,
    start: str | None,
    method: str | None,
    closed: bool,
    live: bool,
    time_limit: float,
    save: Path | None,
) -> Exit:
    """Find a knight's tour on a board of this SIZE."""
    if live:
        from chesslab.cli.live import live_tour  # A plain answer must not wait for rich.

        one_of(method or "plain", "method for --live", ["plain"])
        found = live_tour(read_tour_grid(board, start, closed), time_limit)
    else:
        found = knights_tour(board, start, method or "auto", closed=closed, time_limit=time_limit)
    names = ("start", "found", "closed", "path", "calls", "visits", "reason")
    facts = {"status": "found" if found else "none", "board": board_json(board)}
    answer(facts | {name: getattr(found, name) for name in names}, found.text())
    if not found:
        wanted = "closed tour" if closed else f"tour from {found.start}"
        remark(f"There is no {wanted}. {found.reason}")
    output.save(found, save)
    return Exit.FOUND if found else Exit.NONE


@main.command()
@click.argument("file", type=click.Path(allow_dash=True))
@click.option("--piece", help="What * and 1 stand for, if not queens or what a title says.")
@_json
@_save
def verify(file: str, piece: str | None, save: Path | None) -> Exit:
    """Is the diagram in FILE a valid placement or tour? Use - to read from stdin."""
    if file == "-" and sys.stdin is None:
        raise EOFError
    with click.open_file(file, "rb") as stream:
        content = stream.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise InputError(f"The file is larger than {_LARGEST_FILE:,} bytes.")
    is_valid, sentence, thing = verdict(decoded(content)[0], piece)
    answer({"valid": is_valid, "message": sentence}, sentence)
    if thing is not None:
        output.save(thing, save)
    return Exit.FOUND if is_valid else Exit.NONE


@main.command()
@click.argument("file")
@click.argument("task")
@_json
@click.option("--time-limit", type=float, metavar="SECONDS", help="For each case.")
@click.option(
    "--save",
    metavar="FILE",
    callback=lambda _, __, name: output.picture_path(name, (".html", ".gif")),
    help="Write the steps of the failing case to an HTML player or a GIF.",
)
@click.option("--call", metavar="CODE", help="The call that gives the answer: 'solve({n})'.")
@click.option("--stdin", metavar="TEXT", help="What to type in, such as '{n}\\n1'.")
@click.option("--args", metavar="TEXT", help="Its command line, such as '{n}'.")
@click.option("--set", metavar="NAME", help="The variable that holds the case, such as N.")
def check(file: str, task: str, time_limit: float | None, save: Path | None, **how: Any) -> Exit:
    """Is the Python program in FILE right for the TASK, such as n-queens, any-queens or tour?

    It runs the program, with your rights. Exit codes: 0 right, 1 wrong, 2 bad input, 3 unjudged.
    """
    from chesslab.cli.checking import check_file  # A plain answer must not wait for the recorder.

    return check_file(file, task, wants_json(), time_limit, save, how)


@main.command()
@click.argument("folder", default=".", metavar="[DIR]", type=click.Path(path_type=Path))
@_json
def progress(folder: Path) -> Exit:
    """Which exercises of the lessons in DIR pass? It runs the saved answers, with your rights."""
    from chesslab.assessment.progress import progress_in  # It needs the recorder too.

    found = progress_in(folder)
    answer(vars(found), found)
    return Exit.FOUND


@main.command(context_settings=_ANY_WORDS)
@click.argument("words", nargs=-1, metavar="[DIR] [JUPYTERLAB OPTIONS]")
@click.option("--copy-only", is_flag=True, help="Do not open JupyterLab.")
def lab(words: tuple[str, ...], copy_only: bool) -> int:
    """Copy the lessons to DIR (my-lessons unless given), and open JupyterLab there."""
    has_folder = bool(words) and not words[0].startswith("-")
    folder = Path(words[0] if has_folder else "my-lessons").expanduser()
    copy_lessons(folder)
    return Exit.FOUND if copy_only else open_lab(folder, words[has_folder:])
