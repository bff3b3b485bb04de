/* A machine: its layout and what its channels and nodes cost. All zeros is free. */
#ifndef PSIM_SIM_MACHINE_H
#define PSIM_SIM_MACHINE_H

#include "sim/exact.h"
#include "sim/topology.h"

typedef enum { PSIM_STORE_AND_FORWARD, PSIM_CUT_THROUGH } PsimSwitching;

typedef struct {
    PsimRatio op_cost;   /* picoseconds for an operation on one core */
    PsimRatio byte_cost; /* picoseconds for a byte through memory, which the cores share */
    uint64_t line;       /* the bytes that memory fetches at once; 0 counts as 1 */
    int cores;           /* 0 counts as 1 */
} PsimProcessor;

/* Every node has one, unless all of its costs are zero. */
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
} PsimMachine;

/* A rank is a process, and a node is what it runs on. Each node runs one rank. */
static inline int psim_rank_count(const PsimMachine *machine)
{
    return machine->layout.nodes;
}

static inline bool psim_processor_is_free(const PsimProcessor *processor)
{
    return processor->op_cost.numerator == 0 && processor->byte_cost.numerator == 0;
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

/* How long a transfer takes once it has started. */
typedef struct {
    PsimTime latency;  /* α, and the latency of each hop */
    PsimTime transfer; /* β·n */
} PsimPrice;

static inline PsimPrice psim_transfer_price(const PsimMachine *machine, uint64_t bytes, int hops)
{
    PsimWide latency = (PsimWide)machine->alpha + (PsimWide)machine->hop_latency * (unsigned)hops;
    return (PsimPrice){psim_time_clamp(latency), psim_time_for(machine->beta, bytes)};
}

/* What a message between neighbours pays whatever its size. */
static inline PsimTime psim_startup_time(const PsimMachine *machine)
{
    return psim_transfer_price(machine, 0, 1).latency;
}

#endif
