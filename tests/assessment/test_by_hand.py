"""The right moves are written out here by hand."""

from html import escape

import pytest

import chesslab as cl
from tests.assessment.test_worksheet import SHARES, stairs
from tests.programs.build import build
from tests.programs.other_puzzles import colouring_from_one
from tests.programs.own_puzzles import Dice
from tests.programs.right import queens_growing_list, queens_overwriting, queens_tuple_copies

# Three queens: each square that is chosen, and None for an undo.
THREE = [(0, 0), (1, 2), None, None, (0, 1), None, (0, 2), (1, 0), None, None]


def type_in(panel, text):
    panel.enter(text)
    return panel.message


@pytest.mark.parametrize("solve", [queens_growing_list, queens_tuple_copies])
def test_a_board_is_done_by_clicks_and_undo(solve):
    panel = cl.by_hand(solve, 3, task="n-queens")
    for square in THREE:
        panel.click(square) if square else panel.undo.click()
        assert panel.message.startswith("Right")
    assert "10 of 10 moves were right the first time" in panel.message


def test_a_search_that_overwrites_takes_its_choices_back_one_by_one():
    panel = cl.by_hand(queens_overwriting, 3, task="n-queens")
    for square in THREE[:8]:
        panel.click(square) if square else panel.undo.click()
        assert panel.message.startswith("Right")


def test_a_wrong_move_gets_its_reason_and_another_try():
    panel = cl.by_hand(queens_growing_list, 3, task="n-queens")
    panel.click((0, 1))
    assert "another choice first" in panel.message
    panel.click((0, 0))
    panel.click((1, 1))
    assert "The queens at (0, 0) and (1, 1) attack each other" in panel.message
    panel.undo.click()
    assert "another choice before it goes back" in panel.message
    for square in THREE[1:4]:
        panel.click(square) if square else panel.undo.click()
    panel.click((0, 0))
    assert "has been chosen already" in panel.message
    for _ in range(7):  # One more than there are moves left.
        panel.reveal.click()
    assert "2 of 10 moves" in panel.message


def test_a_wrong_value_is_told_apart_from_one_that_is_not_worked_out():
    panel = cl.by_hand(stairs, 2)
    assert "as a value, worked out" in type_in(panel, "stairs(2 - 1)")
    assert "Work out the call" in type_in(panel, "stairs(0)")
    type_in(panel, "stairs(1)")
    assert "Give the value itself" in type_in(panel, "return n")
    assert "another value" in type_in(panel, "return 5")


def test_a_function_with_no_board_is_done_by_typing():
    panel = cl.by_hand(stairs, 3)
    assert "makes a call first" in type_in(panel, "return 3")
    assert "a call or a result" in type_in(panel, "2")
    for wrong in ("stairs(1)", "other(2)", "stairs(__import__('os'))"):
        assert type_in(panel, wrong).startswith("Not yet")
    for move in ("stairs(n=2)", "stairs(1)", "return 1", "stairs(0)", "return 1"):
        assert type_in(panel, move).startswith("Right")
    assert "Its own calls gave 1, 1." in type_in(panel, "return 1")
    for move in ("Return 2", " stairs( 1 ) ", "return 1"):
        assert type_in(panel, move).startswith("Right")
    assert "7 of 9 moves" in type_in(panel, "return 3")


POWER = """\
def times(a, b):
    return a * b
def power(base, exp):
    return times(base, power(base, exp - 1)) if exp else 1
"""


@pytest.mark.parametrize(
    ("said", "is_right"),
    [
        *((each, True) for each in ("3", "2, 3", "exp=3", "exp=3, base=2", "2, exp=3")),
        *((each, False) for each in ("base=3", "exp=2, base=3", "x=3", "3, exp=3", "2, 3, 4", "")),
    ],
)
def test_a_value_with_a_name_counts_for_that_parameter(said, is_right):
    panel = cl.by_hand(build(POWER, "power"), 2, 4)
    assert type_in(panel, f"power({said})").startswith("Right") == is_right


def test_a_call_of_a_helper_is_no_wrong_move_and_a_float_may_be_rounded():
    panel = cl.by_hand(build(POWER, "power"), 0.1, 2)
    for move in ("power(1)", "power(0)", "return 1"):
        type_in(panel, move)
    assert "Only the calls of power" in type_in(panel, "times(0.1, 1)")
    type_in(panel, "return 0.1")
    assert "5 of 5 moves" in type_in(panel, "return 0.01")


def test_a_call_that_cannot_begin_and_a_puzzle_with_no_move_say_so():
    with pytest.raises(cl.InputError, match="missing 1 required"):
        cl.by_hand(stairs)
    with pytest.raises(cl.InputError, match="makes no choice"):
        cl.by_hand(Dice, 2, 0)


def test_a_puzzle_of_ones_own_is_done_by_buttons():
    panel = cl.by_hand(Dice(2, 2))
    faces = {each.description: each for each in panel.buttons.children}
    faces["3"].click()
    assert "that is too much" in panel.message
    faces["1"].click()
    faces["1"].click()
    assert "That is solution 1" in panel.message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return f(n)", "never ends"),
        ("return n[0]", "crashes"),
        ("return n and f(n - 1)", "too many"),
    ],
)
def test_what_cannot_be_done_by_hand_is_refused(body, words):
    with pytest.raises(cl.InputError, match=words):
        cl.by_hand(build(f"def f(n):\n    {body}", "f"), 300)


def test_a_set_is_gone_through_in_the_order_in_which_it_is_shown():
    source = "def walk(graph, node):\n    for other in graph[node]:\n        walk(graph, other)"
    panel = cl.by_hand(build(source, "walk"), {1: set(), 8: set(), 9: {8, 1}}, 9)
    assert "sorted order" in panel.prompt.value and "graph[9] = {1, 8}" in panel.panes.value
    assert type_in(panel, "walk(1)").startswith("Right")


def test_an_inner_function_may_name_a_variable_that_has_no_value_yet():
    def down(n):
        return later if n < 0 else n and down(n - 1)

    assert type_in(cl.by_hand(down, 1), "down(0)").startswith("Right")
    later = None


def test_the_learner_is_told_how_a_row_of_numbers_is_read():
    panel = cl.by_hand(queens_growing_list, 3, task="n-queens")
    assert "as one column per row." in panel.prompt.value


def nested(levels):
    return [nested(levels - 1), levels] if levels else []


def test_a_small_result_is_compared_although_it_is_deep():
    panel = cl.by_hand(nested, 5)
    for levels in range(4, -1, -1):
        type_in(panel, f"nested({levels})")
    for levels in range(6):
        assert "another value" in type_in(panel, "return [[7]]")
        assert type_in(panel, f"return {nested(levels)}").startswith("Right")


def test_a_result_that_is_not_kept_is_called_neither_right_nor_wrong():
    def many(n):
        return [*range(1000)] if n == 0 else len(many(n - 1))

    panel = cl.by_hand(many, 1)
    type_in(panel, "many(0)")
    assert "kept no copy" in type_in(panel, f"return {[*range(1000)]}")
    assert type_in(panel, "return").startswith("Right")
    assert "3 of 3 moves" in type_in(panel, "return 1000")


def test_a_value_that_the_next_move_depends_on_is_shown_whole():
    def count(words, at=0):
        return 0 if words[at] == "history" else 1 + count(words, at + 1)

    words = ["mathematics", "physics", "geography", "literature", "history"]
    assert escape(repr(words)) in cl.by_hand(count, words).panes.value


def test_starred_arguments_are_typed_as_in_a_call():
    def total(*items, start=0):
        return total(*items[1:], start=start + items[0]) if items else start

    panel = cl.by_hand(total, 1, 2, 3)
    assert type_in(panel, "total((2, 3), start=1)").startswith("Not yet")
    for move in ("total(2, 3, start=1)", "total(3, start=3)", "total(start=6)"):
        assert type_in(panel, move).startswith("Right")


def test_a_call_that_an_exception_ends_returns_nothing():
    panel = cl.by_hand(build(SHARES, "safely"), 1)
    type_in(panel, "share(0)")
    assert "Type raise" in type_in(panel, "return None")
    assert type_in(panel, "raise ZeroDivisionError") == "Right. An exception ends share(0)."
    other = cl.by_hand(stairs, 2)
    type_in(other, "stairs(1)")
    assert "with no exception" in type_in(other, "raise")


class Link:
    def __init__(self, rest=None):
        self.rest = rest

    def length(self, unit, so_far):
        return self.rest.length(unit, so_far + unit) if self.rest else so_far


def test_an_object_is_left_out_of_a_call_and_nothing_passes_for_it():
    def length(link):
        return 1 + length(link.rest) if link else 0

    panel = cl.by_hand(length, Link(Link()))
    assert "kept no copy" in type_in(panel, "length(None)")
    for move in ("length()", "length(None)"):
        assert type_in(panel, move).startswith("Right")
    assert cl.trace(length, Link(Link()))[2].variables == {"link.rest": None}
    panel = cl.by_hand(Link(Link()).length, 5, 0)
    assert type_in(panel, "length(5, 6)").startswith("Not yet")
    assert type_in(panel, "length(5, 5)").startswith("Right")


@pytest.mark.parametrize("said", ["-inf", "float('-inf')", "-math.inf", '-float("inf")'])
def test_infinity_can_be_typed(said):
    def turn(bound):
        return turn(-bound) if bound > 0 else 0

    panel = cl.by_hand(turn, float("inf"))
    assert type_in(panel, "turn(inf)").startswith("Not yet")
    assert type_in(panel, f"turn({said})").startswith("Right")


def test_a_function_keeps_its_attributes():
    source = "def down(n):\n    down.calls += 1\n    return down(n - 1) if n else down.calls"
    panel = cl.by_hand(build(f"{source}\ndown.calls = 0", "down"), 1)
    assert all(type_in(panel, move).startswith("Right") for move in ("down(0)", "return 2"))


def test_a_wrong_call_is_told_what_it_must_name():
    source = "def f(n, seen=[]):\n    seen.append(n)\n    return n and f(n - 1)"
    panel = cl.by_hand(build(source, "f"), 2)
    assert "as f(n, seen)." in type_in(panel, "f(1)") and "goes to f." in type_in(panel, "g(1)")


@pytest.mark.parametrize(("said", "is_right"), [("0.333", True), ("0.3", False), ("0.334", False)])
def test_a_float_may_have_three_digits(said, is_right):
    panel = cl.by_hand(build("def f(x):\n    return f(x / 3) if x > 0.5 else x", "f"), 1)
    assert type_in(panel, f"f({said})").startswith("Right") == is_right


def test_a_node_that_has_its_colour_is_not_offered_again():
    panel = cl.by_hand(colouring_from_one, [[1], [0]], 2, task="colouring")
    panel.reveal.click()
    assert (1, 2) in panel.options and {node for node, _ in panel.options} == {1}


def test_a_list_does_not_pass_for_a_tuple():
    panel = cl.by_hand(build("def f(n):\n    return (*f(n - 1), n) if n else ()", "f"), 1)
    type_in(panel, "f(0)")
    assert "another value" in type_in(panel, "return []")
    assert all(type_in(panel, move).startswith("Right") for move in ("return ()", "return 1,"))
