"""One plain sentence for each moment of a search."""

from functools import partial

from chesslab.core.words import brief, plural
from chesslab.puzzles.decoders import Choice
from chesslab.puzzles.puzzle import Puzzle
from chesslab.recording.moment import label
from chesslab.recording.values import thawed
from chesslab.recording.variable import GONE
from chesslab.tracing.search import Search


def narrate(search: Search, time: int) -> str:
    if time == search.end and search.stopped:
        is_crash = search.recording.outcome.error is not None
        return f"The {'function crashes' if is_crash else 'recording ends'} here. {search.stopped}"
    if time == 0:
        aside = " Choosing nothing is solution 1." if search.solution_number(0) else ""
        return f"Nothing has run yet.{aside}"
    parts, puzzle = [], search.puzzle
    if puzzle:
        went, came = search.change_at(time)
        parts += [_lift(search, puzzle, time, went)] if went else []
        parts += [_put(search, puzzle, time, came)] if came else []
        if refused := search.refusals.at(time):
            parts.append(_refusal(search, puzzle, time, refused))
    if time == search.end:
        parts.append(_ending(search))
    return " ".join(parts) or _line(search, time)


def returned(search: Search, time: int) -> str | None:
    """What a call has just handed back, if one has."""
    recording = search.recording
    call, previous = recording.where(time)[0], recording.where(max(time - 1, 0))[0]
    if previous == call or recording.caller[previous] != call or not previous:
        return None
    value, name = recording.returned[previous], label(recording, previous)
    if recording.function[previous].is_generator or value is GONE:
        return f"{name} hands back to its caller."
    return f"{name} returns {brief(thawed(value))}."


def _ending(search: Search) -> str:
    if search.puzzle and search.puzzle.is_taught and search.solutions is not None:
        return f"The search is over, with {plural(len(search.solutions), 'solution')} found."
    if search.recording.outcome.exit:
        return "It calls exit(), and that is the end."
    if search.recording.function[-1] and search.recording.function[1].is_top_level:
        return "The program is done."
    return f"The function is done, and gives {search.result}."


def _line(search: Search, time: int) -> str:
    recording = search.recording
    call, line = recording.where(time)
    if recording.began[call] == time and recording.function[call].is_top_level:
        return "The program begins."
    if recording.began[call] == time:
        return f"The call {label(recording, call)} begins."
    text = recording.function[call].text_of(line).split("  #")[0]
    running = f"{recording.function[call].name} runs line {line}{text and ': '}{text}"
    return returned(search, time) or running


def _aside(search: Search, puzzle: Puzzle, time: int, choice: Choice) -> str:
    return puzzle.aside(choice, partial(search.look, time - 1), partial(search.look, time))


def _put(search: Search, puzzle: Puzzle, time: int, came: list[Choice]) -> str:
    path = search.path_at(time)
    if len(came) > 1:
        sentence = f"{len(came):,} choices come at once, the last {puzzle.name(came[-1])}."
    else:
        sentence = f"{puzzle.put(came[0], len(path))}{_aside(search, puzzle, time, came[0])}."
    if conflict := search.newest_conflict(time):
        return f"{sentence} {conflict.sentence}"
    number = search.solution_number(search.tree.node_at(time))
    return f"{sentence} That is solution {number:,}." if number else sentence


def _lift(search: Search, puzzle: Puzzle, time: int, went: list[Choice]) -> str:
    if len(went) > 1:
        return f"{len(went):,} choices are taken back, the oldest {puzzle.name(went[0])}."
    tree = search.tree
    node = tree.nodes[tree.move_at(time) - 1]
    lifted = f"{puzzle.lift(went[0])}{_aside(search, puzzle, time, went[0])}."
    if tree.choice[node] != went[0]:
        return f"Now {lifted} It is not the newest choice."
    if not tree.is_leaf(node):
        return f"The search below it is over, and {lifted}"
    if search.solution_number(node):
        return f"The solution is complete, and {lifted}"
    if search.stops_short:
        return f"Now {lifted}"
    return f"Nothing was added after it, and {lifted}"


def _refusal(search: Search, puzzle: Puzzle, time: int, choice: Choice) -> str:
    conflict = puzzle.conflict(search.path_at(time), choice)
    why = conflict.why_not if conflict else puzzle.why_not(choice, partial(search.look, time))
    if why:
        return f"Not {puzzle.name(choice)}: {why}."
    return f"It passes over {puzzle.name(choice)}, which no rule of the puzzle forbids."
