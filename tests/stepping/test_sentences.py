"""What the stepper says at the steps of some small runs."""

import sys

import chesslab as cl
from chesslab.stepping.step import Step
from tests.programs.right import queens_growing_list


def sentences(run):
    return [step.sentence for step in run]


def test_an_undo_says_why_it_is_due():
    said = sentences(cl.trace(queens_growing_list, 4, task="n-queens"))
    assert said[3] == "Nothing was added after it, so (1, 2) is taken back."
    assert said[7] == "The search below it is over, so (1, 3) is taken back."
    assert said[12].endswith("That is solution 1.")
    assert said[13] == "The solution is complete, so (3, 2) is taken back."


def test_a_choice_that_breaks_a_rule_is_told_with_that_rule():
    def rooks(n, cols=()):
        for col in range(n) if len(cols) < n else ():
            if col not in cols:
                rooks(n, (*cols, col))

    said = sentences(cl.trace(rooks, 4, board="cols", task="n-queens"))
    assert said[2].endswith("The queens at (0, 0) and (1, 1) attack each other.")


def test_a_call_that_raises_is_not_said_to_return():
    def share(n):
        return 1 // n + share(n - 1)

    def safely(n):
        try:
            return share(n)
        except ZeroDivisionError:
            return -1

    assert "An exception ends share(n=0)." in sentences(cl.trace(safely, 1))


def test_a_generator_is_not_said_to_return():
    def down(n):
        if n:
            yield from down(n - 1)

    assert cl.trace(down, 1)[-1].sentence.startswith("down(n=0) hands back to its caller.")


def test_the_last_step_says_how_the_run_ends():
    def down(n, last):
        return down(n - 1, last) if n else last()

    searches = (cl.trace(down, 1, last).search for last in (sys.exit, None))
    exits, crashes = (Step(each, each.end).sentence for each in searches)
    assert exits.endswith("It calls exit(), and that is the end.")
    assert crashes.startswith("The function crashes here. TypeError")
