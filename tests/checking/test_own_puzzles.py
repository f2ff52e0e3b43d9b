"""Three methods state a puzzle, and the check and the stepper follow from them."""

import re
from itertools import product

import pytest

import chesslab as cl
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.search import search
from chesslab.puzzles.sequences import Permutations
from tests.programs import own_puzzles
from tests.programs.build import build


@pytest.mark.parametrize("name", own_puzzles.PROGRAMS)
def test_a_right_search_passes_and_one_that_loses_an_answer_does_not(name):
    function, task = getattr(own_puzzles, name), own_puzzles.PROGRAMS[name]
    assert cl.check(function, task).verdict == "right"
    assert cl.check(lambda *case: function(*case)[1:], task, locate=False).verdict == "wrong"


def test_the_derived_search_is_right_and_can_be_watched():
    throws = [each for each in product(range(1, 7), repeat=3) if sum(each) == 6]
    assert sorted(own_puzzles.Dice(3, 6).solutions()) == throws
    assert len(cl.trace(own_puzzles.Dice(3, 6)).solutions) == len(throws)


def test_the_rules_give_what_the_engine_gives():
    puzzle = Placing(cl.Piece("camel", leaps=[(1, 3)]), cl.Board(4), 2)
    pairs = [(a, b) for a, b in product(cl.Board(4).squares, repeat=2) if a < b]
    free = [(a, b) for a, b in pairs if {abs(a[0] - b[0]), abs(a[1] - b[1])} != {1, 3}]
    assert sorted(search(puzzle)) == sorted(puzzle.solutions()) == free


def test_a_path_that_the_rules_cannot_read_is_no_solution():
    def dice(count, total, path=()):
        if len(path) == count:
            return [path]
        return [each for face in (1, (2, 3)) for each in dice(count, total, (*path, face))]

    task = cl.Task("dice", [(2, 2)], puzzle=own_puzzles.Dice)
    assert not cl.check(dice, task)
    assert len(cl.trace(dice, 2, 2, task=task).solutions) == 1


class Parts(cl.Puzzle):
    """Its rule on the order only avoids repeats."""

    is_ordered = False

    def __init__(self, total):
        self.total = total

    def options(self, path):
        return range(1, self.total - sum(path) + 1)

    def conflict(self, path, part):
        return "the parts must not grow" if path and part > path[-1] else None

    def is_solution(self, path):
        return sum(path) == self.total


RISING = """\
def parts(total, least=1):
    if total == 0:
        return [[]]
    found = []
    for part in range(least, total + 1):
        found += [[part, *rest] for rest in parts(total - part, part)]
    return found
"""


def test_an_unordered_answer_may_come_in_an_order_that_the_rules_bar():
    parts = build(RISING, "parts")
    assert [len(parts(n)) for n in range(1, 7)] == [1, 2, 3, 5, 7, 11]  # OEIS A000041
    assert cl.check(parts, cl.Task("parts", range(1, 7), puzzle=Parts)).ok
    one = cl.Task("parts", range(3, 7), puzzle=Parts, wants="one")
    assert cl.check(lambda total: [1, total - 1], one).ok
    assert cl.check(lambda total: [1, total], one).verdict == "wrong"


def test_a_missing_answer_may_hold_a_choice_twice():
    source = """\
def parts(total):
    found, path = [], []
    def go(left, most):
        if left == 0:
            found.append(path[:])
        for part in range(1, min(left, most) + 1):
            path.append(part)
            go(left - part, part - 1)
            path.pop()
    go(total, total)
    return found
"""
    report = cl.check(build(source, "parts"), cl.Task("parts", range(1, 7), puzzle=Parts))
    assert "[1, 1] is missing" in report.message and report.line in (6, 8)


def test_none_is_not_the_empty_solution():
    task = cl.Task("parts", [0], puzzle=Parts, wants="one")
    assert [cl.check(lambda n, a=a: a, task).verdict for a in ([], None)] == ["right", "wrong"]


def test_a_row_of_equal_choices_does_not_say_that_there_is_none():
    task = cl.Task("dice", [(2, 12), (2, 13)], puzzle=own_puzzles.Dice, wants="one")
    report = cl.check(lambda dice, total: [6] * dice, task)
    assert (report.verdict, report.case) == ("wrong", (2, 13))


def test_a_misspelt_conflict_is_not_taken_for_no_rule():
    class Misspelt(cl.Puzzle):
        options, conflicts, is_solution = Parts.options, Parts.conflict, Parts.is_solution
        total = 3

    with pytest.raises(cl.InputError, match="Misspelt needs a method conflict"):
        cl.check(lambda: [[3], [2, 1], [1, 1, 1]], cl.Task("parts", [()], puzzle=Misspelt))


def test_answers_that_are_joined_into_texts_are_unjudged():
    class Words(cl.Puzzle):
        def __init__(self, text):
            self.text = text

        def options(self, path):
            return [word for word in ("a", "aa") if len("".join(path) + word) <= len(self.text)]

        def conflict(self, path, word):
            return None

        def is_solution(self, path):
            return "".join(path) == self.text

    task = cl.Task("words", ["aa"], puzzle=Words)
    assert cl.check(lambda text: ["a a", "aa"], task).verdict == "unjudged"
    assert cl.check(lambda text: [["a", "a"], ["aa"]], task).ok
    assert cl.check(lambda text: [["a", "b"], ["aa"], ["aa"]], task).verdict == "wrong"


def test_a_table_of_counts_is_not_told_as_a_search():
    def count(total):
        ways = [1] + [0] * total
        for part in range(1, total + 1):
            for each in range(part, total + 1):
                ways[each] += ways[each - part]
        return ways[total]

    run = cl.trace(count, 7, task=cl.Task("parts", [7], puzzle=Parts, wants="count"))
    assert (run.result, run.variable) == (15, None)


def test_a_slip_in_stating_a_puzzle_is_named():
    with pytest.raises(cl.InputError, match="A case is a tuple"):
        cl.Task("dice", [[1, 3]], puzzle=own_puzzles.Dice)
    with pytest.raises(cl.InputError, match="the class itself"):
        cl.Task("parts", [1], puzzle=Parts(1))
    with pytest.raises(cl.InputError, match="no method"):
        type("Mine", (Parts,), {"is_ordered": lambda self: False})

    class Hasty(Parts):
        def conflict(self, path, part):
            return part > path[-1]

    with pytest.raises(cl.InputError, match=r"in conflict, at: return part > path"):
        cl.check(lambda total: [[1]], cl.Task("parts", [1], puzzle=Hasty))


class Flags(cl.Puzzle):
    """No two flags side by side are up."""

    def __init__(self, n, values=(False, True)):
        self.n, self.values = n, values

    def options(self, path):
        return self.values if len(path) < self.n else ()

    def conflict(self, path, flag):
        return "two are up" if flag and path and path[-1] else None

    def is_solution(self, path):
        return len(path) == self.n


def test_a_pair_of_truth_values_is_an_answer_and_no_flag_with_its_board():
    assert cl.check(lambda n: [False] * n, cl.Task("flags", [1, 2, 3], puzzle=Flags, wants="one"))


def test_a_print_with_a_zero_in_front_is_not_read_as_a_number(tmp_path):
    source = "n = int(input())\nfor at in range(2**n):\n    if not at & at * 2:\n"
    (tmp_path / "flags.py").write_text(f"{source}        print(format(at, 'b').zfill(n))")
    task = cl.Task("flags", [1, 2, 3], puzzle=lambda n: Flags(n, (0, 1)))
    assert cl.check(cl.script(tmp_path / "flags.py", stdin="{n}"), task).verdict != "wrong"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"answers": {1: 1, 2: 2}}, "answers is a list"),
        ({"answers": [1, 2], "hints": "Think."}, "hints is a dict"),
        ({"reference": [1, 2]}, "reference= takes a function"),
        ({"valid": lambda answer: True}, "valid= cannot take"),
        ({"reference": abs, "wants": "one"}, "wants= needs puzzle="),
    ],
)
def test_a_slip_in_a_task_is_named_at_once(fields, words):
    with pytest.raises(cl.InputError, match=words):
        cl.Task("mine", [1, 2], **fields)


def test_the_right_items_in_another_order_are_said_to_be_that():
    task = cl.Task("up", [2], answers=[[0, 1]])
    assert "right items, in another order" in cl.check(lambda n: [1, 0], task).message
    assert "order" not in cl.check(lambda n: [1, 1], task).message


class Pairs(cl.Puzzle):
    """Only its options say that a number cannot come twice."""

    is_ordered = False

    def __init__(self, n):
        self.n = n

    def options(self, path):
        return range(path[-1] + 1 if path else 1, self.n + 1) if len(path) < 2 else ()

    def conflict(self, path, number):
        return None

    def is_solution(self, path):
        return len(path) == 2


PAIRS = cl.Task("pairs", [2, 3], puzzle=Pairs)
ORDERS_OF_TWO = cl.Task("orders", [[7, 4]], puzzle=Permutations)


def test_the_stepper_counts_no_solution_that_the_options_never_offer():
    def pairs(n, path=()):
        later = range(path[-1] if path else 1, n + 1)
        return [path] if path[1:] else [e for each in later for e in pairs(n, (*path, each))]

    run = cl.trace(pairs, 3, task=PAIRS)
    assert [run[at].variables["path"] for at in run.solutions] == [(1, 2), (1, 3), (2, 3)]
    assert "[1, 1], 1 is no option after [1]" in cl.check(pairs, PAIRS).message


def test_a_right_search_that_keeps_indices_is_not_said_to_find_no_solution():
    def pairs(n, path=()):
        later = range(path[-1] + 1 if path else 10, n + 10)
        found = (e for each in later for e in pairs(n, (*path, each)))
        return [[each - 9 for each in path]] if path[1:] else [*found]

    assert cl.check(pairs, PAIRS).ok and cl.trace(pairs, 3, task=PAIRS).solutions is None


def test_the_keys_of_a_dict_are_never_passed_over():
    task = cl.Task("dice", [(2, 3)], puzzle=own_puzzles.Dice, wants="one")
    assert cl.check(lambda *_: {"second": 1, "first": 2}, task).verdict == "unjudged"
    orders = cl.check(lambda items: [{1: 7, 0: 4}, {0: 7, 1: 4}], ORDERS_OF_TWO)
    assert orders.ok


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ({"in_place": 5}, "in_place=5 is no position"),
        ({"time_limit": -1}, "The time limit is seconds"),
        ({"vary": [1]}, "vary is a dict"),
        ({"max_lines": "x"}, "max_lines must be"),
        ({"refusable_below": "x"}, "refusable_below must be"),
        ({"answers": [1], "further_cases": [3]}, "no other cases"),
    ],
)
def test_a_slip_in_a_task_is_refused_before_it_can_fail_a_student(field, words):
    with pytest.raises(cl.InputError, match=words):
        cl.Task("pairs", [2], puzzle=Pairs, **field)


def test_options_that_return_nothing_get_no_advice_about_speed():
    class Silent(Pairs):
        def options(self, path):
            pass

    with pytest.raises(cl.InputError, match="what does each return"):
        cl.check(lambda n: [[1, 2]], cl.Task("pairs", [2], puzzle=Silent))


def test_flags_are_not_read_as_the_items_of_a_subset():
    def subsets(items):
        taken, found = [0] * len(items), []

        def decide(at):
            if at < 0:
                return found.append([e for e, flag in zip(items, taken, strict=True) if flag])
            decide(at - 1)
            taken[at] = 1
            decide(at - 1)
            taken[at] = 0

        decide(len(items) - 1)
        return found

    run = cl.trace(subsets, [1, 2, 3], task="subsets")
    assert "list of items" not in run.note and run.solutions is None


def test_a_task_may_lift_its_time_limit_and_give_further_cases_without_tuples():
    task = cl.Task("twice", [1], reference=lambda n: 2 * n, time_limit=None, further_cases=[6])
    assert cl.check(lambda n: n + n, task).ok
    assert cl.check(lambda n: n + 1, task).case == (6,)


def test_a_board_puzzle_that_is_only_drawn_cannot_judge():
    task = cl.Task("lamps", [2], puzzle=lambda n: cl.BoardPuzzle(n, "lamp", lambda a, b: False))
    with pytest.raises(cl.InputError, match="Without is_solved"):
        cl.check(lambda n: [], task)


class Shifts(cl.Puzzle):
    """None is a day off."""

    offered = (None, "work")

    def __init__(self, days):
        self.days = days

    def options(self, path):
        return self.offered if len(path) < self.days else ()

    def conflict(self, path, choice):
        return None

    def is_solution(self, path):
        return len(path) == self.days


def test_none_can_be_a_choice():
    task = cl.Task("shifts", [1, 2, 3], puzzle=Shifts)
    assert cl.check(lambda days: [*product([None, "work"], repeat=days)], task).ok
    lacking = cl.check(lambda days: [*product([None, "work"], repeat=days)][:-1], task)
    assert (lacking.verdict, lacking.mistake) == ("wrong", "missing")


def test_a_set_as_a_choice_is_refused_by_name():
    sets = type("Sets", (Shifts,), {"offered": ({1}, {2})})
    with pytest.raises(cl.InputError, match="cannot be a set"):
        cl.check(lambda days: [[{1}], [{2}]], cl.Task("sets", [1], puzzle=sets))


@pytest.mark.parametrize("search", [lambda n: cl.trace(Shifts(n)), lambda n: cl.trace(Shifts, n)])
def test_the_recorded_search_of_a_puzzle_is_not_ones_own_work(search):
    task = cl.Task("shifts", [1, 2], puzzle=Shifts)
    assert cl.check(lambda days: search(days).result, task).ok
    assert cl.check(lambda days: search(days).result, task, own_work=True).mistake == "borrowed"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: cl.Task("t", [1], puzzle=Shifts, hints={"mising": "?"}), "mean 'missing'"),
        (lambda: cl.Task("t", [[1]], reference=len, refusable_below=2), "argument is a size"),
        (lambda: cl.check(len, Shifts), "needs cases"),
    ],
)
def test_a_slip_in_setting_a_task_is_named(make, words):
    with pytest.raises(cl.InputError, match=words):
        make()


def test_an_empty_function_does_not_pass_by_the_none_that_valid_hands_on():
    task = cl.Task("halves", [2, 4], valid=lambda answer, n: answer and sum(answer) == n)
    assert cl.check(lambda n: None, task).verdict == "unjudged"
    assert cl.check(lambda n: [n // 2] * 2, task).ok
    assert cl.check(lambda n: None, cl.Task("none", [1], valid=lambda a, n: a is None)).ok


def test_long_choices_that_begin_alike_are_drawn_differently():
    rooms = type("Rooms", (Shifts,), {"offered": (("Monday", "Room 1"), ("Monday", "Hall"))})
    drawn = [[*step.scene.values.values()] for step in cl.trace(rooms(1)) if step.scene.values]
    assert drawn == [["Monday\nRoom 1"], ["Monday\nHall"]]


@pytest.mark.parametrize(("choice", "text"), [(((0, 1), 2), "0,1\n2"), ((123456, 1), "123456,1")])
def test_a_pair_that_fits_is_drawn_whole(choice, text):
    puzzle = type("Pairs", (Shifts,), {"offered": (choice,)})(1)
    assert [*cl.trace(puzzle)[1].scene.values.values()] == [text]


@pytest.mark.parametrize(
    "valid",
    [
        lambda answer, n: re.fullmatch("a" * n, answer),  # None for the wrong "a"
        lambda answer, n: (len(answer) == n, "It is too short."),
        lambda answer, n: ["It is too short."] * (len(answer) < n),
    ],
)
def test_a_valid_that_says_neither_yes_nor_no_passes_nothing(valid):
    with pytest.raises(cl.InputError, match="Give True, False or a sentence"):
        cl.check(lambda n: "a", cl.Task("letters", [2, 1], valid=valid))
