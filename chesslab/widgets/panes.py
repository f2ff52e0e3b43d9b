"""The stepper's panes of text: the code, the variables, the call stack and what is printed."""

from collections.abc import Iterable
from html import escape
from math import ceil

from chesslab.drawing.variables import variable_lines
from chesslab.stepping.narration import returned
from chesslab.stepping.recording.moment import Moment
from chesslab.stepping.step import Step
from chesslab.widgets.listing import code_html, hang

CODE_ROWS, _VARIABLES_WIDTH = 13, 40  # lines, and characters
_PRINTED_ROWS = 100  # that can be scrolled back to


def panes_html(step: Step, before: int, width: int = _VARIABLES_WIDTH) -> str:
    """All the panes as one text, since each message to the browser costs milliseconds.

    What has been printed since the time `before` is lit. A value is cut to `width` characters.
    """
    moment, prints = step.moment, bool(step.search.recording.outcome.printed)
    variables = _rows(variable_lines(step, width))
    if handed_back := returned(step.search, step.time):
        variables += _rows([(handed_back, True)])
    stack = _rows((row, False) for row in moment.stack(6 if step.scene else 18))
    stack = "<b>Call stack, newest first</b>" + stack
    code = code_html(_code_that_fits(moment, 55 if prints else 79), step.line)
    return (
        _pane("code", code, CODE_ROWS)
        + (_pane("printed", _printed(step, before), CODE_ROWS) if prints else "")
        + _pane("variables", "<b>Variables</b>" + variables, 18)
        + _pane("stack" if step.scene else "tall-stack", stack, 12 if step.scene else 31)
    )


def _printed(step: Step, before: int) -> str:
    old = Step(step.search, before).printed
    first_new = old.count("\n") if old != step.printed else len(old)
    rows = [(text or " ", at >= first_new) for at, text in enumerate(step.printed.splitlines())]
    return f"<b>Printed</b><section><span>{_rows(rows[-_PRINTED_ROWS:])}</span></section>"


def _code_that_fits(moment: Moment, width: int) -> list[tuple[int, str]]:
    """A long line is folded, and leaves room for fewer others."""
    for most in range(CODE_ROWS, 0, -1):
        lines = moment.code(most)
        folds = (ceil(max(len(text) - width, 0) / (width + 5 - hang(text))) for _, text in lines)
        if len(lines) + sum(folds) <= CODE_ROWS:
            break
    return lines


def _rows(rows: Iterable[tuple[str, bool]]) -> str:
    return "".join(
        f'<div class="{"chesslab-changed" if is_new else ""}">{escape(text[:200])}</div>'
        for text, is_new in rows
    )


def _pane(name: str, html: str, rows: int) -> str:
    classes = f"chesslab-pane chesslab-{name} tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="height: {15 * rows + 2}px">{html}</div>'
