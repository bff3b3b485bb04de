"""The three kinds of switching, and the rounds of a run."""

from __future__ import annotations

from dataclasses import dataclass, field

from machine import Machine, rounded
from ranks import Message, Program, Rank, run_process


@dataclass
class Transfer:
    message: Message
    to: int
    channels: list[object]
    end: int | None = None  # None while it waits

    def needs(self) -> set[object]:
        return {("receive port", self.to), *self.channels} - {None}


@dataclass
class HeldNetwork:
    """Store-and-forward and cut-through. Rank r has node r to itself."""

    machine: Machine
    ranks: list[Rank]
    # By the node whose send port has taken it, in the order in which they were taken.
    transfers: dict[int, Transfer] = field(default_factory=dict)

    def end(self, now: int) -> None:
        for sender, transfer in list(self.transfers.items()):
            if transfer.end != now:
                continue
            del self.transfers[sender]
            message = transfer.message
            message.has_left = True
            if transfer.to == message.to:
                message.has_arrived = True
                self.ranks[transfer.to].reveal()
            else:
                self.ranks[transfer.to].outbox.append(message)

    def take_messages(self) -> None:
        machine = self.machine
        for sender, rank in enumerate(self.ranks):
            message = next((m for m in rank.outbox if m.can_travel()), None)
            if message and sender not in self.transfers:
                rank.outbox.remove(message)
                cuts_through = machine.switching == "cut-through"
                to = message.to if cuts_through else machine.next_hop(sender, message.to)
                self.transfers[sender] = Transfer(message, to, machine.channels(sender, to, to))

    def duration(self, transfer: Transfer) -> int:
        link, message = self.machine.network, transfer.message
        skips_startup = self.machine.starts_up_once and message.has_left
        time = link.wire(message.size) if skips_startup else link.time(message.size)
        return time + len(transfer.channels) * self.machine.hop_latency

    def start(self, now: int) -> list[int]:
        """Returns the moments at which it has more to do."""
        self.take_messages()
        transfers = self.transfers.values()
        busy = {need for t in transfers if t.end is not None for need in t.needs()}
        for transfer in transfers:
            if transfer.end is None and not busy & transfer.needs():
                busy |= transfer.needs()
                transfer.end = now + self.duration(transfer)
        return [t.end for t in transfers if t.end is not None]


@dataclass
class Journey:
    holds: dict[object, int]  # what it has yet to book, in order, and for how long
    flight: int  # from the start of its last booking to its arrival
    completing_port: object
    due: dict[str, int]  # when it books next, leaves and arrives, as far as that is known


@dataclass
class PipelinedNetwork:
    """A message stays in its sender's outbox until it has both left and arrived."""

    machine: Machine
    ranks: list[Rank]
    journeys: dict[Message, Journey] = field(default_factory=dict)
    free_at: dict[object, int] = field(default_factory=dict)

    def plan(self, message: Message, now: int) -> Journey:
        machine, source, to = self.machine, message.source, message.to
        link, at, home = machine.link(source, to), machine.node(source), machine.node(to)
        wire = link.wire(message.size)
        channels = machine.channels(at, home, machine.card(to)) if at != home else []
        between: dict[object, int] = {
            ("memory", at): rounded(2 * message.size * machine.memory_beta)
        }
        if channels:
            way = [("card out", machine.card(source)), *channels, ("card in", machine.card(to))]
            between = {resource: wire for resource in way if resource}
        send_port, receive_port = ("send", source, at == home), ("receive", to, at == home)
        holds: dict[object, int] = {send_port: link.gap + wire}
        holds |= between
        holds[receive_port] = link.gap + wire
        flight = link.time(message.size) + len(channels) * machine.hop_latency - link.overhead
        flight += max(*between.values(), wire) - wire
        return Journey(holds, flight, send_port if message.eager else receive_port, {"books": now})

    def book(self, journey: Journey, now: int) -> None:
        while journey.due.get("books") == now:
            resource = next(iter(journey.holds))
            start = journey.due["books"] = max(now, self.free_at.get(resource, 0))
            self.free_at[resource] = start + journey.holds.pop(resource)
            if resource == journey.completing_port:
                journey.due["leaves"] = self.free_at[resource]
            if not journey.holds:
                journey.due["arrives"] = journey.due.pop("books") + journey.flight

    def end(self, now: int) -> None:
        for rank in self.ranks:
            for message in [m for m in rank.outbox if m in self.journeys]:
                due = self.journeys[message].due
                if due.get("leaves") == now:
                    del due["leaves"]
                    message.has_left = True
                if due.get("arrives") == now:
                    del due["arrives"]
                    message.has_arrived = True
                    self.ranks[message.to].reveal()
                if not due:
                    rank.outbox.remove(message)
                    del self.journeys[message]

    def start(self, now: int) -> list[int]:
        """Returns the moments at which it has more to do."""
        for message in [m for rank in self.ranks for m in rank.outbox if m.can_travel()]:
            if message not in self.journeys:
                self.journeys[message] = self.plan(message, now)
            self.book(self.journeys[message], now)
        return [moment for journey in self.journeys.values() for moment in journey.due.values()]


def simulate(machine: Machine, programs: list[Program]) -> list[int | None]:
    """Each rank's finish time; None for a rank that stays blocked for ever."""
    ranks = [Rank(list(program)) for program in programs]
    network = (PipelinedNetwork if machine.switching == "pipelined" else HeldNetwork)(
        machine, ranks
    )
    now = 0
    while True:
        network.end(now)
        for number in range(machine.ranks):
            run_process(machine, ranks, number, now)
        coming = network.start(now) + [rank.wakes for rank in ranks if rank.wakes > now]
        if not coming:
            return [rank.finish for rank in ranks]
        now = min(coming)
