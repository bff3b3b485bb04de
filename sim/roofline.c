#include "sim/roofline.h"

PsimTime psim_ops_time_on_cores(const PsimProcessor *processor, uint64_t ops)
{
    PsimRatio cost = processor->op_cost;
    if (cost.numerator == 0)
        return 0;
    PsimWide product = (PsimWide)cost.numerator * ops;
    PsimWide divisor = (PsimWide)cost.denominator * (unsigned)processor->cores;
    return psim_time_clamp(product / divisor + (2 * (product % divisor) >= divisor));
}

PsimTime psim_link_time(const PsimAccelerator *accelerator, uint64_t bytes)
{
    if (bytes == 0)
        return 0;
    return psim_time_clamp((PsimWide)accelerator->link_latency +
                           (PsimWide)psim_time_for(accelerator->link_cost, bytes));
}

/* ---- Caches ---- */

uint64_t psim_misses(const PsimProcessor *processor, uint64_t accesses, uint64_t table_bytes)
{
    if (processor->memory_latency == 0 || table_bytes <= processor->cache)
        return 0;
    PsimWide uncached = table_bytes - processor->cache;
    return (uint64_t)((accesses * uncached + table_bytes / 2) / table_bytes);
}

PsimTime psim_miss_time(const PsimProcessor *processor, uint64_t misses)
{
    PsimRatio each = {(uint64_t)processor->memory_latency, (unsigned)MAX(processor->cores, 1)};
    return psim_time_for(each, misses);
}

/* ---- Memory lines ---- */

static uint64_t clamp_count(PsimWide count)
{
    return (uint64_t)MIN(count, UINT64_MAX);
}

/* The sum of ⌊(first + i·step) / divisor⌋ for i below `count`, modulo 2^128. That counts the
 * lattice points under a line, and swapping the axes shrinks it as in Euclid's algorithm. */
static PsimWide sum_of_floors(PsimWide count, PsimWide first, PsimWide step, PsimWide divisor)
{
    if (count == 0)
        return 0;
    PsimWide whole = count * (first / divisor) + count * (count - 1) / 2 * (step / divisor);
    PsimWide top = first % divisor + count * (step % divisor);
    return whole + sum_of_floors(top / divisor, top % divisor, divisor, step % divisor);
}

uint64_t psim_lines_fetched(const PsimProcessor *processor, PsimReads reads)
{
    PsimWide line = MAX(processor->line, 1);
    if (reads.threads == 0 || reads.width == 0)
        return 0;
    PsimWide first_end = (PsimWide)reads.offset + reads.width - 1;
    bool gaps_hold_a_line = reads.stride >= reads.width + line;
    if (gaps_hold_a_line) /* then no two threads share one */
        return clamp_count(sum_of_floors(reads.threads, first_end, reads.stride, line) -
                           sum_of_floors(reads.threads, reads.offset, reads.stride, line) +
                           reads.threads);
    PsimWide last_end = first_end + (PsimWide)(reads.threads - 1) * reads.stride;
    return clamp_count(last_end / line - reads.offset / line + 1);
}

uint64_t psim_useful_bytes(PsimReads reads)
{
    if (reads.threads == 0)
        return 0;
    return clamp_count((PsimWide)(reads.threads - 1) * MIN(reads.stride, reads.width) +
                       reads.width);
}

/* ---- Kernels ---- */

uint64_t psim_kernel_bytes(const PsimProcessor *processor, const PsimKernel *kernel)
{
    PsimWide lines = psim_lines_fetched(processor, kernel->reads);
    return clamp_count(lines * MAX(processor->line, 1) + kernel->bytes);
}

PsimTime psim_kernel_time(const PsimMachine *machine, bool offload, const PsimKernel *kernel)
{
    const PsimAccelerator *accelerator = &machine->accelerator;
    PsimProcessor processor = offload ? accelerator->processor : psim_processor_of(machine, 0);
    PsimTime time =
        psim_roofline_time(&processor, kernel->ops, psim_kernel_bytes(&processor, kernel));
    if (!offload)
        return psim_time_clamp((PsimWide)time +
                               (PsimWide)psim_miss_time(&processor, kernel->misses));
    return psim_time_clamp((PsimWide)psim_link_time(accelerator, kernel->input) + (PsimWide)time +
                           (PsimWide)psim_link_time(accelerator, kernel->output));
}
