"""Questions that an instructor adds, on puzzles of their own."""

import inspect
import runpy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import chesslab as cl
from chesslab.assignments import session
from tests.assignments.test_assignments import opened
from tests.brute import ROOT
from tests.programs.build import build
from tests.programs.own_puzzles import Dice

SET_UP = f"""\
import chesslab as cl
{inspect.getsource(Dice)}
cl.begin_assignment({{"rolls": "lesson 2"}}, Dice=Dice)
"""
ANSWER = """\
def rolls(dice, total):
    ### BEGIN SOLUTION
    return sum(rolls(dice - 1, total - face) for face in range(1, 7)) if dice else int(total == 0)
    ### END SOLUTION
"""
CHECK = """\
%%question rolls
visible([(1, 3), (2, 7), (3, 7)], puzzle=Dice, wants="count", recursive=True)
key("")
### BEGIN HIDDEN TESTS
@slip("five faces", "A range stops one short.")
def five(dice, total):
    return sum(five(dice - 1, total - face) for face in range(1, 6)) if dice else int(total == 0)
hidden("three dice", 2, lambda rng: (3, rng.randint(4, 17)))
### END HIDDEN TESTS
"""


def assignment(check=CHECK):
    def code(source, grade_id, **more):
        return new_code_cell(source, metadata={"nbgrader": {"grade_id": grade_id, **more}})

    prose = map(new_markdown_cell, ["`rolls` must use recursion.", "Think of the first die."])
    answer = code(ANSWER, "rolls-answer", solution=True)
    cells = [code(SET_UP, "setup"), *prose, answer, code(check, "rolls", grade=True, points=2)]
    return new_notebook(cells=cells)


def faults_of(notebook, folder):
    nbformat.write(notebook, folder / "dice.ipynb")
    return runpy.run_path(str(ROOT / "tools/publish.py"))["try_model_answers"](
        folder / "dice.ipynb"
    )


def test_a_slip_may_call_itself_and_a_question_works_before_it_is_published(tmp_path):
    assert faults_of(assignment(), tmp_path) == []
    questions, _ = opened("", notebook=assignment())
    names = {"rolls": build(ANSWER.replace("7", "6"), "rolls")}
    assert session.current.mark(questions["rolls"], names)[0].slip == "five faces"


@pytest.mark.parametrize("test, faults", [("answer > 0", 0), ("answer > 99", 1)])
def test_a_question_may_be_judged_by_valid(tmp_path, test, faults):
    check = CHECK.replace('wants="count"', f"valid=lambda answer, *case: {test}")
    found = faults_of(assignment(check), tmp_path)
    assert len(found) == faults and "reference" not in str(found)


@pytest.mark.parametrize("body", ["pass", "...", '"""One roll."""'])
def test_an_empty_function_earns_nothing_where_there_is_no_solution(body):
    task = cl.Task("no roll", [(1, 7), (2, 13)], puzzle=Dice, wants="one")
    assert not cl.check(build(f"def roll(dice, total):\n    {body}", "roll"), task).started


def test_a_set_is_named_where_the_order_of_the_choices_matters():
    def way(rows):
        return {*next(cl.puzzles.maze.Maze(rows).solutions(), ())} or None

    assert "a set, which has no order" in cl.check(way, "maze").hint


def test_a_call_of_the_kits_solver_is_given_no_slip():
    questions, names = opened("2-placements")
    source = "import chesslab as cl\ndef complete(*case):\n    return cl.placements('rook', 1)"
    names["complete"] = build(source, "complete")
    result, *_ = session.current.mark(questions["complete"], names)
    assert (result.report.mistake, result.slip) == ("borrowed", None)
