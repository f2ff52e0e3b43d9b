"""What the checks, the stepper and the taught searches need to know about a puzzle."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from chesslab.core.board import Square
from chesslab.core.scene import Scene
from chesslab.puzzles.decoders import Choice, Reading
from chesslab.recording.variable import Variable

Path = Sequence[Choice]  # the choices that stand, oldest first
# Gives the value that something has just now: an argument by its position, or a Variable.
Look = Callable[[Any], Any]


class Conflict(NamedTuple):
    """A rule that a choice breaks."""

    kind: str  # as in `report.mistake`
    sentence: str  # for a choice that was made
    places: tuple[Any, ...]  # the earlier place and the new one, or just the new one
    why_not: str  # for a choice that was refused: it follows "Not (0, 1):"


def nowhere_to_stand(kind: str, square: Square, where: str) -> Conflict:
    """The conflict for a square that is `where`, such as "blocked" or "off the board"."""
    return Conflict(kind, f"The square {square} is {where}.", (square,), f"it is {where}")


class Puzzle:
    """A puzzle's rules, picture and words. A choice is a place and what goes there."""

    has_rules = True  # Without them, nothing is said of solutions or of trouble.
    counts_solutions = True  # False if it is not known what makes a solution.
    has_squares = True  # Are the places (row, col)?
    needs_undo = True  # Is it a fault to go on with a failed choice still standing?
    one_at_a_time = True  # Must a search make just one choice for each call?
    may_be_greedy = False  # Can a search that never takes anything back be a search for it?
    collects = False  # Is the state a list of answers, not something that a search extends?
    is_ordered = False  # Do the rules depend on the order of the choices?
    is_taught = False  # Is the search one of the kit's own?
    shows_case = False  # Is the picture worth showing before any choice is made?

    def readings(self, variable: Variable) -> Iterable[Reading]:
        """The ways in which this variable could hold the choices."""
        return ()

    def conflict(self, path: Path, choice: Choice) -> Conflict | None:
        """The rule that this choice breaks, after those of the path."""
        return None

    def is_solution(self, path: Path) -> bool:
        """Is this path complete? It is asked only of paths with no conflict."""
        return False

    def lacks_only_last(self, path: Path) -> bool:
        """Would one more choice make a solution? Some programs never store their last one."""
        return False

    def scene(self, path: Path, look: Look) -> Scene:
        raise NotImplementedError

    def spot(self, place: Any) -> Square:
        """Where a place is in the picture."""
        return place  # type: ignore[no-any-return]

    def parts(self, choice: Choice) -> tuple[Any, ...]:
        """The values that a program needs to name this choice, such as a row and a column."""
        return tuple(choice[0])

    def from_parts(self, parts: tuple[Any, ...]) -> Choice:
        return parts, None

    def label(self, choice: Choice) -> str:
        """A few characters for this choice's node in the tree."""
        return "{},{}".format(*choice[0])

    def name(self, choice: Choice) -> str:
        """The choice within a sentence, as in "Not (0, 1)"."""
        return str(choice[0])

    def put(self, choice: Choice, depth: int) -> str:
        return f"{self.name(choice)} is chosen"

    def lift(self, choice: Choice) -> str:
        return f"{self.name(choice)} is taken back"

    def aside(self, choice: Choice, before: Look, now: Look) -> str:
        """What else has changed with this choice, as the end of its sentence."""
        return ""

    def why_not(self, choice: Choice, look: Look) -> str | None:
        """Why the search refuses a choice that breaks no rule, if that is known."""
        return None

    def marked(self, scene: Scene, conflict: Conflict | None) -> Scene:
        """The picture, with the places of this conflict marked."""
        spots = [*map(self.spot, conflict.places)] if conflict else []
        if len(spots) == 2:
            return replace(scene, clashes=[(spots[0], spots[1])])
        return replace(scene, wrong=spots) if spots else scene

    def first_conflict(self, path: Path) -> Conflict | None:
        conflicts = (self.conflict(path[:index], choice) for index, choice in enumerate(path))
        return next(filter(None, conflicts), None)


def places(path: Path) -> list[Any]:
    return [place for place, _ in path]


class Arguments(Puzzle):
    """A picture for a small function that is no search. `draw` is given its arguments."""

    has_rules, shows_case = False, True

    def __init__(self, count: int, draw: Callable[..., Scene]) -> None:
        self.count, self.draw = count, draw

    def scene(self, path: Path, look: Look) -> Scene:
        return self.draw(*map(look, range(self.count)))


def drawn_as(draw: Callable[..., Scene]) -> Callable[..., Arguments]:
    """Make the `puzzle=` of a task whose function is no search."""
    return lambda *case: Arguments(len(case), draw)
