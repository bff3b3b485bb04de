#!/usr/bin/env python3
"""Writes cases for programs/script.c, with what a check must find: orders.py SEED COUNT

A line has the number of ways in which the wildcards can match, or `race` if only some of them end,
then the number of ranks, and each rank's steps. The answers come from trying every interleaving of
steps and matches that MPI's two rules allow: a receive takes the first message of its sender that
fits, and a message goes to the first receive that fits.
"""
import random
import sys
from typing import NamedTuple

Step = str
Messages = tuple[tuple[int, str], ...]  # each a source and a tag
Choices = frozenset[tuple[int, int, int]]  # a rank, the number of its step, and the source


class Rank(NamedTuple):
    done: int = 0
    posted: tuple[int, ...] = ()  # the numbers of its unmatched receives
    messages: Messages = ()  # for it, by source and then in the order of sending


State = tuple[tuple[Rank, ...], Choices]


def fits(step: Step, message: tuple[int, str]) -> bool:
    return step[1] in ("?", str(message[0])) and step[2] in ("?", message[1])


def offers(script: list[Step], rank: Rank, number: int) -> list[int]:
    """The places of the messages that a receive or a probe may get."""
    fitting = [i for i, message in enumerate(rank.messages) if fits(script[number], message)]
    firsts = {rank.messages[i][0]: i for i in reversed(fitting)}.values()
    earlier = [script[each] for each in rank.posted if each < number]
    return [i for i in firsts if not any(fits(step, rank.messages[i]) for step in earlier)]


def successors(scripts: list[list[Step]], state: State) -> list[State]:
    ranks, choices = state

    def after(changed: dict[int, Rank], *chosen: tuple[int, int, int]) -> State:
        return (tuple(changed.get(i, each) for i, each in enumerate(ranks)), choices | set(chosen))

    found = []
    for me, (script, rank) in enumerate(zip(scripts, ranks)):
        for number in rank.posted:
            posted = tuple(each for each in rank.posted if each != number)
            for i in offers(script, rank, number):
                matched = Rank(rank.done, posted, rank.messages[:i] + rank.messages[i + 1:])
                found.append(after({me: matched}, (me, number, rank.messages[i][0])))
        if rank.done == len(script) or any(script[number][0] == "r" for number in rank.posted):
            continue
        step, moved = script[rank.done], rank._replace(done=rank.done + 1)
        if step[0] == "s":
            peer = ranks[int(step[1])]
            sent = sorted(peer.messages + ((me, step[2]),), key=lambda message: message[0])
            found.append(after({me: moved, int(step[1]): peer._replace(messages=tuple(sent))}))
        elif step[0] == "p":
            found += [after({me: moved}, (me, rank.done, rank.messages[i][0]))
                      for i in offers(script, rank, rank.done)]
        else:
            found.append(after({me: moved._replace(posted=rank.posted + (rank.done,))}))
    return found


def verdict(scripts: list[list[Step]]) -> str:
    start: State = (tuple(Rank() for _ in scripts), frozenset())
    seen, open_states, endings, can_hang = {start}, [start], set(), False
    while open_states:
        state = open_states.pop()
        following = successors(scripts, state)
        open_states += set(following) - seen
        seen.update(following)
        if following:
            continue
        if all(rank.done == len(script) and not rank.posted
               for rank, script in zip(state[0], scripts)):
            endings.add(state[1])
        else:
            can_hang = True
    return "race" if can_hang else str(len(endings))


def random_scripts(dice: random.Random) -> list[list[Step]]:
    """Some order always ends: the one in which the messages were thought of."""
    scripts: list[list[Step]] = [[] for _ in range(dice.randint(3, 4))]
    for _ in range(dice.randint(4, 6)):
        source, destination = dice.sample(range(len(scripts)), 2)
        tag = dice.choice("0001")
        pattern = dice.choice(["?", "?", "?", str(source)]) + dice.choice([tag, "?"])
        scripts[source].append(f"s{destination}{tag}")
        if dice.random() < 0.15:
            scripts[destination].append(f"p?{tag}")
        scripts[destination].append(dice.choice("rri") + pattern)
    return scripts


def main() -> None:
    dice = random.Random(int(sys.argv[1]))
    for _ in range(int(sys.argv[2])):
        scripts = random_scripts(dice)
        print(verdict(scripts), len(scripts), *(f"'{''.join(script)}'" for script in scripts))


main()
