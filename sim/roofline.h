/* What work costs on a processor, and what a run's work came to. */
#ifndef PSIM_SIM_ROOFLINE_H
#define PSIM_SIM_ROOFLINE_H

#include "sim/machine.h"

G_BEGIN_DECLS

/* The time for so many operations, spread over all the cores. */
PsimTime psim_ops_time_on_cores(const PsimProcessor *processor, uint64_t ops);

static inline PsimTime psim_ops_time(const PsimProcessor *processor, uint64_t ops)
{
    return processor->cores > 1 ? psim_ops_time_on_cores(processor, ops)
                                : psim_time_for(processor->op_cost, ops);
}

static inline PsimTime psim_roofline_time(const PsimProcessor *processor, uint64_t ops,
                                          uint64_t bytes)
{
    return MAX(psim_ops_time(processor, ops), psim_time_for(processor->byte_cost, bytes));
}

/* How many accesses that are scattered over a table miss the cache; 0 if misses are free. */
uint64_t psim_misses(const PsimProcessor *processor, uint64_t accesses, uint64_t table_bytes);
PsimTime psim_miss_time(const PsimProcessor *processor, uint64_t misses);

/* One copy to or from an accelerator. A copy of nothing is not made. */
PsimTime psim_link_time(const PsimAccelerator *accelerator, uint64_t bytes);

/* The lines that the reads touch, and the bytes in them that some thread asked for. */
uint64_t psim_lines_fetched(const PsimProcessor *processor, PsimReads reads);
uint64_t psim_useful_bytes(PsimReads reads);

/* All that a kernel moves through a processor's memory. */
uint64_t psim_kernel_bytes(const PsimProcessor *processor, const PsimKernel *kernel);

/* For formulas: a kernel on rank 0 of even nodes, or with its copies on the accelerator. */
PsimTime psim_kernel_time(const PsimMachine *machine, bool offload, const PsimKernel *kernel);

/* ---- Totals over all ranks. Their times are wide, since they can pass the clock's range. ---- */

typedef struct {
    uint64_t ops, bytes;
    PsimWide ops_time, bytes_time;        /* what the operations alone, or the bytes, would take */
    PsimWide compute_bound, memory_bound; /* the time of the computations that each roof set */
} PsimRoofline;

typedef struct {
    PsimRoofline node, accelerator;
    PsimWide stated; /* in psim_compute_for, which names no operations or bytes */
    PsimWide delay;  /* what slow nodes and jitter added; no other total includes it */

    /* Of the kernels that were offloaded. */
    uint64_t offloads, bytes_in, bytes_out;
    PsimWide copying_in, copying_out;
    PsimWide without_offload; /* what they would have taken on their nodes */

    /* Of the kernels' strided reads. */
    uint64_t lines, fetched_bytes, useful_bytes;

    uint64_t misses;
    PsimWide miss_time; /* it is part of the nodes' `memory_bound` */
} PsimWorkTotals;

G_END_DECLS

#endif
