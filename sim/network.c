/* Ports, channels and transfers, with store-and-forward or cut-through switching.
 *
 * A transfer that cannot start waits in the queue of one resource that is in its way: the receive
 * port, or else the first busy channel. Releasing a resource makes only the head of its queue a
 * contender, so a round costs nothing for the transfers that stay where they are. */
#include "sim/engine.h"

enum { CHANNEL_BUSY = 1, CHANNEL_AWAITED = 2 };

/* A `blocker` is this, or else the vertex that the busy channel leaves from. */
enum { RECEIVE_PORT = -1 };

static Vertex *sender_of(PsimTicket *place)
{
    return PSIM_TICKET_HOLDER(place, Vertex, place);
}

static int number_of(const PsimSimulation *simulation, const Vertex *vertex)
{
    return (int)(vertex - simulation->vertices);
}

/* Lets the head of a queue try again in this round. `cause` is what released the resource. */
PSIM_COLD static void promote(PsimSimulation *simulation, PsimTicketQueue *queue,
                              const PsimPath *cause)
{
    PsimTicket *place = psim_ticket_queue_take(queue);
    sender_of(place)->path = *cause;
    psim_ticket_queue_add(&simulation->contenders, place);
}

/* ---- Channels, which matter only to cut-through ---- */

static PsimRoute route_from(const PsimSimulation *simulation, int vertex, const Vertex *sender)
{
    return psim_route(&simulation->machine.layout, vertex, sender->to);
}

static uint8_t *channel_of(const PsimSimulation *simulation, const PsimRoute *route)
{
    return &simulation->channels[psim_route_channel(route)];
}

static void wait_for_channel(PsimSimulation *simulation, uint8_t *channel, Vertex *sender)
{
    PsimTicketQueue queue = {g_hash_table_lookup(simulation->channel_queues, channel)};
    psim_ticket_queue_add(&queue, &sender->place);
    g_hash_table_insert(simulation->channel_queues, channel, queue.first);
    *channel |= CHANNEL_AWAITED;
}

static void offer_channel(PsimSimulation *simulation, uint8_t *channel, const PsimPath *cause)
{
    if (*channel != CHANNEL_AWAITED)
        return;
    PsimTicketQueue queue = {g_hash_table_lookup(simulation->channel_queues, channel)};
    promote(simulation, &queue, cause);
    if (queue.first) {
        g_hash_table_insert(simulation->channel_queues, channel, queue.first);
    } else {
        g_hash_table_remove(simulation->channel_queues, channel);
        *channel = 0;
    }
}

/* Takes all the channels of a transfer, or waits for the first that is busy. */
PSIM_COLD static bool claim_channels(PsimSimulation *simulation, Vertex *sender)
{
    enum { REMEMBERED = 32 }; /* most routes are then walked only once */
    uint8_t *first_channels[REMEMBERED];
    PsimRoute route = route_from(simulation, number_of(simulation, sender), sender);
    int hops = 0, end_of_first = sender->to;
    for (; psim_route_next(&route); hops++) {
        uint8_t *channel = channel_of(simulation, &route);
        if (*channel & CHANNEL_BUSY) {
            sender->blocker = route.from;
            wait_for_channel(simulation, channel, sender);
            return false;
        }
        if (hops < REMEMBERED) {
            first_channels[hops] = channel;
            end_of_first = route.to;
        }
    }
    for (int i = 0; i < MIN(hops, REMEMBERED); i++)
        *first_channels[i] |= CHANNEL_BUSY;
    for (route = route_from(simulation, end_of_first, sender); psim_route_next(&route);)
        *channel_of(simulation, &route) |= CHANNEL_BUSY;
    sender->hops = hops;
    simulation->result.extra_hops += (unsigned)hops - 1;
    return true;
}

PSIM_COLD static void release_channels(PsimSimulation *simulation, Vertex *sender)
{
    PsimRoute route = route_from(simulation, number_of(simulation, sender), sender);
    while (psim_route_next(&route)) {
        uint8_t *channel = channel_of(simulation, &route);
        *channel &= (uint8_t)~CHANNEL_BUSY;
        offer_channel(simulation, channel, &sender->path);
    }
}

/* ---- Transfers ---- */

static void offer_receive_port(PsimSimulation *simulation, Vertex *receiver, const PsimPath *cause)
{
    if (G_UNLIKELY(receiver->senders.first) && !receiver->receiving)
        promote(simulation, &receiver->senders, cause);
}

PSIM_COLD static void report_transfer(PsimSimulation *simulation, Vertex *sender, PsimTime latency,
                                      PsimTime end)
{
    PsimStep step = psim_step_of_message(PSIM_STEP_TRANSFER, sender->sending);
    step.end = end;
    step.node = number_of(simulation, sender);
    step.to = sender->to;
    step.hops = sender->hops;
    step.latency = latency;
    psim_report_step(simulation, &step, &sender->path);
}

/* The bytes of a transfer go at the pace of its slowest channel. */
static PsimTime slowest_wire(const PsimSimulation *simulation, const Vertex *sender, size_t bytes)
{
    const PsimLayout *layout = &simulation->machine.layout;
    PsimTime slowest = 0;
    PsimRoute route = route_from(simulation, number_of(simulation, sender), sender);
    while (layout->topology->own_beta && psim_route_next(&route)) {
        const PsimRatio *beta = layout->topology->own_beta(layout, psim_route_channel(&route));
        slowest = beta ? MAX(slowest, psim_time_for(*beta, bytes)) : slowest;
    }
    return slowest;
}

PSIM_COLD static void price_transfer(PsimSimulation *simulation, const Vertex *sender)
{
    const PsimMachine *machine = &simulation->machine;
    const PsimRequest *send = &sender->sending->request;
    PsimPrice price = psim_transfer_price(machine, send->bytes, sender->hops);
    simulation->priced = (PricedTransfer){send->bytes, sender->hops, price};
    if (!simulation->prices_vary)
        return;
    PsimLink link = psim_link(machine, PSIM_BETWEEN_NODES);
    PsimTime wire = psim_wire_time(&link, send->bytes);
    bool is_forwarded =
        number_of(simulation, sender) != own_node_of(simulation, send->envelope.source);
    if (is_forwarded && machine->startup == PSIM_STARTUP_ONCE)
        price = (PsimPrice){machine->hop_latency, wire};
    PsimTime slower = MAX(slowest_wire(simulation, sender, send->bytes) - wire, 0);
    price.transfer = psim_time_clamp((PsimWide)price.transfer + (PsimWide)slower);
    simulation->priced = (PricedTransfer){.hops = 0, .price = price}; /* so that none reuses it */
}

static void start(PsimSimulation *simulation, Vertex *sender)
{
    const PsimPrice *price = &simulation->priced.price;
    size_t bytes = sender->sending->request.bytes;
    if (G_UNLIKELY(simulation->priced.bytes != bytes || simulation->priced.hops != sender->hops))
        price_transfer(simulation, sender);
    PsimTime end = time_after(simulation, (uint64_t)price->latency + (uint64_t)price->transfer);
    if (G_UNLIKELY(simulation->options.observer))
        report_transfer(simulation, sender, price->latency, end);

    sender->path.latency += price->latency;
    sender->path.transfer += price->transfer;
    sender->path.transfers++;
    sender->path.bytes = psim_add_counts(sender->path.bytes, bytes);
    simulation->result.hops += (unsigned)sender->hops;
    simulation->vertices[sender->to].receiving = true;
    psim_event_queue_add(&simulation->events, end, number_of(simulation, sender));
}

static bool start_or_wait(PsimSimulation *simulation, Vertex *sender)
{
    Vertex *receiver = &simulation->vertices[sender->to];
    if (G_UNLIKELY(receiver->receiving)) {
        sender->blocker = RECEIVE_PORT;
        psim_ticket_queue_add(&receiver->senders, &sender->place);
        return false;
    }
    if (G_UNLIKELY(simulation->channels) && !claim_channels(simulation, sender))
        return false;
    start(simulation, sender);
    return true;
}

PSIM_COLD static void retry(PsimSimulation *simulation, Vertex *sender)
{
    int blocker = sender->blocker;
    if (start_or_wait(simulation, sender))
        return;
    /* It could not use what was released, so the next in that queue may. */
    if (blocker == RECEIVE_PORT) {
        offer_receive_port(simulation, &simulation->vertices[sender->to], &sender->path);
        return;
    }
    PsimRoute route = route_from(simulation, blocker, sender);
    psim_route_next(&route);
    offer_channel(simulation, channel_of(simulation, &route), &sender->path);
}

static void take_message(PsimSimulation *simulation, int vertex)
{
    Vertex *sender = &simulation->vertices[vertex];
    Message *message = PSIM_TICKET_HOLDER(psim_ticket_queue_take(&sender->outbox), Message, place);
    sender->sending = message;
    sender->place.number = ++simulation->tickets;
    sender->to = own_node_of(simulation, message->request.destination);
    sender->hops = 1;
    if (simulation->forwards) {
        PsimRoute route = route_from(simulation, vertex, sender);
        psim_route_next(&route);
        sender->to = route.to;
    }
    if (G_UNLIKELY(simulation->options.observer))
        message->notes->taken = simulation->now;
    if (!start_or_wait(simulation, sender))
        simulation->result.held_up++;
}

void psim_start_transfers(PsimSimulation *simulation)
{
    /* Every contender was taken in an earlier round, and so goes before what is taken now. */
    while (simulation->contenders.first)
        retry(simulation, sender_of(psim_ticket_queue_take(&simulation->contenders)));
    for (int vertex; (vertex = psim_ordered_set_take(&simulation->idle_ports)) >= 0;)
        take_message(simulation, vertex);
}

void psim_offer_message(PsimSimulation *simulation, Message *message, int vertex)
{
    Vertex *sender = &simulation->vertices[vertex];
    if (G_UNLIKELY(simulation->options.observer))
        message->notes->ready = simulation->now;
    psim_ticket_queue_add(&sender->outbox, &message->place);
    if (!sender->sending && sender->outbox.first == &message->place) {
        sender->path = *simulation->cause;
        psim_ordered_set_add(&simulation->idle_ports, vertex);
    }
}

Message *psim_end_transfer(PsimSimulation *simulation, Vertex *sender)
{
    Message *message = sender->sending;
    simulation->cause = &sender->path;

    simulation->vertices[sender->to].receiving = false;
    offer_receive_port(simulation, &simulation->vertices[sender->to], &sender->path);
    if (G_UNLIKELY(simulation->channels))
        release_channels(simulation, sender);

    if (!message->request.complete)
        complete_request(simulation, &message->request, message->request.envelope.source);
    if (sender->to == own_node_of(simulation, message->request.destination))
        return message;
    simulation->result.extra_hops++;
    message->place.number = ++simulation->tickets;
    psim_offer_message(simulation, message, sender->to);
    return NULL;
}

void psim_release_send_port(PsimSimulation *simulation, Vertex *sender)
{
    sender->sending = NULL;
    if (sender->outbox.first)
        psim_ordered_set_add(&simulation->idle_ports, number_of(simulation, sender));
}
