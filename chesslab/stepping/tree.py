"""The search tree. A board is the path from the root to a node, so no board is ever stored."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from chesslab.core.lazy import lazy

NEVER = 2**32 - 1
_SAMPLE = 1_000  # nodes
Entry = tuple[Any, Any]  # a slot of a variable, such as an index, and the choice that it holds
Change = tuple[int, list[Entry], list[Entry]]  # a time, the entries that went, and those that came


class Tree:
    """The choices of a search. Node 0 is the empty board, and a subtree is a run of numbers.

    Step 0 is the start. Step s happens at `times[s]`, and leaves the search at `nodes[s]`.
    """

    def __init__(self, changes: Iterable[Change]) -> None:
        self.slot: list[Any] = [None]
        self.choice: list[Any] = [None]
        self.parent, self.depth = array("I", [0]), array("I", [0])
        self.born, self.died = array("I", [0]), array("I", [NEVER])  # at which step
        self.times, self.nodes = array("I", [0]), array("I", [0])
        self.moved_up: set[int] = set()  # choices that stayed when an older one was taken back
        # On the path to one of these nodes, the choices are not in the order of their slots.
        self.jumbled: set[int] = set()
        for time, went, came in changes:
            self._step(time, went, came)

    def _step(self, time: int, went: list[Entry], came: list[Entry]) -> None:
        step, node = len(self.times), self.nodes[-1]
        to_go, stay = list(went), []
        while to_go and node:
            if (entry := (self.slot[node], self.choice[node])) in to_go:
                to_go.remove(entry)
            else:
                stay.append(entry)
            self.died[node] = step
            node = self.parent[node]
        if len(came) > 1 and all(type(slot) is int for slot, _ in came):
            came = sorted(came, key=lambda entry: entry[0])
        self.moved_up.update(range(len(self), len(self) + len(stay)))
        for slot, choice in stay[::-1] + came:
            if stay or node in self.jumbled or slot != self.depth[node]:
                self.jumbled.add(len(self.choice))
            self.slot.append(slot)
            self.choice.append(choice)
            self.parent.append(node)
            self.depth.append(self.depth[node] + 1)
            self.born.append(step)
            self.died.append(NEVER)
            node = len(self.choice) - 1
        self.times.append(time)
        self.nodes.append(node)

    def end_at_last_node(self) -> None:
        del self.times[self.born[-1] + 1 :], self.nodes[self.born[-1] + 1 :]
        for node in self.path(len(self) - 1):
            self.died[node] = NEVER

    def __len__(self) -> int:
        return len(self.choice)

    def step_at(self, time: int) -> int:
        return bisect_right(self.times, time) - 1

    def path(self, node: int) -> list[int]:
        """The nodes from the root's child down to this one."""
        nodes = []
        while node:
            nodes.append(node)
            node = self.parent[node]
        return nodes[::-1]

    def choices(self, node: int) -> tuple[Any, ...]:
        return tuple(self.choice[each] for each in self.path(node))

    def walk(self) -> Iterator[tuple[int, list[Any]]]:
        """Each node but the root, with the choices above it. The same list is used for them all."""
        above: list[Any] = []
        for node in range(1, len(self)):
            del above[self.depth[node] - 1 :]
            yield node, above
            above.append(self.choice[node])

    def node_at(self, time: int) -> int:
        return self.nodes[self.step_at(time)]

    def time_of(self, node: int) -> int:
        return self.times[self.born[node]]

    def made_before(self, node: int) -> int:
        """How many choices are made before this node. One that only moves up is not made again."""
        if self.comes_back:  # Each of its boards has one new choice. The others are old.
            return int(np.count_nonzero(np.diff(self.born[:node])))
        return node - 1 - sum(each < node for each in self.moved_up)

    def is_leaf(self, node: int) -> bool:
        return node + 1 == len(self) or self.parent[node + 1] != node

    def is_stopped_at(self, node: int) -> bool:
        """Where several choices come at once, only the last makes a board that ever stood."""
        return self.nodes[self.born[node]] == node

    def is_built_on(self, node: int) -> bool:
        return self.is_stopped_at(node) and not self.is_leaf(node)

    def children(self, node: int) -> Iterator[int]:
        child = node + 1
        while child < node + self.size[node]:
            yield child
            child += self.size[child]

    @lazy
    def size(self) -> list[int]:
        """How many nodes each subtree has."""
        size = [1] * len(self)
        for node in range(len(self) - 1, 0, -1):
            size[self.parent[node]] += size[node]
        return size

    @lazy
    def comes_back(self) -> bool:
        """Is a choice made twice in one place, as in a search by levels? Then a leaf may go on."""
        made = [*zip(self.parent[:_SAMPLE], self.slot, self.choice, strict=False)]
        return len({*made}) < len(made)

    @property
    def grows_in_front(self) -> bool:
        """Does the board ever get one choice longer, but not at its end?"""
        longer = ((a, b) for a, b in pairwise(self.nodes) if self.depth[b] == self.depth[a] + 1)
        return any(self.parent[b] != a for a, b in longer)

    @lazy
    def height(self) -> int:
        return max(self.depth)
