"""Mazes, graphs and sudokus are taken in the form that their authors chose."""

import pytest

import chesslab as cl

MAZE = """
def walk(maze, way):
    (row, col), last = way[-1], len(maze) - 1
    if (row, col) == (last, last):
        return way
    for r, c in [(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)]:
        if 0 <= r <= last and 0 <= c <= last and maze[r][c] == FLOOR and (r, c) not in way:
            if found := walk(maze, way + [(r, c)]):
                return found
def solve(maze):
    way, side = walk(maze, [(0, 0)]), range(len(maze))
    return way and ANSWER
"""
WAYS = {
    "squares": "way",
    "marks": "[[int((r, c) in way) for c in side] for r in side]",
    "step numbers": "[[(r, c) in way and way.index((r, c)) + 1 or 0 for c in side] for r in side]",
    "moves": "''.join('UL RD'[2 * (c - a) + d - b + 2] for (a, b), (c, d) in zip(way, way[1:]))",
}
MAZE_FAULTS = [
    (", (row - 1, col)", "", "missing"),
    ("maze[r][c] == FLOOR", "True", "illegal-move"),
    ("(last, last)", "(last, last - 1)", "incomplete"),
]
GRAPH = """
def paint(graph, k, colours):
    node = len(colours)
    if node == len(graph):
        return colours
    for colour in range(1, k + 1):
        if all(colours[other] != colour for other in range(node) if JOINED):
            if found := paint(graph, k, colours + [colour]):
                return found
def solve(graph, k):
    return paint(graph, k, [])
"""
GRAPHS = {
    "graph[node][other]": [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]],
    "other in graph.get(node)": {0: [1, 2, 3], 1: [0, 2], 2: [0, 1, 3], 3: [0, 2]},
}
COLOUR_PRINTS = [
    "print('The colours:', *found)",
    "print(found)",
    "[print('Node', n, '->', 'no red blue tan grey'.split()[c]) for n, c in enumerate(found)]",
]


def verdicts(source, driver, task, tmp_path):
    """On its function, and on the whole program."""
    (file := tmp_path / "mine.py").write_text(source + driver)
    exec(source, names := {})
    return cl.check(names["solve"], task), cl.check(cl.script(file), task)


@pytest.mark.parametrize("floor", [0, 1])
@pytest.mark.parametrize("way", WAYS)
def test_a_maze_of_numbers(tmp_path, floor, way):
    rows = [[floor ^ (c > r) for c in range(5)] for r in range(5)]
    driver = f"maze = {rows}\nprint(*maze, sep='\\n')\nprint('So:', solve(maze) or 'no path')"
    source = f"FLOOR = {floor}" + MAZE.replace("ANSWER", WAYS[way])
    assert all(reports := verdicts(source, driver, "maze", tmp_path)), reports
    for old, new, mistake in MAZE_FAULTS:
        function, program = verdicts(source.replace(old, new), driver, "maze", tmp_path)
        assert not function and not program
        if mistake == "missing":
            assert "a step up" in function.hint and "a step up" in program.hint


@pytest.mark.parametrize("prints", COLOUR_PRINTS)
@pytest.mark.parametrize("joined", GRAPHS)
def test_a_graph_as_a_matrix_or_a_dict(tmp_path, joined, prints):
    driver = f"found = solve({GRAPHS[joined]}, 3)\n{prints} if found else print('No solution')"
    source = GRAPH.replace("JOINED", joined)
    assert all(reports := verdicts(source, driver, "colouring", tmp_path)), reports
    for old, new, mistake in [
        ("other in range(node)", "other in range(node)[-1:]", "attacking"),
        ("return found\n", "return found\n            break\n", "missing"),
        ("k + 1", "k + 2", "wrong-answer"),
    ]:
        function, program = verdicts(source.replace(old, new), driver, "colouring", tmp_path)
        assert not function and program.mistake == mistake


def test_the_failing_case_is_shown_in_the_functions_own_form():
    exec(
        GRAPH.replace("JOINED", "graph[node][other]").replace("range(node)", "range(node)[-1:]"),
        names := {"cl": cl},
    )
    report = eval("cl.check(solve, 'colouring')", names)
    assert report.case == ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], 2)
    assert "0 and 2 both have colour 1" in report.message
    assert eval(report.watch, names).run.trouble[0].kind == "attacking"


def test_a_list_of_colourings_must_be_whole():
    def every(graph, k):
        found = [[]]
        for node, near in enumerate(graph):
            found = [
                f + [c] for f in found for c in range(k) if all(f[n] != c for n in near if n < node)
            ]
        return found

    assert cl.check(every, "colouring")
    assert cl.check(lambda graph, k: every(graph, k)[:4], "colouring").mistake == "missing"


def test_a_sudoku_of_text_with_its_size_typed_in(tmp_path):
    source = """
def solve(g):
    for r, c in ((r, c) for r in range(len(g)) for c in range(len(g)) if g[r][c] == "."):
        box = [x for row in g[r // 3 * 3 :][:3] for x in row[c // 3 * 3 :][:3]]
        for g[r][c] in sorted({*"123456789"} - {*g[r], *box, *(row[c] for row in g)}):
            if solve(g):
                return True
        g[r][c] = "."
        return False
    return True
"""
    (file := tmp_path / "mine.py").write_text(source)
    assert (report := cl.check(cl.script(file), "sudoku")), report
    file.write_text(source.replace("*box, ", ""))
    assert cl.check(cl.script(file), "sudoku").mistake == "attacking"


def test_a_program_may_raise_that_there_is_none_but_only_if_there_is_none(tmp_path):
    source = "FLOOR = 1" + MAZE.replace(
        "    return way and ANSWER",
        "    if not way:\n        raise ValueError('No solution')\n    return way",
    )
    (file := tmp_path / "mine.py").write_text(source)
    assert cl.check(cl.script(file), "maze")
    file.write_text(source.replace("raise ValueError('No solution')", "return ['-1']"))
    assert cl.check(cl.script(file), "maze")
    file.write_text(source.replace(", (row - 1, col)", ""))
    assert not cl.check(cl.script(file), "maze")


def test_dead_ends_that_stay_marked_are_not_taken_for_the_maze_itself(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "maze = [[1, 1, 1], [1, 0, 0], [1, 1, 1]]\nprint(maze)"
    )
    assert "every open square" in cl.check(cl.script(file), "maze").message


def test_a_maze_that_is_asked_for(tmp_path):
    source = (
        "FLOOR = 0"
        + MAZE.partition("def solve")[0]
        + (
            "n = int(input('Size: '))\nmaze = [[*map(int, input().split())] for _ in range(n)]\n"
            "print(walk(maze, [(0, 0)]) or 'No path')"
        )
    )
    (file := tmp_path / "mine.py").write_text(source)
    assert (report := cl.check(cl.script(file), "maze")), report
    file.write_text(source.replace(", (row - 1, col)", ""))
    assert cl.check(cl.script(file), "maze").mistake == "missing"


@pytest.mark.parametrize(
    "answer",
    ["'YES' if found else 'NO'", "{'solution': found, 'calls': 9}", "(9, found or [], 0.1)"],
)
def test_an_answer_with_trimmings(tmp_path, answer):
    source = GRAPH.replace("JOINED", "graph[node][other]")
    source = source.replace(
        "return paint(graph, k, [])", f"found = paint(graph, k, [])\n    return {answer}"
    )
    (file := tmp_path / "mine.py").write_text(source)
    assert (report := cl.check(cl.script(file), "colouring")), report
    file.write_text(source.replace("range(node)", "range(node)[-1:]"))
    assert cl.check(cl.script(file), "colouring").case == ([[0, 1, 1], [1, 0, 1], [1, 1, 0]], 2)


EVERY_WAY = """
n = int(input("Size: "))
maze, ways = [[*map(int, input().split())] for _ in range(n)], []
def walk(r, c, *, way):
    if not (0 <= r < n and 0 <= c < n and maze[r][c]):
        return
    if r == c == n - 1:
        return ways.append(way)
    maze[r][c] = 0
    for move, down, across in [("down", 1, 0), ("left", 0, -1), ("right", 0, 1), ("up", -1, 0)]:
        walk(r + down, c + across, way=way + [move])
    maze[r][c] = 1
walk(0, 0, way=[])
print(*[" -> ".join(way) for way in ways] or [-1], sep="\\n")
"""


@pytest.mark.parametrize(
    ("old", "new", "mistake"),
    [
        ("", "", None),
        ("print(*", "print('yes' if ways else 'no')  # ", None),
        ("    maze[r][c] = 1", "", "missing"),
        ("and maze[r][c])", "and (maze[r][c] or r == c == n - 1))", "illegal-move"),
    ],
)
def test_a_program_that_lists_every_way(tmp_path, old, new, mistake):
    (file := tmp_path / "mine.py").write_text(EVERY_WAY.replace(old, new))
    assert cl.check(cl.script(file), "maze").mistake == mistake


def test_a_search_that_prints_each_try_is_judged_by_its_last_line(tmp_path):
    source = """
graph, k, found = [[0, 1, 1], [1, 0, 1], [1, 1, 0]], 3, []
def paint(colours):
    print("Trying", (colours + [0] * 3)[:3])
    if len(colours) == 3:
        return found.append(colours)
    for colour in range(1, k + 1):
        if all(c != colour for c, edge in zip(colours, graph[len(colours)]) if edge):
            paint(colours + [colour])
paint([])
print(found)
"""
    (file := tmp_path / "mine.py").write_text(source)
    assert (report := cl.check(cl.script(file), "colouring")), report
    file.write_text(source.replace("print(found)", "print(found[:3])"))
    assert cl.check(cl.script(file), "colouring").mistake == "missing"


EDGES = """
class Graph:
    def __init__(self):
        self.near = {node: [] for node in range(4, 0, -1)}
    def add_edge(self, a, b):
        self.near[a].append(b)
        self.near[b].append(a)
    def paint(self, names, colours):
        for node in (node for node in self.near if node not in colours):
            free = [c for c in range(len(names)) if c not in map(colours.get, self.near[node])]
            return next(filter(None, (self.paint(names, colours | {node: c}) for c in free)), None)
        return colours
graph, colour_names = Graph(), ["red", "blue", "grey"]
graph.add_edge(1, 2)
graph.add_edge(2, 3)
graph.add_edge(3, 4)
print(graph.paint(colour_names, {}) or "No solution")
"""


def test_a_graph_that_is_made_edge_by_edge(tmp_path):
    (file := tmp_path / "mine.py").write_text(EDGES)
    assert (report := cl.check(cl.script(file), "colouring")), report
    file.write_text(EDGES.replace("self.near[node])", "self.near[node][-1:])"))
    assert cl.check(cl.script(file), "colouring").mistake == "attacking"


@pytest.mark.parametrize("blank", [-1, None])
def test_a_sudoku_with_another_mark_for_empty(blank):
    def solve(grid, reach=None):
        side = range(len(grid))
        box = int(len(grid) ** 0.5)
        for r, c in ((r, c) for r in side for c in side if grid[r][c] == blank):
            near = [
                x
                for row in grid[r // box * box :][: reach or box]
                for x in row[c // box * box :][:box]
            ]
            for digit in {n + 1 for n in side} - {*grid[r], *near, *(row[c] for row in grid)}:
                grid[r][c] = digit
                if solve(grid, reach):
                    return True
            grid[r][c] = blank
            return False
        return True

    assert (report := cl.check(solve, "sudoku")), report
    assert cl.check(lambda grid: solve(grid, 1), "sudoku").mistake == "attacking"


def test_a_wide_patch_of_marks_is_not_searched_for_ever(tmp_path):
    (file := tmp_path / "mine.py").write_text(
        f"maze = {[[1, 0] + [1] * 7] + [[1] * 9] * 8}\n"
        "print(*[[7 * cell for cell in row] for row in maze[:-1]], [0] + [7] * 8, sep='\\n')"
    )
    assert cl.check(cl.script(file), "maze").mistake == "unreadable"


def test_a_typed_maze_is_also_tried_with_its_way_out_walled_up(tmp_path):
    source = "FLOOR = 1" + MAZE.replace("ANSWER", "way").replace("== FLOOR", "+ (r == c == last)")
    driver = "maze = [[1, 0, 0], [1, 1, 0], [0, 1, 1]]\nprint(solve(maze) or 'No path')"
    assert verdicts(source, driver, "maze", tmp_path)[1].mistake == "illegal-move"


LETTERS = {
    "permutations": "[x + r for x in word for r in solve(word.replace(x, ''))] if word else ['']",
    "subsets": "[x + r for r in solve(word[1:]) for x in ('', word[0])] if word else ['']",
}


@pytest.mark.parametrize("task", LETTERS)
@pytest.mark.parametrize("driver", ["print(solve('abc'){})", "print(*solve(input()){}, sep='\\n')"])
def test_a_function_for_the_letters_of_a_word(tmp_path, task, driver):
    source = f"def solve(word):\n    return {LETTERS[task]}\n"
    assert all(verdicts(source, driver.format(""), task, tmp_path))
    for report in verdicts(source.replace(" if word", "[:5] if word"), "", task, tmp_path):
        assert (report.mistake, report.case) == ("missing", ("749",))
    assert not verdicts(source, driver.format("[1:]"), task, tmp_path)[1]


def test_a_function_for_lists_does_not_pass_because_it_works_on_strings(tmp_path):
    body = "[x[i] + r for i in range(len(x)) for r in solve(x[:i] + x[i + 1:])] if x[1:] else [x]"
    source = f"def solve(x):\n    return {body}\n".replace("x", "items")
    for report in verdicts(source, "print(solve([1, 2, 3]))", "permutations", tmp_path):
        assert (report.mistake, report.case) == ("crash", ([7, 4],))
