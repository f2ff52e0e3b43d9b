"""What a program's names and questions say that a value is for."""

import re

# Such as n, BOARD_SIZE, num_queens, rows or width.
_SIZE_NAME = re.compile(
    r"(?i)_*((chess)?_?board|grid|table|total|num(ber)?|no|nb?)?_?(of)?_?"
    r"(n|m|sizes?|dim(ension)?s?|side|len(gth)?|queens?|rows|col(umn)?s|width|height|board|square)"
    r"_?(count|num(ber)?|size|of_?board|[xy])?"
)
_SIZE_WORDS = re.compile(r"size|dimension|how many|number of|no\.? of|rows|col(umn)?s|width|height")
_START_WORDS = re.compile(r"start|position|initial|(?<![a-z])(row|col(umn)?|[xy]) *[:=,]")


def is_size_name(name: str) -> bool:
    return bool(_SIZE_NAME.fullmatch(name))


def is_start_name(name: str) -> bool:
    return "start" in name.lower() and not re.search("(?i)time|move|step|num|count", name)


def speaks_of_size(text: str) -> bool:
    return bool(_SIZE_WORDS.search(text.lower()))


def speaks_of_start(text: str) -> bool:
    return bool(_START_WORDS.search(text.lower()))
