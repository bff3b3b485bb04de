"""The rules of docs/model.md, written as directly as possible and with no regard for speed.

    python3 reference.py SEED COUNT

prints COUNT random cases with their finish times, for model_test.c to hold the engine against.
Blank lines separate the cases, which have these lines:

    machine TOPOLOGY NODES SHAPE SWITCHING ALPHA BETA HOP_LATENCY
    RANK send TO BYTES TAG      post a synchronous send
    RANK eager TO BYTES TAG     post an eager send
    RANK recv SOURCE TAG        post a receive; -1 matches any source or tag
    RANK wait                   wait for all that the rank has posted
    RANK compute TIME
    finish TIME...              for each rank; `never` if it stays blocked

Times are in picoseconds. SHAPE is a grid's sides, a tree's arity or -. Rank r runs on node r.
"""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

ANY = -1
MICROSECOND = 1_000_000

Step = tuple[str, tuple[int, ...]]  # a verb and its arguments
Program = list[Step]
WAIT: Step = ("wait", ())

# ---- Machines ----


@dataclass
class Machine:
    topology: str
    nodes: int
    shape: tuple[int, ...]
    switching: str
    alpha: int
    beta: Fraction
    hop_latency: int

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

    def transfer_path(self, at: int, to: int) -> list[int]:
        path = [at, self.next_hop(at, to)]
        while self.switching == "cut-through" and path[-1] != to:
            path.append(self.next_hop(path[-1], to))
        return path

    def duration(self, size: int, hops: int) -> int:
        return self.alpha + hops * self.hop_latency + math.floor(self.beta * size + Fraction(1, 2))


# ---- Messages and processes ----


@dataclass(eq=False)
class Message:
    source: int
    to: int
    size: int
    tag: int
    eager: bool
    is_matched: bool = False
    has_left: bool = False
    has_arrived: bool = False

    def can_travel(self) -> bool:
        return self.eager or self.is_matched

    def is_complete(self) -> bool:
        return self.has_left or (self.source == self.to and self.can_travel())


@dataclass(eq=False)
class Receive:
    source: int
    tag: int
    message: Message | None = None

    def accepts(self, message: Message) -> bool:
        return self.source in (ANY, message.source) and self.tag in (ANY, message.tag)

    def is_complete(self) -> bool:
        return self.message is not None and self.message.has_arrived


@dataclass
class Node:
    """A node's process and queues."""

    steps: Program
    wakes: int = 0
    finish: int | None = None
    posted: list[Message | Receive] = field(default_factory=list)
    unseen: list[Message] = field(default_factory=list)  # addressed here, but not yet visible
    unmatched_sends: list[Message] = field(default_factory=list)  # visible here
    unmatched_receives: list[Receive] = field(default_factory=list)
    outbox: list[Message] = field(default_factory=list)

    def match(self) -> None:
        """Called after each new receive or visible message, so at most one pair fits."""
        for receive in self.unmatched_receives:
            for message in self.unmatched_sends:
                if receive.accepts(message):
                    self.unmatched_receives.remove(receive)
                    self.unmatched_sends.remove(message)
                    receive.message, message.is_matched = message, True
                    message.has_arrived |= message.source == message.to
                    return

    def reveal(self) -> None:
        """An eager message is visible once it arrives, and holds back its sender's later ones."""
        held_back: set[int] = set()
        for message in list(self.unseen):
            if message.source in held_back or (message.eager and not message.has_arrived):
                held_back.add(message.source)
            else:
                self.unseen.remove(message)
                self.unmatched_sends.append(message)
                self.match()


def run_process(nodes: list[Node], rank: int, now: int) -> None:
    """Runs a process until it blocks or finishes."""
    node = nodes[rank]
    while node.finish is None and node.wakes <= now:
        if not node.steps:
            node.finish = now
            return
        verb, arguments = node.steps[0]
        if verb == "wait":
            if not all(request.is_complete() for request in node.posted):
                return
            node.posted.clear()
        elif verb == "compute":
            node.wakes = now + arguments[0]
        elif verb == "recv":
            receive = Receive(source=arguments[0], tag=arguments[1])
            node.posted.append(receive)
            node.unmatched_receives.append(receive)
            node.match()
        else:
            to, size, tag = arguments
            message = Message(rank, to, size, tag, eager=verb == "eager")
            node.posted.append(message)
            if to == rank:
                message.has_arrived = message.eager
            else:
                node.outbox.append(message)
            nodes[to].unseen.append(message)
            nodes[to].reveal()
        node.steps.pop(0)


# ---- Transfers and rounds ----


@dataclass
class Transfer:
    message: Message
    path: list[int]
    end: int | None = None  # None while it waits

    def needs(self) -> set[tuple[int | str, int]]:
        """The receive port where it ends, and the channels on its way."""
        return {("receive port", self.path[-1]), *zip(self.path, self.path[1:])}


@dataclass
class Network:
    machine: Machine
    nodes: list[Node]
    # By the node whose send port has taken it, in the order in which they were taken.
    transfers: dict[int, Transfer] = field(default_factory=dict)

    def end_transfers(self, now: int) -> None:
        for sender, transfer in list(self.transfers.items()):
            if transfer.end != now:
                continue
            del self.transfers[sender]
            message, reached = transfer.message, transfer.path[-1]
            message.has_left = True
            if reached == message.to:
                message.has_arrived = True
                self.nodes[reached].reveal()
            else:
                self.nodes[reached].outbox.append(message)

    def take_messages(self) -> None:
        for sender, node in enumerate(self.nodes):
            message = next((m for m in node.outbox if m.can_travel()), None)
            if message and sender not in self.transfers:
                node.outbox.remove(message)
                path = self.machine.transfer_path(sender, message.to)
                self.transfers[sender] = Transfer(message, path)

    def start_transfers(self, now: int) -> None:
        busy = {need for t in self.transfers.values() if t.end is not None for need in t.needs()}
        for transfer in self.transfers.values():
            if transfer.end is None and not busy & transfer.needs():
                busy |= transfer.needs()
                hops = len(transfer.path) - 1
                transfer.end = now + self.machine.duration(transfer.message.size, hops)


def simulate(machine: Machine, programs: list[Program]) -> list[int | None]:
    """Each rank's finish time; None for a rank that stays blocked for ever."""
    nodes = [Node(list(program)) for program in programs]
    network = Network(machine, nodes)
    now = 0
    while True:
        network.end_transfers(now)
        for rank in range(machine.nodes):
            run_process(nodes, rank, now)
        network.take_messages()
        network.start_transfers(now)
        coming = [t.end for t in network.transfers.values() if t.end is not None]
        coming += [node.wakes for node in nodes if node.wakes > now]
        if not coming:
            return [node.finish for node in nodes]
        now = min(coming)


# ---- Random cases ----

Option = TypeVar("Option")


def pick(rng: random.Random, options: Sequence[Option]) -> Option:
    """Python promises the same sequence in every version for random(), but not for choice()."""
    return options[int(rng.random() * len(options))]


def random_machine(rng: random.Random) -> Machine:
    """There are few distinct durations, so that ties and contention are common."""
    topology = pick(rng, ["full", "ring", "mesh", "torus", "hypercube", "tree"])
    shape: tuple[int, ...] = ()
    nodes = pick(rng, range(2, 13))
    if topology in ("mesh", "torus"):
        shape = pick(rng, [(2, 2), (2, 3), (3, 4), (4, 4), (2, 2, 3)])
        nodes = math.prod(shape)
    elif topology == "hypercube":
        nodes = pick(rng, [2, 4, 8, 16])
    elif topology == "tree":
        shape = (pick(rng, [2, 3]),)
    return Machine(
        topology,
        nodes,
        shape,
        switching=pick(rng, ["store-and-forward", "cut-through"]),
        alpha=pick(rng, [0, 1, 2, 20]) * MICROSECOND,
        beta=Fraction(pick(rng, ["0", "100", "1000", "1000", "41.6665"])),
        hop_latency=pick(rng, [0, 0, MICROSECOND]),
    )


def random_programs(rng: random.Random, ranks: int) -> list[Program]:
    """Every send has a receive, but early waits and wildcards make some cases deadlock."""
    programs: list[Program] = [[] for _ in range(ranks)]
    wildcard_chance = pick(rng, [0, 0, 0.3])
    for tag in range(pick(rng, [1, 2, 3])):
        for _ in range(pick(rng, range(1, 2 * ranks + 1))):
            source, to = pick(rng, range(ranks)), pick(rng, range(ranks))
            size = pick(rng, [0, 1000, 1000, 4000])
            programs[source].append((pick(rng, ["send", "eager"]), (to, size, tag)))
            wanted = (ANY if rng.random() < wildcard_chance else exact for exact in (source, tag))
            programs[to].append(("recv", tuple(wanted)))
            if rng.random() < 0.2:
                time = pick(rng, [1, 2, 3]) * MICROSECOND
                programs[pick(rng, [source, to])].append(("compute", (time,)))
            if rng.random() < 0.3:
                programs[pick(rng, [source, to])].append(WAIT)
        for program in programs:
            if program and program[-1] != WAIT:
                program.append(WAIT)
    return programs


def random_case(rng: random.Random) -> str:
    machine = random_machine(rng)
    programs = random_programs(rng, machine.nodes)
    shape = "x".join(map(str, machine.shape)) or "-"
    lines = [
        f"machine {machine.topology} {machine.nodes} {shape} {machine.switching}"
        f" {machine.alpha} {float(machine.beta):g} {machine.hop_latency}"
    ]
    for rank, program in enumerate(programs):
        lines += [" ".join(map(str, (rank, verb, *arguments))) for verb, arguments in program]
    finish = simulate(machine, programs)
    lines.append("finish " + " ".join("never" if time is None else str(time) for time in finish))
    return "\n".join(lines)


def main(arguments: list[str]) -> None:
    if len(arguments) != 2 or not all(argument.isdecimal() for argument in arguments):
        sys.exit("usage: python3 reference.py SEED COUNT, where both are whole numbers")
    rng = random.Random(int(arguments[0]))
    print("\n\n".join(random_case(rng) for _ in range(int(arguments[1]))))


if __name__ == "__main__":
    main(sys.argv[1:])
