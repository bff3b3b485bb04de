"""Processes, and how their messages meet their receives."""

from __future__ import annotations

from dataclasses import dataclass, field

from machine import Machine

ANY = -1

Step = tuple[str, tuple[int, ...]]  # a verb and its arguments
Program = list[Step]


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
class Rank:
    """A rank's process and queues."""

    steps: Program
    wakes: int = 0
    finish: int | None = None
    posted: list[Message | Receive] = field(default_factory=list)
    unseen: list[Message] = field(default_factory=list)  # addressed here, but not yet visible
    unmatched_sends: list[Message] = field(default_factory=list)  # visible here
    unmatched_receives: list[Receive] = field(default_factory=list)
    outbox: list[Message] = field(default_factory=list)  # of its node, if it has that alone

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


def run_process(machine: Machine, ranks: list[Rank], number: int, now: int) -> None:
    """Runs a process until it blocks or finishes."""
    rank = ranks[number]
    while rank.finish is None and rank.wakes <= now:
        if not rank.steps:
            rank.finish = now
            return
        verb, arguments = rank.steps[0]
        if verb == "wait" and rank.posted:
            if not rank.posted[0].is_complete():
                return
            done = rank.posted.pop(0)
            if isinstance(done, Receive) and done.message:
                rank.wakes = now + machine.link(done.message.source, number).overhead
            continue
        if verb == "compute":
            rank.wakes = now + arguments[0]
        elif verb == "recv":
            receive = Receive(source=arguments[0], tag=arguments[1])
            rank.posted.append(receive)
            rank.unmatched_receives.append(receive)
            rank.match()
        elif verb != "wait":
            to, size, tag = arguments
            message = Message(number, to, size, tag, eager=verb == "eager")
            rank.posted.append(message)
            if to == number:
                message.has_arrived = message.eager
            else:
                rank.outbox.append(message)
            ranks[to].unseen.append(message)
            ranks[to].reveal()
            rank.wakes = now + machine.link(number, to).overhead
        rank.steps.pop(0)
