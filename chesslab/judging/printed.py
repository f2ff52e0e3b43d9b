"""Judge what a program prints, by the same judges as what a function returns.

Each task reads its own answers from a `Printout`. What they have in common is here.
"""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chesslab.judging.diagnosis import Diagnosis
from chesslab.judging.forms import plain
from chesslab.reading.printout import Form, Printout

Judge = Callable[[Any], Diagnosis | None]
BOARD_FORMS = "Print each answer as a grid, as a list of (row, col) pairs, or as a list of columns."
_MOST_JUDGED = 50  # of the answers of a program that need give only one


def judge_one(printout: Printout, forms: list[Form], judge: Judge, hint: str) -> Diagnosis | None:
    """Judge a print where one answer is enough. Every whole one that it shows must be right."""
    if whole := [answer for form in forms for answer in form.whole]:
        sample = whole[:_MOST_JUDGED] + whole[_MOST_JUDGED:][-1:]
        return next(filter(None, map(judge, sample)), contradiction(printout))
    if forms and not (printout.says_none or printout.ends_on_an_empty_board):
        return judge(forms[0].unfinished[-1])
    return without_answers(printout, judge, hint)


def without_answers(printout: Printout, judge: Judge, hint: str) -> Diagnosis | None:
    """Judge a print that shows no answer. That is right only if there is none."""
    if not (diagnosis := judge([])):
        sentence = f"It prints {printout.quoted}, but there is no solution."
        is_claimed = printout.says_found or printout.says_only_yes
        return Diagnosis("wrong-answer", sentence) if is_claimed else None
    if not printout.says_none:
        return replace(
            unread(printout, hint), scene=diagnosis.scene, is_bare_yes=printout.says_only_yes
        )
    sentence = diagnosis.sentence.replace("gives []", "says that there is none")
    return replace(diagnosis, sentence=sentence)


def judge_last_line(printout: Printout, judge: Judge) -> Diagnosis | None:
    with suppress(ValueError, SyntaxError, MemoryError, RecursionError):
        return judge(plain(ast.literal_eval(printout.last_line)))
    return unread(printout, "Print the answer on the last line, as Python would write it.")


def judge_count(printout: Printout, n: int, boards: list[Form], judge: Judge) -> Diagnosis | None:
    """Judge a printed total, or else count the boards. `n` is the size, which is no total."""
    if totals := printout.totals(n):
        return judge(totals[-1])
    if boards:
        return judge(len(boards[0].whole))
    if printout.says_none:
        return judge(0)
    if len({*(numbers := printout.numbers(n))}) == 1:
        return judge(numbers[0])
    return unread(printout, 'Print the number on a line of its own, or after "Total:".')


def judge_total(totals: list[int], right: int) -> Diagnosis | None:
    if not totals or right in totals:
        return None
    sentence = f"It prints a total of {totals[-1]:,}, but the answer is {right:,}."
    return Diagnosis("wrong-number", sentence)


def contradiction(printout: Printout) -> Diagnosis | None:
    sentence = "It prints a right answer, and then says that there is none."
    hint = "Is a return or an else missing before that last print?"
    return Diagnosis("wrong-answer", sentence, hint=hint) if printout.ends_by_saying_none else None


def unread(printout: Printout, hint: str) -> Diagnosis:
    if not printout.text.strip():
        hint = "Print the answer once it is found."
        return Diagnosis("no-result", "It prints nothing.", hint=hint)
    sentence = f"No answer can be read from what it prints: {printout.quoted}."
    return Diagnosis("unreadable", sentence, hint=hint)
