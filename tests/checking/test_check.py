import inspect
import os
import random
import threading
from dataclasses import replace
from itertools import count, permutations, product

import pytest

import chesslab as cl
from chesslab.course.catalogue import TASKS
from chesslab.puzzles.maze import Maze
from tests import brute
from tests.programs import oracle, other_puzzles, right, wrong
from tests.programs.build import build, mutants, source_of

# CHESSLAB_MUTANTS=1000 tries every mutant of every program.
STANDARD_TASKS = [
    TASKS[name]
    for name in (
        "attacks",
        "n-queens",
        "any-queens",
        "count-queens",
        "placements",
        "max-pieces",
        "tour",
    )
]
MUTANTS_OF_EACH = int(os.environ.get("CHESSLAB_MUTANTS", 5))


def first_wrong_case(function, name, cases):
    for case in cases:
        try:
            if not all(oracle.is_right(name, function(*case), case) for _ in range(2)):
                return case
        except Exception:
            return case
    return None


@pytest.mark.parametrize("name", right.PROGRAMS)
def test_a_right_program_passes(name):
    report = cl.check(getattr(right, name), right.PROGRAMS[name])
    assert (report.ok, report.mistake, report.case) == (True, None, None), report
    report.assert_ok()


@pytest.mark.parametrize("fault", wrong.FAULTS)
def test_a_wrong_program_gets_the_name_and_the_smallest_case(fault, monkeypatch):
    # A busy machine needs longer to record as far as the first tour, which shows a dropped result.
    monkeypatch.setattr("chesslab.checking.verdict._GLANCE", 6)
    name, *_, mistake = wrong.FAULTS[fault]
    task = right.PROGRAMS[name]
    report = cl.check(wrong.faulty(fault), task)
    assert (report.ok, report.mistake) == (False, mistake), report
    cases = [*TASKS[task].cases, *TASKS[task].further_cases]
    before = cases[: cases.index(report.case)]
    if fault == "returns one board":  # On 1 x 1 the one board is the whole answer.
        before.remove((1,))
    assert first_wrong_case(wrong.faulty(fault), name, before) is None
    if mistake != "endless":
        assert first_wrong_case(wrong.faulty(fault), name, [report.case]) == report.case


@pytest.mark.parametrize("name", right.PROGRAMS)
def test_no_mutant_with_other_answers_passes(name):
    task = TASKS[right.PROGRAMS[name]]
    task = replace(task, further_cases=())
    sources = list(mutants(source_of(name)))
    random.Random(name).shuffle(sources)
    assert len(sources) >= 5
    for source in sources[:MUTANTS_OF_EACH]:
        if cl.check(build(source, name), task, time_limit=0.4):
            # On 1 x 1 a wrong answer in one form can be the right answer in another.
            cases = [case for case in task.cases if case[0] != 1]
            assert first_wrong_case(build(source, name), name, cases) is None, source


def test_a_report_reads_well_and_raises_the_same_text():
    solve = wrong.faulty("previous row only")
    report = cl.check(solve, "N-Queens")
    assert report.case == (5,)
    assert "(0, 1) and (3, 4) attack each other" in str(report)
    assert report.watch == 'cl.watch(queens_minus_one, 5, task="n-queens")'
    with pytest.raises(AssertionError) as error:
        report.assert_ok()
    assert str(error.value) == str(report)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("undo forgotten in a grid", "Not yet"),
        ("prints only", "What it prints is right"),
        ("index past the end", "if not (0 <= r <= n"),
        ("endless loop", "right but too slow"),
    ],
)
def test_the_cause_follows_the_evidence(fault, words):
    task = right.PROGRAMS[wrong.FAULTS[fault][0]]
    assert words in str(cl.check(wrong.faulty(fault), task, time_limit=0.5))


def test_an_unstarted_exercise_says_so():
    def blank(n):
        """Return every solution."""

    def gaps(n):
        return [... for _ in range(n)]

    for function in (blank, gaps):
        report = cl.check(function, "n-queens")
        assert (report.mistake, report.started) == ("no-result", False)
        assert str(report).startswith("Not started yet.")


def test_a_loop_that_swallows_everything_ends_in_any_thread():
    def stubborn(n):
        while True:
            try:  # noqa: SIM105
                n += len(str(n)) * 0
            except:  # noqa: E722
                pass

    reports = []
    thread = threading.Thread(
        target=lambda: reports.append(cl.check(stubborn, "n-queens", time_limit=0.2))
    )
    thread.start()
    thread.join(30)
    assert [report.mistake for report in reports] == ["endless"]


@pytest.mark.parametrize(
    ("function", "mistake"),
    [(lambda n: input(), "crash"), (lambda n: exit(), "no-result"), (lambda: 0, "signature")],
)
def test_input_exit_and_a_wrong_signature(function, mistake):
    assert cl.check(function, "n-queens").mistake == mistake


def test_random_cases_defeat_a_table():
    def table(n, blocked=()):
        return [1, 0, 0, 2, 10, 4, 40, 92][n - 1]

    def honest(n, blocked=()):
        boards = right.queens_growing_list(n)
        return sum(not set(enumerate(cols)) & set(blocked) for cols in boards)

    assert cl.check(table, "count-queens")
    assert cl.check(honest, "count-queens", vary=["sizes", "blocked"], seed=3)
    assert cl.check(table, "count-queens", vary="sizes").case == (9,)
    cases = [cl.check(table, "count-queens", vary="blocked", seed=s).case for s in (1, 1, 2)]
    assert cases[0] == cases[1] != cases[2]
    with pytest.raises(cl.InputError, match="one more parameter"):
        cl.check(right.count_flags, "count-queens", vary="blocked")


def hit(piece, a, b):
    """From the piece's moves alone, with none of the kit's code."""
    if isinstance(piece, str):
        return brute.hits(piece, a, b)
    moves = {*piece.leaps, *((r * k, c * k) for r, c in piece.rides for k in range(1, 13))}
    return (b[0] - a[0], b[1] - a[1]) in moves


def sets_of(piece, free, k):
    if k == 0:
        yield []
    for index, square in enumerate(free if k else []):
        later = [each for each in free[index + 1 :] if not hit(piece, square, each)]
        yield from ([square, *rest] for rest in sets_of(piece, later, k - 1) if len(later) >= k - 1)


def queens_of(n, holes=()):
    boards = right.queens_growing_list(n)
    return [cols for cols in boards if not set(enumerate(cols)) & set(holes)]


INDEPENDENT = {
    "attacks": lambda piece, n, row, col, holes=(): [
        each for each in brute.open_squares(n, n, holes) if hit(piece, (row, col), each)
    ],
    "n-queens": queens_of,
    "any-queens": lambda n, holes=(): next(iter(queens_of(n, holes)), None),
    "count-queens": lambda n, holes=(): len(queens_of(n, holes)),
    "placements": lambda piece, n, k, holes=(): sets_of(piece, brute.open_squares(n, n, holes), k),
    "max-pieces": lambda piece, n, holes=(): next(
        k for k in count() if not any(sets_of(piece, brute.open_squares(n, n, holes), k + 1))
    ),
    "tour": lambda n, row, col, holes=(): next(
        brute.tours(brute.open_squares(n, n, holes), [(row, col)]), None
    ),
}


@pytest.mark.parametrize("task", STANDARD_TASKS, ids=lambda task: task.name)
def test_a_brute_force_passes_the_random_cases_and_the_kit_is_not_own_work(task):
    kinds = [each for each in task.vary if each != "sizes"]
    only_random = replace(task, cases=task.cases[:3])
    assert (report := cl.check(INDEPENDENT[task.name], only_random, vary=kinds)), report
    solver = (
        (lambda *_: cl.attacks("K", 3, "a1"))
        if "pieces" in task.vary and task.wants == "one"
        else lambda *_: cl.max_pieces("K", 3)
    )
    assert cl.check(solver, task.name, own_work=True).mistake == "borrowed"


def test_unfamiliar_pieces_fail_a_program_that_knows_five():
    report = cl.check(right.attacks_by_looking, "attacks", vary="pieces")
    assert isinstance(report.case[0], cl.Piece)


def test_an_instructors_task():
    task = cl.Task(
        "divisor",
        [4, 9, 15],
        valid=lambda answer, n: 1 < answer < n and n % answer == 0 or "That is no proper divisor.",
        hints={"any": "Try each number in turn."},
        max_lines=40,
    )
    assert cl.check(lambda n: next(d for d in range(2, n) if n % d == 0), task)
    report = cl.check(lambda n: 2, task)
    assert (report.mistake, report.case, report.hint) == (
        "wrong-answer",
        (9,),
        "Try each number in turn.",
    )
    assert (
        cl.check(lambda n: [d for d in range(2, 999) if n % d == 0][0], task).mistake == "endless"
    )
    with pytest.raises(cl.InputError, match="answers= or valid="):
        cl.Task("empty", [1])


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake", "words"),
    [
        ("permutations_with_flags", "order[:]", "order", "aliased", "goes on changing"),
        ("permutations_by_copies", "item not in order", "True", "wrong-answer", "7 is in use"),
        ("subsets_at_every_call", "i + 1, bag", "i + 2, bag", "missing", "[7, 4] is missing"),
        ("subsets_take_or_leave", "bag.pop()", "pass", "repeated", "Not yet"),
        ("sudoku_in_place", ", grid[top + i // box][left + i % box]", "", "attacking", "a box"),
        ("sudoku_in_place", "grid[row][col] = 0", "pass", "missing", "Not yet"),
        ("maze_with_a_path", 'rows[r][c] == "#" or ', "", "illegal-move", "is a wall"),
        ("maze_with_a_path", "way.pop()", "pass", "illegal-move", "Not yet"),
        ("maze_with_a_path", "(0, -1), ", "", "missing", "there is a solution"),
        ("colouring_from_one", "k + 1", "k + 2", "wrong-answer", "more than 1 colour"),
        ("colouring_by_names", "in neighbours[node]", "in [node - 1]", "attacking", "0 and 2"),
    ],
)
def test_the_other_puzzles_name_the_mistake_and_draw_it(name, old, new, mistake, words):
    source = inspect.getsource(other_puzzles)
    report = cl.check(build(source.replace(old, new), name), other_puzzles.PROGRAMS[name])
    assert report.mistake == mistake and words in str(report), report
    assert "<img" in report._repr_mimebundle_()["text/html"]


def nested(rng, depth, kinds=(list, tuple, frozenset, dict)):
    if not depth:
        return rng.choice([rng.randrange(40), str(rng.randrange(40))])
    kind = rng.choice(kinds)
    inner = (tuple, frozenset) if kind is frozenset else kinds
    items = [nested(rng, depth - 1, inner) for _ in range(rng.randint(1, 2))]
    return dict(enumerate(items)) if kind is dict else kind(items)


def rewritten(value, rng, spoil):
    """The same value as lists, with its sets shuffled. With `spoil`, one leaf is wrong."""
    if isinstance(value, int | str):
        return 99 if spoil else value
    items = (
        [*value.values()]
        if isinstance(value, dict)
        else sorted(value, key=repr)
        if isinstance(value, frozenset)
        else [*value]
    )
    victim = rng.randrange(len(items))
    items = [rewritten(item, rng, spoil and at == victim) for at, item in enumerate(items)]
    if isinstance(value, frozenset):
        rng.shuffle(items)
    return dict(enumerate(items)) if isinstance(value, dict) else items


@pytest.mark.parametrize("name", ["anything", "tour", "attacks"])
def test_an_instructors_task_is_judged_exactly_under_any_name(name):
    for seed in range(40):
        rng = random.Random(seed)
        expected = nested(rng, rng.randint(1, 8))
        task = cl.Task(name, [0], answers=[expected])
        for spoil in (False, True):
            answer = rewritten(expected, rng, spoil)
            assert cl.check(lambda _, answer=answer: answer, task).ok != spoil, (expected, answer)
    task = cl.Task(name, [3], reference=lambda n: [[row] for row in range(n)])
    assert cl.check(lambda n: ([row] for row in range(n)), task)


def test_large_sets_and_sets_of_sets():
    task = cl.Task("large", [65_536], reference=lambda n: set(range(n)), time_limit=30)
    assert cl.check(lambda n: [*range(n)][::-1], task)
    assert cl.check(lambda n: [*range(n - 1)], task).mistake == "missing"
    assert cl.check(lambda _: [{8, 0}], cl.Task("sets", [0], answers=[{frozenset([0, 8])}]))


def test_bad_input():
    with pytest.raises(cl.InputError, match="Did you mean 'n-queens'"):
        cl.check(len, "nqueens")
    with pytest.raises(cl.InputError, match="without calling it"):
        cl.check([[0]], "n-queens")


def columns_of_queens(n):
    return [[col for _, col in sorted(each)] for each in brute.placements("queen", n, n, n)]


def rows_of_signs(columns, piece, empty):
    return [[piece if col == own else empty for col in range(len(columns))] for own in columns]


@pytest.mark.parametrize(
    "write",
    [
        lambda columns: [3**col + 9 for col in columns],
        lambda columns: int("".join(str(col + 1) for col in columns)),
        lambda columns: rows_of_signs(columns, "O", "X"),
        lambda columns: rows_of_signs(columns, 2, 1),
    ],
)
def test_an_unknown_form_is_unjudged_unless_the_number_of_answers_is_wrong(write):
    report = cl.check(lambda n: [*map(write, columns_of_queens(n))], "n-queens")
    assert (report.verdict, report.mistake, report.line) == ("unjudged", "unreadable", None)
    fewer = cl.check(lambda n: [*map(write, columns_of_queens(n)[:2])], "n-queens")
    assert fewer.verdict == "wrong"


def test_a_lone_zero_as_text_is_not_taken_for_an_empty_board():
    def texts(n):
        return ["".join(map(str, columns)) for columns in columns_of_queens(n)]

    assert cl.check(texts, "n-queens").verdict == "unjudged"


def test_one_answer_for_each_solution_is_wrong_if_each_stops_short():
    report = cl.check(lambda items: [*permutations(items, len(items) - 1)], "permutations")
    assert (report.verdict, report.mistake, report.case) == ("wrong", "incomplete", ([7],))


@pytest.mark.parametrize("none", [[-1], [[-1]]])
def test_minus_one_in_a_list_says_that_there_is_none(none):
    assert cl.check(lambda n: columns_of_queens(n) or none, "n-queens").ok
    assert cl.check(lambda n: columns_of_queens(n) if n < 4 else none, "n-queens").case == (4,)


def first_colouring(neighbours, k):
    edges = [(a, b) for a, others in enumerate(neighbours) for b in others]
    every = product(range(1, k + 1), repeat=len(neighbours))
    return next((each for each in every if all(each[a] != each[b] for a, b in edges)), None)


def test_zeros_for_no_colouring_may_be_a_slip_and_are_wrong_where_there_is_one():
    report = cl.check(lambda graph, k: first_colouring(graph, k) or [0] * len(graph), "colouring")
    assert (report.verdict, report.case) == ("unjudged", ([[1], [0]], 1))
    assert 'Read as a row of zeros for "there is none", it is right.' in report.message
    report = cl.check(lambda graph, k: [0] * len(graph), "colouring")
    assert (report.verdict, report.case) == ("wrong", ([[1], [0]], 1))


def test_a_lesson_that_says_how_its_case_is_passed_tries_no_other_dialect():
    def by_matrix(matrix, k):
        return first_colouring([[b for b, one in enumerate(row) if one] for row in matrix], k)

    assert cl.check(by_matrix, "colouring").ok
    assert cl.check(by_matrix, "colour-map", locate=False).verdict == "wrong"


def test_zeros_do_not_pass_for_none_whatever_the_choices_count_from():
    def from_zero(graph, k):
        return [colour - 1 for colour in first_colouring(graph, k) or [1] * len(graph)]

    assert cl.check(from_zero, "colouring").verdict == "unjudged"
    for first in (0, 1):

        def queens(n, first=first):
            return next(([col + first for col in each] for each in columns_of_queens(n)), [0] * n)

        assert cl.check(queens, "any-queens").verdict == "unjudged"


def test_the_parts_of_one_answer_are_not_taken_for_wrong_answers():
    def nodes_of_each_colour(graph, k):
        found = first_colouring(graph, k)
        return found and [[n for n, own in enumerate(found) if own == c + 1] for c in range(k)]

    assert cl.check(nodes_of_each_colour, "colouring").verdict == "unjudged"


@pytest.mark.parametrize(("own_sign", "verdict"), [("Q", "right"), ("x", "wrong")])
def test_a_diagram_of_attacks_may_show_the_piece(own_sign, verdict):
    def diagram(piece, n, row, col):
        signs = dict.fromkeys(cl.attacks(piece, n, (row, col)), "x") | {(row, col): own_sign}
        return ["".join(signs.get((r, c), ".") for c in range(n)) for r in range(n)]

    assert cl.check(diagram, "attacks").verdict == verdict


def test_boards_that_are_emptied_are_shown_on_the_smallest_case():
    def rooks(n):
        return [[[0] * n] * n for _ in permutations(range(n))]

    report = cl.check(rooks, "n-rooks", locate=False)
    assert report.case == (1,) and "One answer has 0 rooks" in report.message


def test_a_result_is_quoted_as_it_was_returned():
    assert "It gives (0,), not (0, 1)." in repr(cl.check(lambda square, move: (0,), "one-step"))
    assert "It gives {7}," in repr(cl.check(lambda squares: {7}, "rows-used"))


def test_a_large_tour_needs_a_search_that_can_turn_back():
    def by_the_rule_alone(n, row, col):
        def onward(square):
            return [each for each in cl.attacks("knight", n, square) if each not in path]

        path = [(row, col)]
        while onward(path[-1]):
            path.append(min(onward(path[-1]), key=lambda square: len(onward(square))))
        return path

    assert cl.check(by_the_rule_alone, "large-tour", locate=False).mistake == "incomplete"


def test_an_answer_that_holds_an_unknown_object_is_quoted():
    report = cl.check(lambda n: [object()], "n-queens")
    assert report.verdict == "unjudged" and "It gives [<object object" in report.message


def test_brackets_are_quoted_as_text():
    assert (
        "The answer '()()' is missing"
        in cl.check(lambda n: ["(" * n + ")" * n], "brackets").message
    )


def test_holes_with_their_rows_and_columns_mixed_up_do_not_pass():
    def solve(n, holes):
        every = (each.squares for each in cl.placements("queen", n))
        return [[c for _, c in each] for each in every if not {(c, r) for r, c in each} & {*holes}]

    report = cl.check(solve, "queens-with-holes")
    assert (report.mistake, report.case) == ("illegal-move", (4, [(0, 1)]))


def test_the_largest_of_two_equal_numbers_is_asked_for():
    def largest(numbers):
        first, rest = numbers[0], largest(numbers[1:]) if numbers[1:] else -9
        return first if first > rest else rest if rest > first else None

    assert cl.check(largest, "largest").case == ([4, 4],)


def test_a_function_is_not_shown_a_matrix_because_the_tiniest_graph_then_passes():
    def colour(graph, k, colours=()):
        if len(colours) == len(graph):
            return colours
        near = graph[len(colours)]
        fitting = (c for c in range(k) if any(colours[j : j + 1] != (c,) for j in near))
        return next(filter(None, (colour(graph, k, (*colours, c)) for c in fitting)), None)

    assert cl.check(colour, "colouring").case == ([[]], 1)


FIRST_QUEENS = """\
def solve(n):
    cols, found = [], []

    def place():
        if len(cols) == n:
            found.append(cols[:])
            return True
        for col in range(n):
            if all(abs(c - col) not in (0, len(cols) - r) for r, c in enumerate(cols)):
                cols.append(col)
                if place():
                    return True
                cols.pop()

    place()
    return found and found[0]
"""


def test_queens_as_bit_masks_are_read():
    masks = FIRST_QUEENS.replace("found[0]", "[1 << col for col in found[0]]")
    assert cl.check(build(masks, "solve"), "any-queens").ok
    careless = masks.replace("abs(c - col)", "c - col")
    assert cl.check(build(careless, "solve"), "any-queens").verdict == "wrong"


@pytest.mark.parametrize("goes_on", [True, False])
def test_only_a_search_that_goes_on_choosing_is_said_to_search_on(goes_on):
    source = FIRST_QUEENS.replace(
        "    place()\n    r", "    place()\n    while n == 4: pass\n    r"
    )
    source = source.replace("if place():", "if place() and False:") if goes_on else source
    report = cl.check(build(source, "solve"), "any-queens", time_limit=0.3)
    assert report.verdict == "unjudged"
    assert (
        ("at step 12, and searched on" in report.message)
        == ("One solution is enough" in report.hint)
        == goes_on
    )


def test_the_picture_of_a_tour_that_is_not_found_has_its_start():
    report = cl.check(lambda n, row, col: n // 0, "tour")
    assert cl.trace(lambda *case: None, 5, 1, 3, task="tour")[0].scene.givens == {(1, 3): "start"}
    assert report._scene.givens == {(0, 0): "start"}


@pytest.mark.parametrize("stray", [[], (), (1, [2]), {3}, "ab"])
def test_an_item_that_does_not_belong_is_quoted_as_it_was_written(stray):
    task = cl.Task("pairs", [1], reference=lambda n: {(0, n)})
    assert f"holds {stray!r}, which" in cl.check(lambda n: [(0, n), stray], task).message


@pytest.mark.parametrize("body", ["...", "total = ...\n    return total"])
def test_a_blank_in_a_helper_is_named(body):
    source = f"def add(items):\n    {body}\ndef twice(items):\n    return 2 * add(items)"
    task = cl.Task("twice", [[1, 2]], reference=lambda items: 2 * sum(items))
    report = cl.check(build(source, "twice"), task)
    assert (report.verdict, report.started) == ("unjudged", False)
    assert report.message == "It calls add, which still has a ... to fill in."
    assert cl.check(build(source.replace(body, "pass"), "twice"), task).verdict == "wrong"


def test_a_best_so_far_that_is_never_reset_fails_although_the_cases_grow():
    source = """\
best = 0
def largest(numbers):
    global best
    for number in numbers:
        best = max(best, number)
    return best
"""
    task = cl.Task("largest", [[1], [1, 5], [9, 2, 3]], reference=lambda numbers: max(numbers))
    report = cl.check(build(source, "largest"), task)
    assert (report.verdict, report.mistake, report.case) == ("wrong", "stale-state", ([1],))
    assert "It gives 1, and after other calls it gives 9" in report.message


@pytest.mark.parametrize(("answer", "is_right"), [(0, True), (None, False), ([], False)])
def test_nothing_is_not_the_number_zero(answer, is_right):
    assert cl.check(lambda n: answer, cl.Task("index", [1], answers=[0])).ok == is_right


def test_floats_may_be_rounded_otherwise():
    task = cl.Task("tenths", [3], reference=lambda n: n / 10)
    assert cl.check(lambda n: n * 0.1, task).ok and 3 * 0.1 != 3 / 10
    assert cl.check(lambda n: 0.30001, task).verdict == "wrong"


def test_a_reference_that_nothing_can_equal_is_refused():
    with pytest.raises(cl.InputError, match="valid="):
        cl.check(lambda n: object(), cl.Task("nodes", [1], reference=lambda n: object()))


def test_a_reference_may_work_in_place():
    task = cl.Task("turn", [[1, 2]], reference=lambda items: items.reverse(), in_place=0)
    assert cl.check(lambda items: items.sort(reverse=True), task).ok
    assert "[1, 2], not [2, 1]" in cl.check(lambda items: None, task).message


@pytest.mark.parametrize(
    ("answer", "words"),
    [([*range(11), 5], "At [11] it has 5, not 11."), ([*range(11)], "The length is 11, not 12.")],
)
def test_a_difference_that_is_cut_off_is_named(answer, words):
    task = cl.Task("count", [12], reference=lambda n: [*range(n)])
    assert cl.check(lambda n: answer, task).message.endswith(words)


@pytest.mark.parametrize("unit", ["row", "column"])
@pytest.mark.parametrize("overlooked", range(9))
def test_a_sudoku_solver_that_overlooks_any_one_place_of_a_line_is_wrong(unit, overlooked):
    def solve(grid):
        holes = [(r, c) for r in range(9) for c in range(9) if not grid[r][c]]
        if not holes:
            return True
        r, c = holes[0]
        seen = {
            "row": [*grid[r]],
            "column": [row[c] for row in grid],
            "box": [grid[r - r % 3 + at // 3][c - c % 3 + at % 3] for at in range(9)],
        }
        del seen[unit][overlooked]
        for grid[r][c] in sorted({*range(1, 10)}.difference(*seen.values())):
            if solve(grid):
                return True
        grid[r][c] = 0
        return False

    assert cl.check(solve, replace(TASKS["sudoku"], easier=None)).verdict == "wrong"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({1, 2, 3}, [1, 2, 3]),
        (frozenset({1, 2}), (1, 2)),
        ([[0], {1, 2}], [[0], [1, 2]]),
        ({"odd": {1, 3}}, {"odd": [1, 3]}),
    ],
)
def test_a_set_does_not_pass_for_a_list_by_the_luck_of_its_order(answer, expected):
    report = cl.check(lambda n: answer, cl.Task("in order", [1], answers=[expected]))
    assert report.verdict == "wrong" and "A set has no order" in report.message
    assert cl.check(lambda n: expected, cl.Task("in any order", [1], answers=[answer])).ok


def test_a_tour_that_fails_on_the_large_board_is_shown_a_small_one_that_fails_too():
    def from_one_corner(n, row, col):
        return cl.knights_tour(n).path if (n, row, col) == (5, 0, 0) else None

    assert cl.check(from_one_corner, "large-tour", locate=False).case == (5, 0, 2)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("by_degree", [False, True])
def test_a_colouring_that_gathers_the_used_colours_first_still_needs_its_undo(by_degree, step):
    def colour(neighbours, k, done=0, shades=None):
        shades = {} if shades is None else shades
        if done == len(neighbours):
            return shades
        order = sorted(range(len(neighbours)), key=lambda node: by_degree * len(neighbours[node]))
        node = order[::step][done]
        for shade in sorted({*range(k)} - {shades.get(other) for other in neighbours[node]}):
            shades[node] = shade
            if colour(neighbours, k, done + 1, shades):
                return shades
        return None

    assert cl.check(colour, "colouring", locate=False).verdict == "wrong"


def test_a_failing_maze_is_cut_down_to_the_smallest():
    def into_the_wall(rows):
        opened = [*rows[:-1], rows[-1][:-1] + "."]
        return next(Maze(opened).solutions(), None)

    (rows,) = cl.check(into_the_wall, "maze", locate=False).case
    assert "".join(rows) == ".#"


def test_an_empty_list_of_attacks_is_told_a_square_that_it_lacks():
    assert "the king attacks (0, 1)" in cl.check(lambda *_: [], "attacks", locate=False).message


def test_a_picture_of_the_squares_that_it_lists_is_not_called_a_right_answer():
    report = cl.check(lambda *case: cl.attacks(*case[:2], case[2:])[1:], "attacks")
    assert report._scene.missing and report._caption == "What it has made."
