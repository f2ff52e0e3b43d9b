"""Pairs of students whose code shares much that the rest of the class does not have."""

import io
from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from copydetect import CodeFingerprint

_TOKENS = 25  # the length of a fingerprint, in characters, once each name has become one letter
_LEAST_PRINTS, _LEAST_SHARE = 60, 0.7
_MOST_PAIRS = 50


class Pair(NamedTuple):
    share: float  # of the uncommon fingerprints of the shorter code
    first: str
    second: str


def similar_pairs(codes: dict[str, str]) -> list[Pair]:
    """What many have in common comes from the lessons, or is simply the natural way to do it."""
    many = min(max(4, len(codes) // 10), 30)
    holders: dict[int, list[str]] = defaultdict(list)
    for student, code in codes.items():
        if len(code) > 4 * _TOKENS:
            for each in CodeFingerprint(
                "answer.py", _TOKENS, 1, fp=io.StringIO(code[:50_000])
            ).hashes:
                holders[each].append(student)
    uncommon = [students for students in holders.values() if len(students) <= many]
    own = Counter(student for students in uncommon for student in students)
    shared = Counter(pair for students in uncommon for pair in combinations(students, 2))
    pairs = [
        Pair(n / min(own[a], own[b]), a, b) for (a, b), n in shared.items() if n >= _LEAST_PRINTS
    ]
    return sorted((each for each in pairs if each.share >= _LEAST_SHARE), reverse=True)[
        :_MOST_PAIRS
    ]
