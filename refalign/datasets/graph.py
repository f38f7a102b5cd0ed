"""Graphs as bit masks: bit ``j`` of ``partners[i]`` says that ``i`` and ``j`` are linked."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Sequence

SOLVED_EXACTLY = 30  # nodes; the search for the best set then takes at most 3**10 steps


def members(mask: int) -> Iterator[int]:
    """
    >>> list(members(0b10110))
    [1, 2, 4]
    """
    digits = bin(mask)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


def size(mask: int) -> int:
    return bin(mask).count("1")


def components(partners: Sequence[int], nodes: int) -> Iterator[int]:
    """The connected components among ``nodes``, in the order of their lowest members."""
    while nodes:
        component = frontier = nodes & -nodes
        while frontier:
            reached = 0
            for node in members(frontier):
                reached |= partners[node]
            frontier = reached & nodes & ~component
            component |= frontier
        nodes ^= component
        yield component


def independent_set(partners: Sequence[int], nodes: int) -> int:
    """Many nodes of which no two are linked, and to which no other can be added.

    In each component, take the node with the fewest partners left, the lowest among equals, and
    drop its partners. Once few enough are left, take the largest set that there is among those.
    """
    chosen = 0
    for left in components(partners, nodes):
        degrees = {node: size(partners[node] & left) for node in members(left)}
        queue = sorted((degree, node) for node, degree in degrees.items())
        while len(degrees) > SOLVED_EXACTLY:
            degree, node = heapq.heappop(queue)
            if degrees.get(node) == degree:
                chosen |= 1 << node
                gone = partners[node] & left | 1 << node
                left, touched = left ^ gone, 0
                for other in members(gone):
                    touched |= partners[other]
                    del degrees[other]
                for other in members(touched & left):
                    degrees[other] = size(partners[other] & left)
                    heapq.heappush(queue, (degrees[other], other))
        chosen |= _largest(partners, left)
    return chosen


def _largest(partners: Sequence[int], nodes: int) -> int:
    """A largest independent set holds any given node or one of its partners, so try each."""
    chosen = 0
    for left in components(partners, nodes):
        node = min(members(left), key=lambda other: size(partners[other] & left))
        tries = [
            1 << first | _largest(partners, left & ~partners[first] ^ 1 << first)
            for first in [node, *members(partners[node] & left)]
        ]
        chosen |= max(tries, key=size)
    return chosen
