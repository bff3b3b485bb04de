"""A machine: where its ranks are, its routes, and what its links cost."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from fractions import Fraction


def rounded(time: Fraction) -> int:
    return math.floor(time + Fraction(1, 2))


@dataclass
class Link:
    alpha: int = 0
    beta: Fraction = Fraction(0)
    gap: int = 0
    overhead: int = 0
    times: dict[int, int] = field(default_factory=dict)  # by size

    def time(self, size: int) -> int:
        if not self.times:
            return self.alpha + rounded(self.beta * size)
        below = max((known for known in self.times if known <= size), default=None)
        above = min((known for known in self.times if known > size), default=None)
        if below is None:
            return self.times[min(self.times)]
        slope = self.beta
        if above is not None:
            slope = Fraction(self.times[above] - self.times[below], above - below)
        return self.times[below] + rounded(slope * (size - below))

    def wire(self, size: int) -> int:
        return min(rounded(self.beta * size), self.time(size))


@dataclass
class Machine:
    topology: str
    nodes: int
    shape: tuple[int, ...]  # a grid's sides, or a tree's arity
    switching: str
    network: Link
    hop_latency: int
    ranks: int
    starts_up_once: bool = False
    taper: int = 1
    node_ranks: int = 1
    socket_ranks: int = 0  # 0: no sockets
    cards: int = 1
    map_by: str = "core"
    node_link: Link = field(default_factory=Link)
    socket_link: Link = field(default_factory=Link)
    memory_beta: Fraction = Fraction(0)

    def node(self, rank: int) -> int:
        return rank % self.nodes if self.map_by == "node" else rank // self.node_ranks

    def neighbours(self, rank: int) -> list[int]:
        """The ranks on its node."""
        return [other for other in range(self.ranks) if self.node(other) == self.node(rank)]

    def socket(self, rank: int) -> int:
        index = self.neighbours(rank).index(rank)
        if self.map_by == "socket":
            return index % (self.node_ranks // self.socket_ranks)
        return index // self.socket_ranks

    def card(self, rank: int) -> int:
        """Counted through the whole machine."""
        neighbours = self.neighbours(rank)
        return self.node(rank) * self.cards + neighbours.index(rank) * self.cards // len(neighbours)

    def link(self, source: int, to: int) -> Link:
        if source == to:
            return Link()
        if self.node(source) != self.node(to):
            return self.network
        share_socket = self.socket_ranks > 0 and self.socket(source) == self.socket(to)
        return self.socket_link if share_socket else self.node_link

    def next_hop(self, at: int, to: int) -> int:
        if self.topology == "full":
            return to
        if self.topology == "hypercube":
            differing = at ^ to
            return at ^ (differing & -differing)
        if self.topology == "tree":
            arity = self.shape[0]
            while to > at:
                if (to - 1) // arity == at:
                    return to
                to = (to - 1) // arity
            return (at - 1) // arity
        stride = 1
        for side in reversed(self.shape or (self.nodes,)):  # a ring is a torus with one side
            here, there = at // stride % side, to // stride % side
            if here != there:
                if self.topology == "mesh":
                    upward = there > here
                else:
                    upward = (there - here) % side <= (here - there) % side
                return at + ((here + (1 if upward else -1)) % side - here) * stride
            stride *= side
        raise ValueError("a node has no route to itself")

    def channels(self, at: int, to: int, card: int) -> list[object]:
        """From one node to a card of another, with None for a hop that nothing can contend for."""
        if self.topology == "full":
            return [None]
        if self.topology == "fat-tree":
            return [None, *self.lanes(at, to, card, self.shape[0]), None]
        if self.topology == "omega":
            # Each stage shifts one more bit of the destination into the wire's number.
            bits = self.nodes.bit_length() - 1
            both = at << bits | to
            return [(stage, (both >> bits - stage) % self.nodes) for stage in range(bits + 1)]
        step = self.next_hop(at, to)
        return [(at, step), *(self.channels(step, to, card) if step != to else [])]

    def lanes(self, at: int, to: int, card: int, room: int) -> list[object]:
        """Above the switches of a fat tree that have room for so many nodes."""
        if at // room == to // room:
            return []
        lane = card % math.ceil(Fraction(room * self.cards, self.taper))
        higher = self.lanes(at, to, card, room * self.shape[0])
        return [("up", room, at // room, lane), *higher, ("down", room, to // room, lane)]
