"""The taught placement searches, drawn with the counters and marks that were recorded."""

from dataclasses import replace

from chesslab.core.scene import Scene
from chesslab.core.words import plural
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.placing import Placing
from chesslab.puzzles.puzzle import Look, Path
from chesslab.recording.variable import Variable


class WithCounters(Placing):
    is_taught = True
    counters: Variable
    tried: Variable

    def scene(self, path: Path, look: Look) -> Scene:
        scene = super().scene(path, look)
        return replace(scene, counters=look(self.counters), tried=sorted(look(self.tried)))

    def aside(self, choice: Choice, before: Look, now: Look) -> str:
        old, new = before(self.counters), now(self.counters)
        changes = [new[square] - old[square] for square in new if new[square] != old[square]]
        if not changes:
            return ", and no counter changes"
        verb, way = "goes" if len(changes) == 1 else "go", "up" if sum(changes) > 0 else "down"
        return f", and {plural(len(changes), 'counter')} {verb} {way}"

    def why_not(self, choice: Choice, look: Look) -> str | None:
        return "it is marked as tried" if choice[0] in look(self.tried) else None


class WithMarks(Placing):
    is_taught = True
    marks: Variable

    def scene(self, path: Path, look: Look) -> Scene:
        return replace(super().scene(path, look), marks=look(self.marks))

    def aside(self, choice: Choice, before: Look, now: Look) -> str:
        return f", and its mark becomes {now(self.marks)[choice[0]]:+}"

    def why_not(self, choice: Choice, look: Look) -> str | None:
        mark = look(self.marks)[choice[0]]
        return f"it was tried at step {-mark}" if mark < 0 else None
