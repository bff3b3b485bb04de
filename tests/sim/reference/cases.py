"""The rules of docs/model.md, written as directly as possible and with no regard for speed.

    python3 cases.py SEED COUNT [clusters]

prints COUNT random cases with their finish times, for model_test.c to hold the engine against.
Blank lines separate the cases, which have these lines:

    machine TOPOLOGY NODES SHAPE SWITCHING ALPHA BETA HOP_LATENCY
    set NAME VALUE              a further setting, as its flag
    RANK send TO BYTES TAG      post a synchronous send
    RANK eager TO BYTES TAG     post an eager send
    RANK recv SOURCE TAG        post a receive; -1 matches any source or tag
    RANK wait                   wait for all that the rank has posted
    RANK compute TIME
    finish TIME...              for each rank; `never` if it stays blocked

Times are in picoseconds. SHAPE is a grid's sides, a tree's arity or -. The placement is identity.
"""

from __future__ import annotations

import math
import random
import sys
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from machine import Link, Machine
from networks import simulate
from ranks import ANY, Program, Step

MICROSECOND = 1_000_000
WAIT: Step = ("wait", ())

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
    switching = pick(rng, ["store-and-forward", "cut-through"])
    network = Link(pick(rng, [0, 1, 2, 20]) * MICROSECOND, random_beta(rng))
    hop_latency = pick(rng, [0, 0, MICROSECOND])
    return Machine(topology, nodes, shape, switching, network, hop_latency, ranks=nodes)


def random_beta(rng: random.Random) -> Fraction:
    return Fraction(pick(rng, ["0", "100", "1000", "1000", "41.6665"]))


def random_link(rng: random.Random) -> Link:
    alpha = pick(rng, [0, 1, 2, 4]) * MICROSECOND
    gap, overhead = pick(rng, [0, 0, MICROSECOND]), pick(rng, [0, 0, alpha // 4, alpha // 2])
    last = alpha + pick(rng, [MICROSECOND // 2, 9 * MICROSECOND + 1])
    times = {100: alpha, 600: alpha + MICROSECOND, 3000: last} if rng.random() < 0.25 else {}
    return Link(alpha, random_beta(rng), gap, overhead, times)


def fill_nodes(rng: random.Random, machine: Machine) -> None:
    machine.node_ranks, machine.node_link = pick(rng, [2, 3, 4]), random_link(rng)
    machine.ranks = machine.nodes * machine.node_ranks - pick(rng, [0, 0, 1, machine.nodes])
    machine.cards = pick(rng, [1, 1, 2])
    machine.map_by = pick(rng, ["core", "core", "socket", "node"])
    machine.memory_beta = Fraction(pick(rng, [0, 250, 500]))
    if machine.node_ranks == 4 and rng.random() < 0.7:
        machine.socket_ranks, machine.socket_link = 2, random_link(rng)


def random_cluster(rng: random.Random) -> Machine:
    machine = random_machine(rng)
    machine.network = random_link(rng)
    kind = pick(rng, ["direct", "direct", "fat-tree", "fat-tree", "omega"])
    if kind == "fat-tree":
        machine.topology, machine.shape = kind, (pick(rng, [2, 3]),)
        machine.taper = pick(rng, [1, 1, 2, 3])
    elif kind == "omega":
        machine.topology, machine.shape = kind, ()
        machine.ranks = machine.nodes = pick(rng, [2, 4, 8, 16])
    if rng.random() < 0.15:
        machine.switching = "store-and-forward" if kind == "direct" else "cut-through"
        machine.starts_up_once = kind == "direct"
        machine.network.gap = machine.network.overhead = 0
        return machine
    machine.switching = "pipelined"
    if machine.nodes <= 6 and rng.random() < 0.9:
        fill_nodes(rng, machine)
    return machine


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


def link_settings(link: Link, prefix: str) -> dict[str, str]:
    times = ";".join(f"{size}B:{time}ps" for size, time in link.times.items())
    settings = {"gap": f"{link.gap}ps", "overhead": f"{link.overhead}ps", "times": times or "none"}
    if prefix:
        settings |= {"alpha": f"{link.alpha}ps", "beta": f"{float(link.beta):g}ps/B"}
    return {prefix + name: value for name, value in settings.items()}


def further_settings(machine: Machine) -> dict[str, object]:
    settings: dict[str, object] = {
        "ranks": machine.ranks,
        "node-ranks": machine.node_ranks,
        "node-cards": machine.cards,
        "map-by": machine.map_by,
        "startup": "once" if machine.starts_up_once else "every-hop",
        **link_settings(machine.network, ""),
        **link_settings(machine.node_link, "node-"),
    }
    if machine.topology == "fat-tree":
        settings["taper"] = machine.taper
    if machine.memory_beta:
        settings["node-memory-bandwidth"] = f"{1000 / machine.memory_beta}GB/s"
    if machine.socket_ranks:
        settings["socket-ranks"] = machine.socket_ranks
        settings |= link_settings(machine.socket_link, "socket-")
    return settings


def random_case(rng: random.Random, is_cluster: bool) -> str:
    machine = random_cluster(rng) if is_cluster else random_machine(rng)
    programs = random_programs(rng, machine.ranks)
    shape = "x".join(map(str, machine.shape)) or "-"
    lines = [
        f"machine {machine.topology} {machine.nodes} {shape} {machine.switching}"
        f" {machine.network.alpha} {float(machine.network.beta):g} {machine.hop_latency}"
    ]
    if is_cluster:
        lines += [f"set {name} {value}" for name, value in further_settings(machine).items()]
    for rank, program in enumerate(programs):
        lines += [" ".join(map(str, (rank, verb, *arguments))) for verb, arguments in program]
    finish = simulate(machine, programs)
    lines.append("finish " + " ".join("never" if time is None else str(time) for time in finish))
    return "\n".join(lines)


def main(arguments: list[str]) -> None:
    numbers, is_cluster = arguments[:2], arguments[2:] == ["clusters"]
    if len(arguments) != 2 + is_cluster or not all(number.isdecimal() for number in numbers):
        sys.exit("usage: python3 cases.py SEED COUNT [clusters], with whole numbers")
    rng = random.Random(int(numbers[0]))
    print("\n\n".join(random_case(rng, is_cluster) for _ in range(int(numbers[1]))))


if __name__ == "__main__":
    main(sys.argv[1:])
