"""One plain sentence for each moment of a search."""

from bisect import bisect_left

from chesslab.core.board import Square
from chesslab.core.errors import brief, plural
from chesslab.core.pieces import attacks
from chesslab.tracing.search import Search


def narrate(search: Search, time: int) -> str:
    if time == search.end and search.stopped:
        cut = (
            "The function crashes here."
            if search.recording.outcome.error
            else "The recording ends here."
        )
        return f"{cut} {search.stopped}"
    if time == 0:
        return "Nothing has run yet."
    went, came = search.change_at(time) if search.rules else ([], [])
    parts = [_lift(search, time, went)] if went else []
    parts += [_put(search, time, came)] if came else []
    if time == search.end:
        parts.append(_ending(search))
    return " ".join(parts) or _line(search, time)


def _ending(search: Search) -> str:
    if search.method:
        return f"The search is over, with {plural(len(search.solutions), 'solution')} found."
    return f"The function is done, and gives {search.result}."


def _line(search: Search, time: int) -> str:
    recording = search.recording
    (call, line), (previous, _) = recording.where(time), recording.where(time - 1)
    if recording.began[call] == time:
        return f"The call {recording.label(call)} begins."
    if previous != call and recording.caller[previous] == call:
        value, label = recording.returned[previous], recording.label(previous)
        if recording.function[previous].is_generator:
            return f"{label} hands back to its caller."
        return f"{label} returns{'' if value is ... else f' {brief(value)}'}."
    text = recording.function[call].text_of(line).split("  #")[0]
    return f"{recording.function[call].name} runs line {line}{text and ': '}{text}"


def _put(search: Search, time: int, squares: list[Square]) -> str:
    rules, tree, node = search.rules, search.tree, search.node_at(time)
    assert rules
    square, name = squares[-1], rules.piece.name if rules.piece else "mark"
    if len(squares) > 1:
        sentence = f"{plural(len(squares), 'square')} are taken at once, the last {square}."
    elif rules.is_tour:
        sentence = f"The knight visits {square}, its square number {tree.depth[node]}."
    elif search.method == "counters":
        sentence = f"The next {name} goes on {square}, and {_counters(search, square)} up."
    elif search.method == "marks":
        sentence = f"No {name} is in sight from {square}, so it is marked +{tree.depth[node]}."
    else:
        sentence = f"The next {name} goes on {square}."
    if pair := rules.clash(tree, node):
        return f"{sentence} {rules.describe(pair)}"
    if number := _solution_number(search, node):
        return f"{sentence} That is {'a tour' if rules.is_tour else f'solution {number:,}'}."
    return sentence


def _lift(search: Search, time: int, squares: list[Square]) -> str:
    rules, tree = search.rules, search.tree
    assert rules
    if len(squares) > 1:
        return f"{plural(len(squares), 'square')} are given up, back to {squares[0]}."
    square, node = squares[0], tree.nodes[tree.move_at(time) - 1]
    if _solution_number(search, node):
        why = "The solution is complete"
    elif not tree.is_leaf(node):
        why = "Every way on has been tried" if search.method else "The search below it is over"
    elif search.method:
        why = "No move is left" if rules.is_tour else "No free square is left"
    else:
        why = "Nothing was added after it"
    if rules.is_tour:
        return f"{why}, so the knight backs off {square}."
    lifted = f"{why}, so the {rules.piece or 'mark'} at {square} is lifted"
    if search.method == "counters":
        return f"{lifted} and {_counters(search, square)} down."
    if search.method == "marks":
        return f"{lifted}: its mark flips to -{tree.depth[node]}."
    return f"{lifted}."


def _counters(search: Search, square: Square) -> str:
    assert search.rules and search.rules.piece
    count = len(attacks(search.rules.piece, search.rules.board, square))
    return f"{plural(count, 'counter')} {'goes' if count == 1 else 'go'}"


def _solution_number(search: Search, node: int) -> int:
    """Counting from 1. It is 0 for a node that is no solution."""
    index = bisect_left(search.solutions, node)
    return index + 1 if search.solutions[index : index + 1] == [node] else 0
