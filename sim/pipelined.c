/* Pipelined switching: a message books one resource after another, and holds each only while its
 * bytes pass. docs/model.md has the rules.
 *
 * A resource keeps no queue. It is only the chain of steps that leads to the end of its last
 * booking, and that chain's length is when it will be free. A message that must wait takes over the
 * chain, and so lands on the critical path behind whatever it waited for. */
#include "sim/engine.h"

typedef PsimPath Resource;

/* What a message costs on its link. */
typedef struct {
    size_t bytes;
    PsimPrice price;
    PsimTime wire, memory;
} LinkCost;

/* After its bookings, a journey has one event left. A message has a second for its sender. */
enum { FLYING = PSIM_RESOURCE_KINDS, LEAVING };

typedef struct Journey {
    PsimPath path; /* up to its next event */
    union {
        PsimTicket place; /* among its sender's that are due now */
        struct Journey *next_spare;
    };
    Message *message;
    PsimTime slowest; /* the longest that it has held a resource between the ports */
    int event;
    int vertex, hops; /* how far it has come */
    uint8_t stage;    /* the PsimResourceKind that it books next, FLYING or LEAVING */
    uint8_t level;
    bool was_held_up;
} Journey;

/* Journeys that are due now, in order of sending rank and then of posting. */
typedef struct {
    PsimOrderedSet ranks;
    PsimTicketQueue *of_rank;
} Agenda;

enum { OUT, IN, DIRECTIONS };

struct Pipelined {
    PsimLink links[PSIM_LEVELS];
    LinkCost costs[PSIM_LEVELS]; /* the latest, since the next is likely to be the same */
    PsimLocation *locations;

    Resource *resources; /* all of the following */
    Resource (*network_ports)[DIRECTIONS], (*node_ports)[DIRECTIONS], (*cards)[DIRECTIONS];
    Resource *memories, *channels;

    Agenda booking, landing;
    Journey *spare;
    uint64_t under_way;
};

/* ---- The tables ---- */

typedef struct {
    uint64_t network_ports, node_ports, cards, memories, channels;
} ResourceCounts;

static ResourceCounts count_resources(const PsimMachine *machine)
{
    const PsimLayout *layout = &machine->layout;
    uint64_t ports = DIRECTIONS * (uint64_t)psim_rank_count(machine);
    uint64_t nodes = (uint64_t)layout->nodes;
    bool shares_nodes = machine->inside.ranks > 1;
    return (ResourceCounts){
        .network_ports = ports,
        .node_ports = shares_nodes ? ports : 0,
        .cards = DIRECTIONS * nodes * (uint64_t)psim_cards(layout),
        .memories = shares_nodes ? nodes : 0,
        .channels =
            layout->topology->channel ? (uint64_t)layout->topology->channel_count(layout) : 0,
    };
}

static uint64_t sum_of(ResourceCounts counts)
{
    return counts.network_ports + counts.node_ports + counts.cards + counts.memories +
           counts.channels;
}

uint64_t psim_pipelined_memory(const PsimMachine *machine)
{
    uint64_t each_rank = sizeof(PsimLocation) + 2 * sizeof(PsimTicketQueue);
    return psim_add_counts(psim_multiply_counts(sum_of(count_resources(machine)), sizeof(Resource)),
                           (uint64_t)psim_rank_count(machine) * each_rank);
}

static bool agenda_init(Agenda *agenda, int ranks)
{
    psim_ordered_set_init(&agenda->ranks, ranks);
    agenda->of_rank = g_try_new0(PsimTicketQueue, (gsize)ranks);
    return agenda->of_rank;
}

static void agenda_clear(Agenda *agenda)
{
    psim_ordered_set_clear(&agenda->ranks);
    g_free(agenda->of_rank);
}

static LinkCost cost_of(const PsimMachine *machine, const PsimLink *link, size_t bytes)
{
    /* The sender writes the bytes and the receiver reads them. */
    PsimTime memory = psim_time_for(machine->node.byte_cost, psim_multiply_counts(2, bytes));
    return (LinkCost){bytes, psim_link_price(link, bytes), psim_wire_time(link, bytes), memory};
}

Pipelined *psim_pipelined_new(const PsimSimulation *simulation)
{
    const PsimMachine *machine = &simulation->machine;
    int ranks = rank_count(simulation);
    ResourceCounts counts = count_resources(machine);
    Pipelined *network = g_new0(Pipelined, 1);
    network->locations = g_try_new(PsimLocation, (gsize)ranks);
    network->resources = g_try_new0(Resource, sum_of(counts));
    if (!network->locations || !network->resources || !agenda_init(&network->booking, ranks) ||
        !agenda_init(&network->landing, ranks)) {
        psim_pipelined_free(network);
        return NULL;
    }
    psim_prefer_huge_pages(network->resources, sum_of(counts) * sizeof(Resource));
    network->channels = network->resources;
    network->memories = network->channels + counts.channels;
    network->cards = (void *)(network->memories + counts.memories);
    network->node_ports = network->cards + counts.cards / DIRECTIONS;
    network->network_ports = network->node_ports + counts.node_ports / DIRECTIONS;

    for (PsimLevel level = 0; level < PSIM_LEVELS; level++) {
        network->links[level] = psim_link(machine, level);
        network->costs[level] = cost_of(machine, &network->links[level], 0);
    }
    for (int rank = 0; rank < ranks; rank++) {
        network->locations[rank] = psim_locate(machine, rank);
        if (simulation->node_of_rank)
            network->locations[rank].node = simulation->node_of_rank[rank];
    }
    return network;
}

void psim_pipelined_free(Pipelined *network)
{
    agenda_clear(&network->booking);
    agenda_clear(&network->landing);
    g_free(network->locations);
    g_free(network->resources);
    g_free(network);
}

bool psim_pipelined_is_idle(const Pipelined *network)
{
    return network->under_way == 0;
}

PsimLevel psim_pipelined_level(const Pipelined *network, int source, int destination)
{
    return psim_level_between(&network->locations[source], &network->locations[destination]);
}

/* ---- Journeys ---- */

/* Returns the first of them. */
PSIM_COLD static Journey *make_spare_journeys(PsimSimulation *simulation)
{
    Pipelined *network = simulation->pipelined;
    EventChunk chunk = psim_add_events(simulation, sizeof(Journey), false);
    for (int i = EVENTS_IN_A_CHUNK - 1; i >= 0; i--) {
        Journey *journey = (Journey *)chunk.owners + i;
        journey->event = chunk.first + i;
        journey->next_spare = network->spare;
        network->spare = journey;
    }
    return chunk.owners;
}

static Journey *begin_journey(PsimSimulation *simulation, Message *message, const PsimPath *path,
                              int stage)
{
    Pipelined *network = simulation->pipelined;
    Journey *journey = G_LIKELY(network->spare) ? network->spare : make_spare_journeys(simulation);
    network->spare = journey->next_spare;
    network->under_way++;
    journey->path = *path;
    journey->message = message;
    journey->stage = (uint8_t)stage;
    return journey;
}

static void end_journey(Pipelined *network, Journey *journey)
{
    journey->next_spare = network->spare;
    network->spare = journey;
    network->under_way--;
}

static void put_on(Agenda *agenda, Journey *journey)
{
    int source = journey->message->request.envelope.source;
    journey->place.number = journey->message->place.number;
    psim_ticket_queue_add(&agenda->of_rank[source], &journey->place);
    psim_ordered_set_add(&agenda->ranks, source);
}

/* NULL once none is left. `rank` starts at -1. */
static Journey *take_from(Agenda *agenda, int *rank)
{
    if ((*rank < 0 || !agenda->of_rank[*rank].first) &&
        (*rank = psim_ordered_set_take(&agenda->ranks)) < 0)
        return NULL;
    return PSIM_TICKET_HOLDER(psim_ticket_queue_take(&agenda->of_rank[*rank]), Journey, place);
}

/* ---- Booking ---- */

/* One message while it books. */
typedef struct {
    PsimSimulation *simulation;
    Journey *journey;
    const PsimLocation *source, *destination;
    const LinkCost *cost;
    PsimTime start; /* of its latest booking */
} Booker;

static PsimTime end_of(const Booker *booker, PsimPrice span)
{
    PsimWide end = (PsimWide)booker->start + (PsimWide)span.latency + (PsimWide)span.transfer;
    if (G_UNLIKELY(end >= PSIM_TIME_OVERFLOW))
        psim_stop_for_clock(booker->simulation);
    return (PsimTime)end;
}

static void extend(PsimPath *path, PsimPrice span, size_t bytes)
{
    path->latency += span.latency;
    path->transfer += span.transfer;
    path->bytes = psim_add_counts(path->bytes, bytes);
}

/* `route` is at the channel, if that is what it books. */
PSIM_COLD static void report_leg(Booker booker, PsimStepKind kind, PsimPrice span, PsimPath *path,
                                 const PsimRoute *route)
{
    const Journey *journey = booker.journey;
    PsimStep step = psim_step_of_message(kind, journey->message);
    step.end = end_of(&booker, span);
    step.node = route ? route->from : booker.source->node;
    step.to = route ? route->to : booker.destination->node;
    step.latency = span.latency;
    step.level = journey->level;
    if (kind == PSIM_STEP_TRANSFER) {
        step.hops = journey->hops;
    } else {
        const PsimLocation *end =
            journey->stage == PSIM_CARD_IN ? booker.destination : booker.source;
        step.resource = journey->stage;
        step.lane = route ? psim_route_lane(route) : end->card;
        step.taken = booker.simulation->now;
    }
    psim_report_step(booker.simulation, &step, path);
}

/* Books the resource of the journey's stage, and moves on to the next stage. */
static void book(Booker *booker, Resource *resource, PsimPrice hold, const PsimRoute *route,
                 int next_stage)
{
    Journey *journey = booker->journey;
    PsimTime free_at = path_length(resource);
    if (free_at > booker->start) {
        booker->start = free_at;
        journey->path = *resource;
        journey->was_held_up |= journey->stage != PSIM_SEND_PORT;
    } else {
        *resource = journey->path;
    }
    end_of(booker, hold);
    if (G_UNLIKELY(booker->simulation->options.observer))
        report_leg(*booker, PSIM_STEP_BOOKING, hold, resource, route);
    extend(resource, hold, booker->cost->bytes);
    journey->stage = (uint8_t)next_stage;
}

/* An eager send is complete when its own port is free again, any other when the receiver's is. */
static void book_port(Booker *booker, int direction, int rank, int next_stage)
{
    PsimSimulation *simulation = booker->simulation;
    Pipelined *network = simulation->pipelined;
    Message *message = booker->journey->message;
    PsimLevel level = booker->journey->level;
    Resource *port = level == PSIM_BETWEEN_NODES ? &network->network_ports[rank][direction]
                                                 : &network->node_ports[rank][direction];
    book(booker, port, (PsimPrice){network->links[level].gap, booker->cost->wire}, NULL,
         next_stage);
    if (is_eager(message) == (direction == OUT) && !message->request.complete) {
        message->request.holders++;
        Journey *leaving = begin_journey(simulation, message, port, LEAVING);
        psim_event_queue_add(&simulation->events, path_length(port), leaving->event);
    }
}

static void book_between_ports(Booker *booker, Resource *resource, PsimTime hold,
                               const PsimRoute *route, int next_stage)
{
    booker->journey->slowest = MAX(booker->journey->slowest, hold);
    book(booker, resource, (PsimPrice){0, hold}, route, next_stage);
}

static void book_card(Booker *booker, int direction, const PsimLocation *end, int next_stage)
{
    const PsimSimulation *simulation = booker->simulation;
    int64_t card = (int64_t)end->node * psim_cards(&simulation->machine.layout) + end->card;
    book(booker, &simulation->pipelined->cards[card][direction], (PsimPrice){0, booker->cost->wire},
         NULL, next_stage);
}

static void book_channel(Booker *booker)
{
    const PsimLayout *layout = &booker->simulation->machine.layout;
    const PsimTopology *topology = layout->topology;
    Journey *journey = booker->journey;
    PsimRoute route = psim_route(layout, journey->vertex, booker->destination->node);
    route.card = booker->destination->card;
    psim_route_next(&route);
    journey->vertex = route.to;
    journey->hops++;
    int next_stage = route.to == route.destination ? PSIM_CARD_IN : PSIM_CHANNEL;
    if (topology->links_are_cards && MIN(route.from, route.to) < layout->nodes) {
        journey->stage = (uint8_t)next_stage;
        return;
    }
    int64_t channel = psim_route_channel(&route);
    const PsimRatio *beta = topology->own_beta ? topology->own_beta(layout, channel) : NULL;
    book_between_ports(booker, &booker->simulation->pipelined->channels[channel],
                       beta ? psim_time_for(*beta, booker->cost->bytes) : booker->cost->wire,
                       &route, next_stage);
}

/* The rest of its time, but for the receiver's overhead, passes after its last booking starts. */
static void fly(Booker *booker)
{
    PsimSimulation *simulation = booker->simulation;
    Journey *journey = booker->journey;
    const LinkCost *cost = booker->cost;
    PsimWide hops = (PsimWide)simulation->machine.hop_latency * (unsigned)journey->hops;
    PsimTime overhead = simulation->pipelined->links[journey->level].overhead;
    PsimTime slower = MAX(journey->slowest - cost->wire, 0);
    PsimPrice flight = {psim_time_clamp((PsimWide)(cost->price.latency - overhead) + hops),
                        psim_time_clamp((PsimWide)cost->price.transfer + (PsimWide)slower)};
    psim_event_queue_add(&simulation->events, end_of(booker, flight), journey->event);
    if (G_UNLIKELY(simulation->options.observer))
        report_leg(*booker, PSIM_STEP_TRANSFER, flight, &journey->path, NULL);
    extend(&journey->path, flight, cost->bytes);
    journey->path.transfers++;
    simulation->result.hops += (unsigned)journey->hops;
    simulation->result.extra_hops += (unsigned)MAX(journey->hops - 1, 0);
    simulation->result.local_messages += journey->level != PSIM_BETWEEN_NODES;
    simulation->result.held_up += journey->was_held_up;
}

/* Makes one booking after another, until one of them cannot start now. */
static void go_on(PsimSimulation *simulation, Journey *journey)
{
    Pipelined *network = simulation->pipelined;
    Message *message = journey->message;
    int source = message->request.envelope.source, destination = message->request.destination;
    LinkCost *cost = &network->costs[journey->level];
    if (G_UNLIKELY(cost->bytes != message->request.bytes))
        *cost =
            cost_of(&simulation->machine, &network->links[journey->level], message->request.bytes);
    Booker booker = {
        simulation, journey,        &network->locations[source], &network->locations[destination],
        cost,       simulation->now};
    bool has_channels = simulation->machine.layout.topology->channel;
    int after_node_port =
        simulation->machine.node.byte_cost.numerator > 0 ? PSIM_MEMORY : PSIM_RECEIVE_PORT;

    while (booker.start == simulation->now) {
        switch (journey->stage) {
        case PSIM_SEND_PORT:
            book_port(&booker, OUT, source,
                      journey->level == PSIM_BETWEEN_NODES ? PSIM_CARD_OUT : after_node_port);
            if (G_UNLIKELY(simulation->options.observer))
                message->notes->taken = booker.start;
            break;
        case PSIM_CARD_OUT:
            journey->hops = !has_channels;
            book_card(&booker, OUT, booker.source, has_channels ? PSIM_CHANNEL : PSIM_CARD_IN);
            break;
        case PSIM_CHANNEL:
            book_channel(&booker);
            break;
        case PSIM_CARD_IN:
            book_card(&booker, IN, booker.destination, PSIM_RECEIVE_PORT);
            break;
        case PSIM_MEMORY:
            book_between_ports(&booker, &network->memories[booker.source->node], cost->memory, NULL,
                               PSIM_RECEIVE_PORT);
            break;
        default:
            book_port(&booker, IN, destination, FLYING);
            fly(&booker);
            return;
        }
    }
    psim_event_queue_add(&simulation->events, booker.start, journey->event);
}

/* ---- The parts of a round ---- */

PSIM_HOT void psim_launch_message(PsimSimulation *simulation, Message *message)
{
    Pipelined *network = simulation->pipelined;
    int source = message->request.envelope.source;
    Journey *journey = begin_journey(simulation, message, simulation->cause, PSIM_SEND_PORT);
    journey->level = (uint8_t)psim_pipelined_level(network, source, message->request.destination);
    journey->vertex = network->locations[source].node;
    journey->hops = 0;
    journey->slowest = 0;
    journey->was_held_up = false;
    if (G_UNLIKELY(simulation->options.observer))
        message->notes->ready = simulation->now;
    put_on(&network->booking, journey);
}

PSIM_HOT void psim_handle_journey(PsimSimulation *simulation, void *chunk, unsigned index)
{
    Pipelined *network = simulation->pipelined;
    Journey *journey = (Journey *)chunk + index;
    if (journey->stage != LEAVING) {
        put_on(journey->stage == FLYING ? &network->landing : &network->booking, journey);
        return;
    }
    PsimRequest *send = &journey->message->request;
    simulation->cause = &journey->path;
    complete_request(simulation, send, send->envelope.source);
    release_to(&simulation->messages, send);
    end_journey(network, journey);
}

PSIM_HOT void psim_land_messages(PsimSimulation *simulation)
{
    Pipelined *network = simulation->pipelined;
    int rank = -1;
    for (Journey *journey; (journey = take_from(&network->landing, &rank));) {
        simulation->cause = &journey->path;
        psim_message_arrives(simulation, journey->message);
        end_journey(network, journey);
    }
}

PSIM_HOT void psim_make_bookings(PsimSimulation *simulation)
{
    int rank = -1;
    for (Journey *journey; (journey = take_from(&simulation->pipelined->booking, &rank));)
        go_on(simulation, journey);
}
