/* A machine: its layout and what its channels and nodes cost. All zeros is free. */
#ifndef PSIM_SIM_MACHINE_H
#define PSIM_SIM_MACHINE_H

#include "sim/exact.h"
#include "sim/topology.h"

G_BEGIN_DECLS

typedef enum { PSIM_STORE_AND_FORWARD, PSIM_CUT_THROUGH, PSIM_PIPELINED } PsimSwitching;

/* Whether store-and-forward pays α on each hop. */
typedef enum { PSIM_STARTUP_EVERY_HOP, PSIM_STARTUP_ONCE } PsimStartup;

typedef struct {
    uint64_t bytes;
    PsimTime time;
} PsimMeasuredTime;

typedef struct {
    size_t count;
    const PsimMeasuredTime *points; /* by rising size; they outlive the machine */
} PsimMeasuredTimes;

/* What a message costs at one level of the machine. */
typedef struct {
    PsimTime alpha;
    PsimRatio beta;
    PsimTime gap;            /* what a message holds a port for, beyond its bytes */
    PsimTime overhead;       /* what sending or receiving it takes of a process's own time */
    PsimMeasuredTimes times; /* in place of α + βn, if there are any */
} PsimLink;

typedef enum { PSIM_IN_SOCKET, PSIM_IN_NODE, PSIM_BETWEEN_NODES, PSIM_LEVELS } PsimLevel;

/* The inside of a node. Its cards are in the layout, since they shape the network. */
typedef struct {
    int ranks;        /* that it has room for; 0 counts as 1 */
    int socket_ranks; /* the same for a socket; 0: the node is one socket */
    PsimLink link;
    bool has_socket_link; /* if not, a socket has the node's */
    PsimLink socket_link;
} PsimNodeInside;

/* Where the next rank goes: beside the last, to the node's next socket, or to the next node. */
typedef enum { PSIM_MAP_BY_CORE, PSIM_MAP_BY_SOCKET, PSIM_MAP_BY_NODE } PsimMapping;

typedef struct {
    PsimRatio op_cost;       /* picoseconds for an operation on one core */
    PsimRatio byte_cost;     /* picoseconds for a byte through memory, which the cores share */
    uint64_t line;           /* the bytes that memory fetches at once; 0 counts as 1 */
    int cores;               /* 0 counts as 1 */
    uint64_t cache;          /* in bytes */
    PsimTime memory_latency; /* what a miss of it costs a core */
} PsimProcessor;

/* Every rank has one, unless all of its costs are zero. */
typedef struct {
    PsimProcessor processor;
    PsimRatio link_cost;   /* picoseconds for a byte to or from the node */
    PsimTime link_latency; /* what each copy adds */
} PsimAccelerator;

typedef struct {
    int first, last;
    PsimRatio factor; /* 0: the machine's */
} PsimNodeRange;

typedef struct {
    size_t count;
    const PsimNodeRange *ranges; /* in order and apart; they outlive the machine */
} PsimNodeList;

/* What makes computing take longer on some nodes, or at some times. */
typedef struct {
    PsimNodeList slow_nodes;
    PsimRatio slow_factor;
    PsimRatio jitter; /* the largest share that is added at random */
} PsimUnevenness;

typedef struct {
    bool is_given; /* if not, it follows from the network */
    PsimTime time;
} PsimBspCost;

/* The machine as the BSP model sees it. This changes no simulated time. */
typedef struct {
    PsimBspCost g, l;
    uint64_t word; /* in bytes; 0 for PSIM_BSP_WORD */
} PsimBspParameters;

enum { PSIM_BSP_WORD = 8 };

typedef struct {
    PsimLayout layout;
    PsimTime alpha;
    PsimRatio beta; /* picoseconds for a byte */
    PsimTime hop_latency;
    PsimSwitching switching;
    PsimProcessor node;
    PsimAccelerator accelerator;
    PsimUnevenness uneven;
    PsimBspParameters bsp;

    PsimTime gap, overhead; /* with α and β, these and `times` make up the network's link */
    PsimMeasuredTimes times;
    PsimStartup startup;
    PsimNodeInside inside;
    int ranks; /* 0: as many as there is room for */
    PsimMapping map_by;
} PsimMachine;

/* Refuses settings that contradict each other. The layout must be complete. */
bool psim_machine_check(const PsimMachine *machine, GError **error);

/* Why only pipelined switching will do, as in "several ranks on a node"; NULL if any will. */
const char *psim_pipelining_reason(const PsimMachine *machine);

/* ---- Ranks, which are processes, and the nodes that they run on ---- */

static inline int psim_ranks_per_node(const PsimMachine *machine)
{
    return MAX(machine->inside.ranks, 1);
}

static inline int psim_rank_count(const PsimMachine *machine)
{
    return machine->ranks > 0 ? machine->ranks
                              : machine->layout.nodes * psim_ranks_per_node(machine);
}

/* Where a rank runs. A placement may then shuffle the nodes, each with all its ranks. */
typedef struct {
    int node;
    int socket, card; /* counted within the node */
    int index, ranks; /* it is number `index` of so many on the node */
} PsimLocation;

PsimLocation psim_locate(const PsimMachine *machine, int rank);

/* A rank's node under a placement, which is NULL if it moves nothing. */
static inline int psim_placed_node(const PsimMachine *machine, const int *node_of_rank, int rank)
{
    if (node_of_rank)
        return node_of_rank[rank];
    return machine->inside.ranks > 1 ? psim_locate(machine, rank).node : rank;
}

/* The nodes that have ranks; they are the first. */
int psim_nodes_used(const PsimMachine *machine);

static inline PsimLevel psim_level_between(const PsimLocation *a, const PsimLocation *b)
{
    if (a->node != b->node)
        return PSIM_BETWEEN_NODES;
    return a->socket == b->socket ? PSIM_IN_SOCKET : PSIM_IN_NODE;
}

/* A rank's share of its node's cores, cache and memory bandwidth. */
PsimProcessor psim_processor_of(const PsimMachine *machine, int rank);

/* ---- Computing ---- */

static inline bool psim_processor_is_free(const PsimProcessor *processor)
{
    return processor->op_cost.numerator == 0 && processor->byte_cost.numerator == 0 &&
           processor->memory_latency == 0;
}

static inline bool psim_computing_is_free(const PsimMachine *machine)
{
    return psim_processor_is_free(&machine->node);
}

static inline bool psim_has_accelerator(const PsimMachine *machine)
{
    const PsimAccelerator *accelerator = &machine->accelerator;
    return !psim_processor_is_free(&accelerator->processor) ||
           accelerator->link_cost.numerator > 0 || accelerator->link_latency > 0;
}

static inline bool psim_is_uneven(const PsimMachine *machine)
{
    return machine->uneven.slow_nodes.count > 0 || machine->uneven.jitter.numerator > 0;
}

/* ---- Messages ---- */

PsimLink psim_link(const PsimMachine *machine, PsimLevel level);

static inline bool psim_link_is_free(const PsimLink *link)
{
    return link->alpha == 0 && link->beta.numerator == 0 && link->gap == 0 &&
           link->times.count == 0;
}

/* Whether every message costs α + βn and holds its ports for that time, as formulas assume. */
static inline bool psim_is_textbook_machine(const PsimMachine *machine)
{
    return machine->switching != PSIM_PIPELINED && machine->times.count == 0;
}

/* How long a transfer takes once it has started. */
typedef struct {
    PsimTime latency;  /* α, and the latency of each hop */
    PsimTime transfer; /* β·n */
} PsimPrice;

/* T(n), of which the time of an empty message is the latency. */
PsimPrice psim_link_price(const PsimLink *link, uint64_t bytes);

/* w(n): for how long the bytes fill a wire. */
PsimTime psim_wire_time(const PsimLink *link, uint64_t bytes);

/* As in "0B:1.2us;4096B:3.1us", where the separator is ";"; to be freed. */
char *psim_spell_times(PsimMeasuredTimes times, const char *separator);

/* What settings' names start with at a level: "socket-", "node-" or nothing. */
const char *psim_level_prefix(PsimLevel level);

/* Over the network's link. */
PsimPrice psim_transfer_price(const PsimMachine *machine, uint64_t bytes, int hops);

/* What a message between neighbours pays whatever its size. */
static inline PsimTime psim_startup_time(const PsimMachine *machine)
{
    return psim_transfer_price(machine, 0, 1).latency;
}

G_END_DECLS

#endif
