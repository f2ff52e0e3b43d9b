"""Source code as a page shows it: the kit's real source, or a learner's."""

import inspect
import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, String, is_token_subtype

from chesslab.core.errors import one_of
from chesslab.core.pieces import attacked_from
from chesslab.solvers.fast import estimate, memo, plain_tour, pruned, warnsdorff
from chesslab.solvers.taught import counters, formulas, marks, tour

_SOURCES: dict[str, Callable[..., Any]] = {
    "attacks": attacked_from,
    "put": counters.CounterBoard.put,
    "lift": counters.CounterBoard.lift,
    "counters": counters.place,
    "look": marks.MarkBoard.is_safe,
    "marks": marks.place,
    "deepest": counters.deepest,
    "formulas": formulas.most_pieces,
    "tour": tour.visit,
    "explicit-stack": plain_tour.walk,
    "cuts": pruned.is_hopeless,
    "warnsdorff": warnsdorff.Path.follow_rule,
    "memo": memo.Memo.tally,
    "probe": estimate.probe,
}
# JupyterLab's own colours, so that the code follows the theme.
_COLOURS = {
    Keyword: "keyword-color, #006400",
    String: "string-color, #a31515",
    Comment: "comment-color, #406060",
    Number: "number-color, #006400",
}


class Source(str):
    """Text that a notebook shows as code."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return f'<pre style="word-break: normal">{highlighted(str(self))}</pre>'


def source(name: str) -> Source:
    """The real source of one of the kit's searches, by a name such as "counters" or "tour"."""
    function = _SOURCES[one_of(name, "piece of source", _SOURCES)]
    return Source(textwrap.dedent(inspect.getsource(function)).rstrip())


@lru_cache(maxsize=1024)
def highlighted(code: str) -> str:
    parts = []
    for _, kind, text in PythonLexer().get_tokens_unprocessed(code):
        colour = next(
            (colour for group, colour in _COLOURS.items() if is_token_subtype(kind, group)), None
        )
        style = f' style="color: var(--jp-mirror-editor-{colour})"'
        parts.append(f"<span{style}>{escape(text)}</span>" if colour else escape(text))
    return "".join(parts)


def hang(line: str) -> int:
    """The column at which a folded line goes on: past its number, and deeper than its indent."""
    return min(len(line) - len(line.lstrip()), 24) + 9


def code_html(lines: Sequence[tuple[int, str]], lit: int) -> str:
    return "".join(
        f'<div class="{"chesslab-lit" if number == lit else ""}" style="--hang: {hang(text)}ch">'
        f"{'▸' if number == lit else ' '}{number:3} {highlighted(text[:300])}</div>"
        for number, text in lines
    )
