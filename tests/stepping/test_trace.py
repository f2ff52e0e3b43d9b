import copy
import inspect
import itertools
import re
import sys
import tracemalloc

import pytest

import chesslab as cl
from chesslab.course.catalogue import TASKS
from chesslab.puzzles.touring import Touring
from chesslab.solvers.taught import counters
from chesslab.stepping.step import Step
from tests import brute
from tests.programs import other_puzzles, right, unusual, wrong
from tests.programs.build import build, source_of

QUEENS = [name for name in right.PROGRAMS if name.startswith(("queens", "count"))]
TOURS = [name for name in right.PROGRAMS if name.startswith("tour")]


def full_boards(run, k):
    return {tuple(sorted(step.squares)) for step in run if len(step.squares) == k}


def solutions(run):
    return sorted(tuple(sorted(run[index].squares)) for index in run.solutions)


@pytest.mark.parametrize("method", ["counters", "marks"])
@pytest.mark.parametrize(
    ("piece", "puts"),
    [("king", 313), ("queen", 86), ("rook", 208), ("bishop", 600), ("knight", 800)],
)
def test_a_taught_search_puts_down_and_lifts_each_piece(method, piece, puts):
    run = cl.trace(cl.count_placements, piece, 4, 4, method=method)
    expected = brute.placements(piece, 4, 4, 4)
    assert (len(run), run.result, run.stopped) == (2 * puts + 1, len(expected), None)
    assert solutions(run) == expected
    assert run[0].squares == run[-1].squares == ()


def test_the_whole_five_by_five_tour_is_recorded():
    run = cl.trace(cl.knights_tour, 5, (0, 0), method="plain", time_limit=None)
    assert (run.result.calls, run.result.visits, run.stopped) == (614_838, 76_866, None)
    assert len(run) == 1 + 76_866 + (76_866 - 25)
    assert brute.is_tour(run[-1].squares, brute.open_squares(5, 5), (0, 0))
    step = run[100_001]
    assert len(step.stack) - len(step.squares) in (0, 1)


def test_board_code_stack_and_sentence_agree():
    run = cl.trace(cl.placements, "queen", 4)
    for before, step in itertools.pairwise(run):
        is_put = len(step.squares) > len(before.squares)
        square = (step if is_put else before).squares[-1]
        line = run.search.recording.function[step.moment.call].text_of(step.line)
        assert line.endswith("# choose" if is_put else "# un-choose")
        assert len(step.stack) == max(len(step.squares), len(before.squares))
        attacked = sum(brute.hits("queen", square, other) for other in brute.open_squares(4, 4))
        assert str(square) in step.sentence and f"{attacked} counters" in step.sentence


def test_jumps():
    run = cl.trace(cl.placements, "queen", 4)
    search = run.search
    squares_at = lambda time: Step(search, time).squares  # noqa: E731
    first = search.next_solution(0)
    assert squares_at(first) == ((0, 1), (1, 3), (2, 0), (3, 2))
    assert squares_at(search.choice_before(first)) == ((0, 1), (1, 3), (2, 0))
    assert squares_at(search.after_subtree(run[1].time)) == ()
    assert search.next_solution(search.next_solution(first)) is None


@pytest.mark.parametrize("anonymous", [False, True])
@pytest.mark.parametrize("name", QUEENS)
def test_queens_are_drawn_in_every_form(name, anonymous):
    function = getattr(right, name)
    if anonymous:  # Nothing in the source says which piece it is.
        function = build(
            source_of(name)
            .replace("queen", "thing")
            .replace("king", "a")
            .replace("knight", "b")
            .replace("rook", "c")
            .replace("bishop", "d"),
            name.replace("queen", "thing"),
        )
    # A program that makes every order and then tests it keeps no rule on the way. It must be told.
    run = cl.trace(function, 5, task="n-queens" if name == "queens_by_permutations" else None)
    assert solutions(run) == brute.placements("queen", 5, 5, 5)
    assert (run.search.rules.board, run.trouble, run.stopped) == (cl.Board(5), [], None)
    assert "could also be" not in run.note
    untraced = function(5)
    assert repr(run.result) == repr(list(untraced) if hasattr(untraced, "send") else untraced)


@pytest.mark.parametrize("name", TOURS)
def test_tours_are_drawn_in_every_form(name):
    run = cl.trace(getattr(right, name), 5, 2, 2, max_lines=20_000)
    assert isinstance(run.search.rules, Touring) and run.trouble == []
    paths = [step.squares for step in run[1:200]]
    assert max(map(len, paths)) > 15
    assert all(brute.is_tour(path, path, (2, 2)) for path in paths)


NO_FORM = ["queens_flat", "queens_grid_from_one", "queens_only_sets", "tour_with_a_margin"]
NO_FORM += ["queens_among_counters", "queens_completed_in_a_local", "tour_padded_with_zeros"]
NO_FORM += ["tour_of_flags_that_exits"]


@pytest.mark.parametrize(
    "name", [each for each in dir(unusual) if each.startswith(("queens", "tour"))]
)
def test_a_board_that_is_hard_to_find_is_drawn_truly_or_not_at_all(name):
    run = cl.trace(getattr(unusual, name), 5, max_lines=30_000)
    if name in NO_FORM:
        assert (run.solutions, run.trouble) == (None, [])
    elif name.startswith("queens"):
        assert (solutions(run), run.trouble) == (brute.placements("queen", 5, 5, 5), [])
    else:
        assert (run[3].squares, run.trouble) == (((0, 0), (2, 1), (4, 2)), [])


@pytest.mark.parametrize("name", ["placements_by_index", "placements_signed_marks"])
@pytest.mark.parametrize("piece", brute.PIECES)
def test_other_pieces(name, piece):
    run = cl.trace(getattr(right, name), piece, 4, 3)
    assert (solutions(run), run.trouble) == (brute.placements(piece, 4, 4, 3), [])


@pytest.mark.parametrize(
    ("fault", "case", "kind"),
    [
        ("one diagonal only", (5,), "attacking"),
        ("previous row only", (5,), "attacking"),
        ("undo forgotten in a grid", (4,), "forgotten-undo"),
        ("undo forgotten in a set", (4,), "forgotten-undo"),
        ("tour never undoes", (5, 0, 0), "forgotten-undo"),
        ("negative index", (5, 0, 0), "illegal-move"),
        ("rows multiplied", (5, 0, 0), "shared-rows"),
    ],
)
def test_trouble_is_pointed_at(fault, case, kind):
    task = "tour" if case[1:] else "n-queens"
    run = cl.trace(wrong.faulty(fault), *case, task=task, max_lines=20_000)
    assert run.trouble[0].kind == kind
    step = Step(run.search, run.trouble[0].time)
    if kind == "shared-rows":  # One write shows in every row.
        assert {(row, 0) for row in range(5)} <= set(step.squares)
    else:
        assert any(str(square) in run.trouble[0].sentence for square in step.squares)


def subsets(n, chosen=(), first=0):
    yield chosen
    for item in range(first, n):
        yield from subsets(n, (*chosen, item), item + 1)


def permutations(n):
    found, order = [], []

    def grow():
        if len(order) == n:
            found.append(order[:])
        for item in range(n):
            if item not in order:
                order.append(item)
                grow()
                order.pop()

    grow()
    return found


@pytest.mark.parametrize(
    ("function", "variable", "results", "choices"),
    [(subsets, "chosen", 16, 15), (permutations, "order", 24, 64)],
)
def test_with_no_evident_rules_the_values_are_drawn_as_they_are(
    function, variable, results, choices
):
    run = cl.trace(lambda: function(4))
    assert (run.variable, len(run.result), len(run.search.tree) - 1) == (variable, results, choices)
    assert (run.solutions, run.trouble, run[3].scene.describe()) == (None, [], "Values: 0, 1, 2.")
    assert all(step.squares == () for step in run)


def test_with_no_variable_to_draw_the_calls_make_the_tree():
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    run = cl.trace(fibonacci, 5)
    assert (run.variable, run.solutions, len(run.search.tree) - 1) == (None, None, 15)
    assert [run.search.node_label(node) for node in (1, 2, 3)] == ["5", "4", "3"]


def latin(grid, at=0):
    if at == 16:
        return True
    r, c = divmod(at, 4)
    for digit in sorted({1, 2, 3, 4} - {*grid[r]} - {row[c] for row in grid}):
        grid[r][c] = digit
        if latin(grid, at + 1):
            return True
        grid[r][c] = 0


def test_a_grid_of_digits_is_neither_chess_nor_counted():
    grid = [[0] * 4 for _ in range(4)]
    run = cl.trace(latin, grid)
    assert (run.solutions, run[1].sentence) == (None, "grid now has 1 at (0, 0).")
    assert run[-1].scene.values == {(r, c): str(grid[r][c]) for r, c in brute.open_squares(4, 4)}


def test_a_large_sudoku_is_evident():
    grid = copy.deepcopy(TASKS["sudoku"].cases[-1][0])
    run = cl.trace(other_puzzles.sudoku_in_place, grid)
    assert run.solutions == [len(run) - 1] and run[-1].scene.boxes == 3
    assert all(sorted(line) == [*range(1, 10)] for line in [*grid, *zip(*grid, strict=True)])


def test_a_loop_that_never_holds_a_whole_board_has_none():
    def queens(n):
        level = [[]]
        for _ in range(n):
            below = []
            for cols in level:
                below += [cols + [c] for c in range(n) if right.clear(cols, c)]
            level = below
        return level

    assert cl.trace(queens, 4).variable is None


def test_an_undo_that_writes_zero_is_no_queen():
    run = cl.trace(unusual.queens_reset_to_zero, 5)
    assert [step.squares for step in run] == [s.squares for s in cl.trace(right.queens_dict, 5)]


@pytest.mark.parametrize(
    "call",
    [
        (right.queens_growing_list, 4),
        (right.queens_method, 4),
        (right.queens_grid_by_columns, 4),
        (right.placements_by_index, "queen", 4, 4),
        (cl.placements, "queen", 4),
    ],
    ids=lambda call: call[0].__name__,
)
def test_a_refused_square_is_shown_with_its_attacker(call):
    search = cl.trace(*call).search
    steps = [Step(search, time) for time in search.refusals.times.tolist()]
    blocked = [step for step in steps if len(step.scene.blocker or ()) == 2]
    for step in blocked:
        attacker, square = step.scene.blocker
        assert attacker in step.squares and brute.hits("queen", attacker, square)
        assert (
            step.sentence
            == f"Not {square}: the queens at {attacker} and {square} attack each other."
        )
    if call[1:] == (4,):  # Row by row, 60 squares are tried, and 16 of them taken.
        assert len(blocked) == len(steps) == 44
    assert len(blocked) >= 44


def test_every_call_of_the_tour_is_a_visit_or_a_refusal():
    run = cl.trace(cl.knights_tour, 3)
    whys = [Step(run.search, t).sentence.split(": ")[1] for t in run.search.refusals.times.tolist()]
    assert len(whys) == 121 - 15
    assert {re.sub(r"\(.*\)", "it", why) for why in whys} == {
        "it is off the board.",
        "the knight has been on it before.",
    }


def test_a_teachers_faulty_lift_looks_faulty_under_any_name(monkeypatch):
    def take_off(self, height):
        del self.undo_stack[height:]
        self.tried.add(self.pieces.pop())

    source = (
        inspect.getsource(counters.place).replace(".lift(", ".take_off(").replace(".put(", ".add(")
    )
    monkeypatch.setattr(counters.CounterBoard, "take_off", take_off, raising=False)
    monkeypatch.setattr(counters.CounterBoard, "add", counters.CounterBoard.put, raising=False)
    monkeypatch.setattr(
        counters,
        "place",
        build(f"from chesslab.solvers.taught.counters import *\n{source}", "place"),
    )
    run = cl.trace(cl.count_placements, "rook", 2)
    assert len(run.solutions) == run.result == 1
    assert "no counter changes" in run[3].sentence and any(run[-1].scene.counters.values())


def test_a_task_goes_to_a_function_that_has_such_a_parameter():
    assert cl.trace(lambda task: task, task="sweep").result == "sweep"
    with pytest.raises(cl.InputError, match="Call the function as the task does"):
        cl.trace(lambda board, row: None, [], 0, task="n-queens")


def test_an_instructors_puzzle_reaches_the_stepper():
    def towers(n):
        return cl.BoardPuzzle(n, "tower", lambda a, b: a[1] == b[1], lambda down: len(down) == 2)

    def solve(n, down=()):
        return 1 if len(down) == 2 else sum(solve(n, (*down, (len(down), c))) for c in range(n))

    report = cl.check(solve, cl.Task("towers", [2], answers=[2], puzzle=towers))
    assert report.watch == 'cl.watch(solve, 2, task="towers")'
    for run in (report.run, cl.trace(solve, 2, task="towers"), cl.watch(report).run):
        assert run.trouble[0].sentence == "The towers at (0, 0) and (1, 0) attack each other."
        assert [run[i].squares for i in run.solutions] == [((0, 0), (1, 1)), ((0, 1), (1, 0))]


def test_board_piece_and_size_settle_it():
    run = cl.trace(permutations, 3, board="order", piece="rook", size=4)
    assert full_boards(run, 3) == set(brute.placements("rook", 3, 3, 3))
    assert (run.search.rules.board, run.trouble) == (cl.Board(4), [])
    for board in (lambda order: list(enumerate(order)), lambda variables: variables["order"]):
        assert full_boards(cl.trace(permutations, 3, board=board), 3) == full_boards(run, 3)
    with pytest.raises(cl.InputError, match="found, grow|item"):
        cl.trace(permutations, 3, board="ordre")


def test_two_likely_boards_are_both_named():
    def solve(n, cols=(), mirrored=()):
        for col in range(n if len(cols) < n else 0):
            if right.clear(cols, col):
                solve(n, (*cols, col), (*mirrored, n - 1 - col))

    assert "could also be mirrored" in cl.trace(solve, 5).note


def test_a_crash_ends_on_the_learners_line():
    run = cl.trace(wrong.faulty("misspelt name"), 4, piece="queen")
    search = run.search
    call, line = search.recording.where(search.end)
    assert search.recording.function[call].text_of(line) == "del d[rwo]"
    assert run.stopped.startswith("NameError") and run[-1].squares == ((0, 0), (1, 2))


def runaway(n):
    try:
        return runaway(n + 1)
    except Exception:
        return runaway(n + 1)


def spin(n):
    while True:
        print("again")


def hidden_spin(n):
    return [0 for _ in itertools.count() if n < 0]


@pytest.mark.parametrize(
    ("function", "limit", "why"),
    [
        (runaway, {}, "deeper than Python allows"),
        (spin, {"max_lines": 50_000}, "50,000"),
        (hidden_spin, {"time_limit": 0.5}, "still running"),
    ],
)
def test_no_end_ends_the_recording_and_leaves_python_as_it_was(function, limit, why, capsys):
    def tracer(*_):
        return None

    before = sys.gettrace(), sys.getrecursionlimit()
    sys.settrace(tracer)
    try:
        run = cl.trace(function, 1, **limit)
        assert (sys.gettrace(), sys.getrecursionlimit()) == (tracer, before[1])
    finally:
        sys.settrace(before[0])
    assert why in run.stopped and run.result is None
    assert capsys.readouterr().out == ""
    assert sum(len(text) for _, text in run.search.recording.outcome.printed) < 21_000


def test_the_time_limit_can_strike_anywhere():
    for _ in range(25):
        run = cl.trace(right.queens_explicit_stack, 14, time_limit=0.001)
        assert "still running" in run.stopped and run.trouble == [] and run[-1].sentence


def test_printing_is_shown_at_its_step():
    def solve(n, cols=()):
        print(len(cols), end="")
        if len(cols) < n:
            solve(n, (*cols, 2 * len(cols) % n))

    assert [step.printed for step in cl.trace(solve, 3, board="cols")[:4]] == ["", "0", "01", "012"]


def test_memory_does_not_grow_with_steps_times_board_size():
    def peak(side):
        def blink(n):
            grid = [[0] * n for _ in range(n)]
            for _ in range(2_000):
                grid[1][1] ^= 1

        tracemalloc.start()
        assert len(cl.trace(blink, side, board="grid")) == 2_001
        _, size = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return size

    assert peak(40) < 3 * peak(4)


def test_a_container_that_cannot_be_logged_is_named_and_no_crash():
    class Shy(list):
        def __iter__(self):
            raise ValueError

    def solve(n):
        shy, things = Shy([1]), {object() for _ in range(n)}
        return len(shy) + len(things)

    run = cl.trace(solve, 3)
    variables = Step(run.search, run.search.end).variables
    assert run.result == 4
    assert [repr(variables[name]) for name in ("shy", "things")] == ["<Shy>", "<set of 3 items>"]


def test_a_call_in_the_tree_shows_each_argument_that_ever_changes():
    def routes(down, right, cost):
        if not (down and right):
            return cost
        return routes(down - 1, right, cost) + routes(down, right - 1, cost)

    search = cl.trace(routes, 1, 2, 5).search
    assert [*map(search.node_label, range(1, 6))] == ["1,2", "0,2", "1,1", "0,1", "1,0"]


def test_an_argument_that_changes_only_late_is_shown_from_then_on():
    def down(n, is_late):
        return down(n - 1, n < 10) if n else 0

    search = cl.trace(down, 300, False).search
    assert (search.node_label(1), search.node_label(301)) == ("300", "0,True")


def test_a_list_of_squares_is_not_read_as_a_grid_of_two_columns():
    def king(n, row, col):
        squares = []
        for square in [(0, 0), (1, 0)]:
            squares.append(square)
        return squares

    assert "grid" not in cl.trace(king, 2, 0, 0, task="king-attacks").note


NO_SEARCHES = """\
def hanoi(n, start, goal, spare):
    if n:
        hanoi(n - 1, start, spare, goal)
        hanoi(n - 1, spare, goal, start)

def stacks(n, start, goal, spare):
    if n:
        stacks(n - 1, start, spare, goal)
        goal.append(start.pop())
        stacks(n - 1, spare, goal, start)

def sort(items, low, high):
    if high - low > 1:
        sort(items, low, (low + high) // 2)
        sort(items, (low + high) // 2, high)
        items[low:high] = sorted(items[low:high])

def turn(text, done=""):
    return turn(text[1:], text[0] + done) if text else done

def count(n, box):
    box[0] += 1
    if n > 1:
        count(n - 1, box)
        count(n - 2, box)
"""


@pytest.mark.parametrize(
    ("name", "case"),
    [
        ("hanoi", (3, "A", "C", "B")),
        ("hanoi", (3, "p1", "p3", "p2")),
        ("stacks", (3, [3, 2, 1], [], [])),
        ("sort", ([5, 2, 4, 1], 0, 4)),
        ("turn", ("abc",)),
        ("count", (4, [0])),
    ],
)
def test_a_value_that_is_written_over_is_not_told_as_choices_taken_back(name, case):
    run = cl.trace(build(NO_SEARCHES, name), *case)
    assert run.variable is None and not any("taken back" in step.sentence for step in run)


def test_a_tree_of_whole_calls_only_names_the_arguments_that_never_change():
    def ways(coins, at):
        return 1 if at == len(coins) else ways(coins, at + 1) + ways(coins, at + 1)

    search = cl.trace(ways, [5, 7], 0).search
    assert search.node_label(1, in_full=True) == "ways(coins=[5, 7], at=0)"
    assert search.node_label(2, in_full=True) == "ways(coins, at=1)"


def test_a_function_gets_the_size_that_it_has_a_parameter_for():
    def grow(n, size=1):
        return grow(n - 1, 2 * size) if n else size

    assert [cl.trace(grow, 2, *rest, size=3).result for rest in ((), (5,))] == [12, 20]


@pytest.mark.parametrize("mark", ["\f", "\u2028", "\x85"])
def test_a_pasted_line_separator_in_a_comment_shifts_no_line(mark):
    source = f"def double(n):  # from{mark}a PDF\n    twice = 2 * n\n    return twice\n"
    search = cl.trace(build(source, "double"), 3).search
    assert Step(search, 2).sentence == "double runs line 2: twice = 2 * n"
