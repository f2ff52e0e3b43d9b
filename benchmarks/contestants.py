"""The same work, modelled for the kit and for each peer. It runs one job in this process.

python contestants.py CONTESTANT JOB [ARGUMENT ...] prints the answer, then the seconds.
"""

import sys
import time
from collections import defaultdict
from itertools import combinations, pairwise, product


def squares(n):
    return list(product(range(n), repeat=2))


def is_jump(a, b):
    return abs((a[0] - b[0]) * (a[1] - b[1])) == 2


def jumps(n):
    steps = [(1, 2), (2, 1), (1, -2), (2, -1)]
    pairs = [((r, c), (r + down, c + across)) for r, c in squares(n) for down, across in steps]
    return [(a, b) for a, b in pairs if b[0] < n and 0 <= b[1] < n]


def cliques(piece, n):
    """The largest groups of squares that hold one piece at most: the tightest model."""
    if piece == "knight":
        return jumps(n)
    if piece == "king":
        return [[(r + i, c + j) for i, j in squares(2)] for r, c in squares(n - 1)]
    lines = defaultdict(list)
    for r, c in squares(n):
        straight, slant = [("row", r), ("col", c)], [("up", r + c), ("down", r - c)]
        for line in {"rook": straight, "bishop": slant, "queen": straight + slant}[piece]:
            lines[line].append((r, c))
    return list(lines.values())


def peaceful_queens(cols):
    return all(len({c + s * r for r, c in enumerate(cols)}) == len(cols) for s in (-1, 0, 1))


def is_closed_tour(path, n):
    return sorted(path) == squares(n) and all(is_jump(*step) for step in pairwise([*path, path[0]]))


class Kit:
    def __init__(self):
        import chesslab

        self.cl = chesslab

    def count(self, piece, n, k):
        return self.cl.count_placements(piece, n, k)

    def find_queens(self, n):
        return [col for _, col in self.cl.find_placement("queen", n).squares]

    def closed_tour(self, n):
        return list(self.cl.knights_tour(n, closed=True).path)

    def count_tours(self, n):
        return self.cl.count_tours(n, (0, 0))

    def plain_tour(self, n, row, col):
        return self.cl.knights_tour(n, (row, col), "plain").visits


class CpSat:
    def __init__(self):
        from ortools.sat.python import cp_model

        self.cp, self.model, self.solver = cp_model, cp_model.CpModel(), cp_model.CpSolver()

    def _count(self):
        class Counter(self.cp.CpSolverSolutionCallback):
            total = 0

            def on_solution_callback(self):
                self.total += 1

        counter, options = Counter(), self.solver.parameters
        options.enumerate_all_solutions, options.num_workers = True, 1
        options.linearization_level = 0
        assert self.solver.solve(self.model, counter) == self.cp.OPTIMAL
        return counter.total

    def _placing(self, piece, n, k):
        held = {square: self.model.new_bool_var("") for square in squares(n)}
        for clique in cliques(piece, n):
            is_needed = (
                k == n == len(clique)
                and piece in ("queen", "rook")
                and any(len({s[i] for s in clique}) == 1 for i in (0, 1))
            )
            add = self.model.add_exactly_one if is_needed else self.model.add_at_most_one
            add(held[square] for square in clique)
        self.model.add(sum(held.values()) == k)
        return held

    def count(self, piece, n, k):
        self._placing(piece, n, k)
        return self._count()

    def find_queens(self, n):
        held = self._placing("queen", n, n)
        self.solver.solve(self.model)
        return [col for (_, col), variable in held.items() if self.solver.value(variable)]

    def _circuit(self, n, is_open):
        arcs = {arc: self.model.new_bool_var("") for a, b in jumps(n) for arc in ((a, b), (b, a))}
        if is_open:  # One more node joins the end to the start.
            arcs |= {(square, (n, 0)): self.model.new_bool_var("") for square in squares(n)}
            arcs[(n, 0), (0, 0)] = True
        self.model.add_circuit(
            [(a[0] * n + a[1], b[0] * n + b[1], x) for (a, b), x in arcs.items()]
        )
        return arcs

    def closed_tour(self, n):
        arcs = self._circuit(n, is_open=False)
        self.solver.solve(self.model)
        after, path = dict(arc for arc, x in arcs.items() if self.solver.value(x)), [(0, 0)]
        while len(path) < n * n:
            path.append(after[path[-1]])
        return path

    def count_tours(self, n):
        self._circuit(n, is_open=True)
        return self._count()


class Constraint:
    def __init__(self):
        import constraint

        self.constraint, self.problem = constraint, constraint.Problem()

    def _queens(self, n):
        self.problem.addVariables(range(n), range(n))
        for a, b in combinations(range(n), 2):
            self.problem.addConstraint(lambda x, y, gap=b - a: x != y and abs(x - y) != gap, (a, b))

    def count(self, piece, n, k):
        if piece == "queen" and k == n:
            self._queens(n)
        else:  # one variable for each piece, in rising order, so that each set comes once
            cells = [[r * n + c for r, c in clique] for clique in cliques(piece, n)]
            clash = {pair for clique in cells for pair in combinations(sorted(clique), 2)}
            self.problem.addVariables(range(k), range(n * n))
            for pair in combinations(range(k), 2):
                self.problem.addConstraint(lambda x, y: x < y and (x, y) not in clash, pair)
        return len(self.problem.getSolutions())

    def find_queens(self, n):
        self.problem.setSolver(self.constraint.MinConflictsSolver())
        self._queens(n)
        return [col for _, col in sorted(self.problem.getSolution().items())]

    def _path(self, n, closed):
        self.problem.addVariable(0, [(0, 0)])
        self.problem.addVariables(range(1, n * n), squares(n))
        self.problem.addConstraint(self.constraint.AllDifferentConstraint())
        for pair in pairwise([*range(n * n), *[0] * closed]):
            self.problem.addConstraint(is_jump, pair)

    def closed_tour(self, n):
        self._path(n, closed=True)
        return [square for _, square in sorted(self.problem.getSolution().items())]

    def count_tours(self, n):
        self._path(n, closed=False)
        return len(self.problem.getSolutions())


class Graphillion:
    def __init__(self):
        import graphillion

        self.graphs, self.vertices = graphillion.GraphSet, graphillion.VertexSetSet
        self.universe = graphillion.Universe

    def _placing(self, piece, n, k):
        edges = sorted(
            {pair for each in cliques(piece, n) for pair in combinations(sorted(each), 2)}
        )
        self.universe.set_universe(edges, traversal="as-is" if piece != "bishop" else "greedy")
        return self.vertices.independent_sets(edges).graph_size(k)

    def count(self, piece, n, k):
        return self._placing(piece, n, k).len()

    def find_queens(self, n):
        return [col for _, col in sorted(self._placing("queen", n, n).choice())]

    def closed_tour(self, n):
        self.universe.set_universe(jumps(n))
        edges, path = self.graphs.cycles(is_hamilton=True).choice(), [(0, 0)]
        while len(path) < n * n:
            path.append(
                next(s for edge in edges if path[-1] in edge for s in edge if s not in path)
            )
        return path

    def count_tours(self, n):
        self.universe.set_universe([*jumps(n), *((s, (n, n)) for s in squares(n)[1:])])
        return self.graphs.paths((0, 0), (n, n), is_hamilton=True).len()


CONTESTANTS = {
    "kit": Kit,
    "CP-SAT": CpSat,
    "python-constraint": Constraint,
    "Graphillion": Graphillion,
}

if __name__ == "__main__":
    name, job, *words = sys.argv[1:]
    arguments = [int(word) if word.isdigit() else word for word in words]
    contestant = CONTESTANTS[name]()  # Imports are not timed. Building the model is.
    began = time.perf_counter()
    answer = getattr(contestant, job)(*arguments)
    seconds = time.perf_counter() - began
    if job == "find_queens":
        answer = len(answer) == arguments[0] and peaceful_queens(answer)
    if job == "closed_tour":
        answer = is_closed_tour(answer, arguments[0])
    print(answer, seconds)
