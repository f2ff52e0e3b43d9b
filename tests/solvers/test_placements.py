import random
import sys
from collections import Counter
from itertools import islice, product
from math import comb, factorial

import numpy as np
import pytest

import chesslab as cl
from chesslab.solvers.taught.counters import CounterBoard, place
from tests import brute

COUNTS = brute.reference("placement-counts")
CUSTOM = {
    "camel": cl.Piece("camel", leaps=[(1, 3)]),
    "amazon": cl.Piece("amazon", leaps=[(1, 2)], rides=[(0, 1), (1, 1)]),
    "nightrider": cl.Piece("nightrider", rides=[(1, 2)]),
    "wazir": cl.Piece("wazir", leaps=[(0, 1)]),
}


@pytest.mark.parametrize(
    "row", COUNTS["boards"], ids=lambda r: f"{r['piece']}{r['rows']}x{r['cols']}"
)
def test_reference_counts_for_every_k(row):
    board = cl.Board(row["rows"], row["cols"], blocked=row.get("blocked", []))
    piece, fixed, by_k = row["piece"], row.get("fixed", []), row["by_k"]
    counts = [cl.count_placements(piece, board, k, fixed=fixed) for k in range(len(by_k) + 1)]
    assert counts == [*by_k, 0]
    assert cl.counts_by_k(piece, board, fixed=fixed) == by_k
    assert cl.placements(piece, board, "max", fixed=fixed).k == len(by_k) - 1


@pytest.mark.parametrize("name", COUNTS["n_pieces_on_n_by_n_from_1"])
def test_published_sequences(name):
    values = COUNTS["n_pieces_on_n_by_n_from_1"][name]["values"][: 10 if name == "amazon" else None]
    piece = CUSTOM.get(name, name)
    assert [cl.count_placements(piece, n + 1) for n in range(len(values))] == values


def test_published_most_kings_and_queens_up_to_symmetry():
    kings = COUNTS["most_kings_on_2x2_4x4_and_so_on"]["values"]
    assert [cl.count_placements("king", n, "max") for n in range(2, 17, 2)] == kings
    queens = COUNTS["n_queens_up_to_symmetry_from_1"]["values"]
    assert [len(cl.placements("queen", n).up_to_symmetry()) for n in range(1, 11)] == queens


@pytest.mark.parametrize("fixed", [[(4, 1)], [(0, 0)], [(1, 2), (3, 3)]])
def test_with_fixed_squares_there_is_still_one_of_each_family(fixed):
    def family(grid):
        return frozenset(np.rot90(each, n).tobytes() for each in (grid, grid.T) for n in range(4))

    found = cl.placements("queen", 5, 3, fixed=fixed)
    firsts = [family(each.grid) for each in found.up_to_symmetry()]
    assert len(firsts) == len({*firsts}) and {*firsts} == {family(each.grid) for each in found}


@pytest.mark.parametrize("method", ["counters", "marks"])
def test_pieces_put_down_by_the_taught_searches(method):
    found = [cl.placements(piece, 4, 4, method=method) for piece in brute.PIECES]
    expected = [(313, 79), (86, 2), (208, 24), (600, 260), (800, 412)]
    assert [(each.steps, each.total) for each in found] == expected


@pytest.mark.parametrize("seed", range(150))
def test_every_method_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    name = rng.choice(list(brute.RULES))
    rows, cols = rng.choice([*product(range(1, 5), repeat=2), (1, 11), (2, 9), (9, 2), (3, 5)])
    blocked = [s for s in brute.open_squares(rows, cols) if rng.random() < 0.15 * (seed % 2)]
    squares = brute.open_squares(rows, cols, blocked)
    fixed = rng.sample(squares, 1) if squares and seed % 3 == 0 else []
    piece, board, k = CUSTOM.get(name, name), cl.Board(rows, cols, blocked), rng.randrange(6)
    expected = brute.placements(name, rows, cols, k, blocked, fixed)
    for method in ("counters", "marks", "auto"):
        found = cl.placements(piece, board, k, fixed=fixed, method=method)
        assert [p.squares for p in found] == expected
        assert found.total == len(expected)
    assert [p.squares for p in found[::-7]] == expected[::-7]
    heat = Counter(square for squares in expected for square in squares)
    assert found.heat_map().tolist() == [[heat[r, c] for c in range(cols)] for r in range(rows)]
    one = cl.find_placement(piece, board, k, fixed=fixed)
    assert one.squares in expected if expected else one is None
    most = cl.max_pieces(piece, board)
    assert brute.placements(name, rows, cols, most, blocked)
    assert not brute.placements(name, rows, cols, most + 1, blocked)
    assert cl.max_pieces(piece, board, method="search") == most


@pytest.mark.parametrize("seed", range(40))
def test_wide_boards_agree_with_the_taught_search(seed):
    rng = random.Random(seed)
    name = rng.choice(list(brute.RULES))
    rows, cols = rng.choice([(9, 9), (4, 12), (12, 4), (11, 11)])
    keep = rng.sample(brute.open_squares(rows, cols), 17)
    board = cl.Board(rows, cols, set(brute.open_squares(rows, cols)) - set(keep))
    piece = CUSTOM.get(name, name)
    most = cl.max_pieces(piece, board, method="search")
    assert cl.max_pieces(piece, board) == most
    for k in (3, most - 1, most, most + 1):
        expected = list(cl.placements(piece, board, k, method="counters"))
        found = cl.placements(piece, board, k)
        assert list(found) == expected
        assert found.total == len(expected)
        assert found[-1:] == expected[-1:]


def test_undo_restores_the_state():
    board = CounterBoard(CUSTOM["amazon"], cl.Board(6), lambda: None)
    board.put((2, 2))
    before = (dict(board.counters), list(board.undo_stack), list(board.pieces), set(board.tried))
    found = []
    place(board, 2, found.append)
    assert found
    assert (board.counters, board.undo_stack, board.pieces, board.tried) == before


@pytest.mark.parametrize("piece", brute.PIECES)
def test_formulas_and_patterns_on_rectangles(piece):
    for rows, cols in product(range(1, 8), range(1, 10)):
        most = len(cl.counts_by_k(cl.Piece("twin", **moves_of(piece)), (rows, cols))) - 1
        found = cl.find_placement(piece, (rows, cols), "max")
        assert cl.max_pieces(piece, (rows, cols), method="formula") == len(found) == most
        assert brute.peaceful(piece, found.squares)


def moves_of(piece):
    piece = cl.find_placement(piece, 1).piece
    return {"leaps": piece.leaps, "rides": piece.rides}


def test_n_queens_pattern_on_every_size():
    for n in range(4, 129):
        squares = cl.find_placement("queen", n).squares
        assert len(squares) == n and brute.peaceful("queen", squares) and max(map(max, squares)) < n


@pytest.mark.parametrize("size", [(33, 33), (128, 128), (20, 31), (30, 12)])
@pytest.mark.parametrize("piece", ["king", "rook", "bishop", "knight"])
def test_the_first_largest_placement_comes_without_a_stall(piece, size):
    first = cl.placements(piece, size, "max")[0]
    assert len(first) == cl.max_pieces(piece, size) == len(cl.find_placement(piece, size, "max"))
    assert cl.fault(first) is None


def test_large_boards_by_published_formulas():
    n = 32  # V. Kotesovec, Non-attacking chess pieces; OEIS A036464 and A061996
    assert cl.count_placements("queen", n, 2) == n * (n - 1) * (n - 2) * (3 * n - 1) // 6
    kings = (n - 1) * (n - 2) * (n**4 + 3 * n**3 - 20 * n**2 - 30 * n + 132) // 6
    assert cl.count_placements("king", n, 3) == kings
    assert cl.count_placements("rook", 128, 50) == comb(128, 50) ** 2 * factorial(50)
    assert cl.count_placements("bishop", 128, "max") == 2**128
    assert cl.count_placements("knight", 128, 8193) == 0


def test_index_and_sample():
    kings = cl.placements("king", 8, 16)
    assert kings[3000] == next(islice(kings, 3000, None))
    assert kings[-1] == kings[281_570]
    with pytest.raises(IndexError):
        kings[281_571]
    queens = cl.placements("queen", 6)
    drawn = Counter(queens.sample(seed) for seed in range(400))
    assert len(drawn) == 4 and min(drawn.values()) > 70
    assert queens.sample(5) == queens.sample(5)
    assert cl.placements("queen", 10)[-1].squares == tuple(
        (row, 9 - col) for row, col in cl.placements("queen", 10)[0].squares
    )


def test_no_probe_makes_no_estimate():
    with pytest.raises(cl.GaveUp, match="no time for an estimate") as caught:
        cl.count_placements("king", 128, 500, time_limit=0.01)
    assert caught.value.estimate is None


def test_a_few_lucky_probes_make_no_estimate():
    """The light squares alone hold 10^28 of these. The mean of a thousand probes is some 10^17."""
    with pytest.raises(cl.GaveUp, match="There is no estimate") as caught:
        cl.count_placements("knight", 16, 100, time_limit=2)
    assert caught.value.estimate is None


def test_giving_up_is_not_zero():
    with pytest.raises(cl.GaveUp, match="steps so far.*Estimate.*not a count") as caught:
        cl.count_placements("queen", 20, time_limit=3)
    assert 0.1 < caught.value.estimate / 39_029_188_884 < 10  # OEIS A000170
    for method in ("counters", "marks"):
        with pytest.raises(cl.GaveUp):
            list(cl.placements("queen", 30, method=method, time_limit=0.1))
    with pytest.raises(cl.GaveUp) as caught:
        cl.max_pieces("king", 8, method="search", time_limit=0.2)
    assert len(caught.value.partial) == 16


@pytest.mark.parametrize("method", ["counters", "marks"])
def test_a_deep_search_neither_overflows_nor_moves_the_limit(method):
    limit = sys.getrecursionlimit()
    assert len(next(iter(cl.placements("king", 66, "max", method=method)))) == 33 * 33
    assert sys.getrecursionlimit() == limit
