"""Two twins of the taught tour search. They make the same visits in the same order."""

from collections.abc import Iterator

from chesslab.core.limits import Budget, deep_recursion
from chesslab.fast.course import Course

STRIDE = 20_000  # visits between two looks at the clock


def plain_tour(course: Course, budget: Budget) -> list[int]:
    """The quick twin: it never makes a call that would be refused. Empty if there is no tour."""
    neighbours = [course.neighbours.get(cell, []) for cell in range(course.length)]
    free = [True] * course.length
    path: list[int] = []
    visits = 0

    def visit(cell: int, left: int) -> bool:
        nonlocal visits
        visits += 1
        if visits == STRIDE:
            visits = 0
            budget.step(STRIDE)
        if not left and course.may_end_at(cell):
            path.append(cell)
            return True
        free[cell] = False
        for target in neighbours[cell]:
            if free[target] and visit(target, left - 1):
                path.append(cell)
                return True
        free[cell] = True
        return False

    with deep_recursion():
        visit(course.start, len(course.cells) - 1)
    budget.steps += visits
    return path[::-1]


def walk(course: Course) -> Iterator[list[int]]:
    """The twin with an explicit stack. It yields the path after each change, so it can pause."""
    path, visited = [course.start], {course.start}
    untried = [iter(course.neighbours[course.start])]  # what each call would remember
    yield path
    while path and not (len(path) == len(course.cells) and course.may_end_at(path[-1])):
        target = next((cell for cell in untried[-1] if cell not in visited), None)
        if target is None:  # un-choose: the call returns
            visited.remove(path.pop())
            untried.pop()
        else:  # choose: a new call begins
            path.append(target)
            visited.add(target)
            untried.append(iter(course.neighbours[target]))
        yield path


class LiveSearch:
    """The plain search, a few changes at a time, for a view that shows it as it runs."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.path: list[int] = []
        self.visits = 0
        self.finished = False
        self._changes = walk(course)

    def advance(self, changes: int) -> None:
        for _ in range(changes):
            before = len(self.path)
            if next_path := next(self._changes, None):
                self.path = next_path
                self.visits += len(self.path) > before
            else:
                self.finished = True
                return

    @property
    def calls(self) -> int:
        return self.course.calls(self.path, self.visits)
