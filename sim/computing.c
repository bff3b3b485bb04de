/* The time that a process spends by itself: computing, copying to its accelerator, and idling. */
#include "sim/engine.h"
#include "sim/random.h"

#include <stdlib.h>
#include <string.h>

/* ---- Slow nodes and jitter ---- */

static int compare_to_range(const void *key, const void *member)
{
    int node = *(const int *)key;
    const PsimNodeRange *range = member;
    return (node > range->last) - (node < range->first);
}

static PsimTime slow_down(const PsimUnevenness *uneven, int node, PsimTime duration)
{
    const PsimNodeList *slow = &uneven->slow_nodes;
    const PsimNodeRange *range =
        slow->count > 0 ? bsearch(&node, slow->ranges, slow->count, sizeof *range, compare_to_range)
                        : NULL;
    if (!range)
        return duration;
    PsimRatio factor = range->factor.numerator > 0 ? range->factor : uneven->slow_factor;
    return MAX(duration, psim_time_for(factor, (uint64_t)duration));
}

/* 32 bits from the stream of the rank's node, or its own if it shares that, so that what one rank
 * draws never depends on another. Only the streams' states are kept, in the run's memory. */
static uint64_t draw(PsimSimulation *simulation, int rank)
{
    size_t size = gsl_rng_taus2->size;
    size_t own = (size_t)(simulation->shares_nodes ? rank : own_node_of(simulation, rank));
    if (!simulation->jitter_states) {
        size_t streams = (size_t)MAX(node_count(simulation), rank_count(simulation));
        simulation->jitter_states = psim_memory_new(simulation, streams, size);
        for (size_t i = 0; i < streams; i++) {
            g_autoptr(gsl_rng) fresh =
                psim_random_new(simulation->options.seed, PSIM_RANDOM_JITTER, i);
            memcpy(simulation->jitter_states + i * size, gsl_rng_state(fresh), size);
        }
    }
    gsl_rng stream = {gsl_rng_taus2, simulation->jitter_states + own * size};
    return gsl_rng_get(&stream);
}

/* How long the process's node takes this time for a computation that takes others `even`. */
PSIM_COLD static PsimTime stretch(const PsimProcess *process, PsimTime even)
{
    PsimSimulation *simulation = process->simulation;
    const PsimUnevenness *uneven = &simulation->machine.uneven;
    PsimTime duration = slow_down(uneven, node_of(simulation, process->rank), even);
    if (uneven->jitter.numerator > 0) {
        PsimWide most = (PsimWide)psim_time_for(uneven->jitter, (uint64_t)duration);
        PsimWide added = (most * draw(simulation, process->rank) + (UINT64_C(1) << 31)) >> 32;
        duration = psim_time_clamp((PsimWide)duration + added);
    }
    simulation->result.work.delay += (PsimWide)(duration - even);
    return duration;
}

/* ---- Spending time ---- */

/* What an observer is told that the time is for. */
typedef struct {
    uint64_t ops, bytes, misses;
} Work;

#define NO_WORK ((Work){0})

static PsimTime *share_of(PsimPath *path, PsimStepKind kind)
{
    if (kind == PSIM_STEP_COMPUTE)
        return &path->compute;
    if (kind == PSIM_STEP_OVERHEAD)
        return &path->latency;
    return kind == PSIM_STEP_LINK ? &path->link : &path->idle;
}

/* Not inlined, so that its frame is gone before the process suspends. */
__attribute__((noinline)) static void report_work(PsimProcess *process, PsimStepKind kind,
                                                  PsimTime end, Work work)
{
    PsimStep step = {
        .kind = kind,
        .end = end,
        .rank = process->rank,
        .node = node_of(process->simulation, process->rank),
        .phase = process->phase,
        .bytes = work.bytes,
        .ops = work.ops,
        .misses = work.misses,
        .on_accelerator = process->on_accelerator,
        .level = process->overhead_level,
        .in_background = process->is_task,
    };
    psim_report_step(process->simulation, &step, &process->path);
}

static void spend(PsimProcess *process, PsimStepKind kind, PsimTime duration, Work work)
{
    PsimSimulation *simulation = process->simulation;
    if (duration == 0)
        return;
    if (duration < 0)
        psim_misuse(process, NULL, "a duration cannot be negative");
    PsimTime end = time_after(simulation, (uint64_t)duration);
    if (simulation->options.observer)
        report_work(process, kind, end, work);
    *share_of(&process->path, kind) += duration;
    if (G_UNLIKELY(process->is_task))
        psim_event_queue_add(&simulation->events, end, ((Task *)process)->event);
    else
        wake_rank_at(simulation, process->rank, end);
    psim_suspend(process);
}

void psim_spend_overhead(PsimProcess *process, int peer)
{
    const PsimSimulation *simulation = process->simulation;
    if (peer == process->rank)
        return;
    PsimLevel level = psim_pipelined_level(simulation->pipelined, process->rank, peer);
    process->overhead_level = (uint8_t)level;
    spend(process, PSIM_STEP_OVERHEAD, psim_link(&simulation->machine, level).overhead, NO_WORK);
}

static void compute(PsimProcess *process, PsimTime duration, Work work)
{
    if (G_UNLIKELY(psim_is_uneven(&process->simulation->machine)) && duration > 0)
        duration = stretch(process, duration);
    spend(process, PSIM_STEP_COMPUTE, duration, work);
}

static void compute_on(PsimProcess *process, const PsimProcessor *processor, PsimRoofline *totals,
                       uint64_t ops, uint64_t bytes)
{
    totals->ops = psim_add_counts(totals->ops, ops);
    totals->bytes = psim_add_counts(totals->bytes, bytes);
    note_effort(process->simulation, ops);
    check_progress_if_due(process->simulation);
    if (psim_processor_is_free(processor))
        return;
    /* A count that has stopped at its largest value would give too short a time. */
    if (G_UNLIKELY((ops == UINT64_MAX && processor->op_cost.numerator > 0) ||
                   (bytes == UINT64_MAX && processor->byte_cost.numerator > 0)))
        psim_stop(process->simulation, PSIM_ERROR_LIMIT,
                  "one computation has 2^64 operations or bytes, or more, which psim cannot count: "
                  "give the run less work");
    PsimTime ops_time = psim_ops_time(processor, ops);
    PsimTime bytes_time = psim_time_for(processor->byte_cost, bytes);
    PsimTime duration = MAX(ops_time, bytes_time);
    totals->ops_time += (uint64_t)ops_time;
    totals->bytes_time += (uint64_t)bytes_time;
    *(bytes_time > ops_time ? &totals->memory_bound : &totals->compute_bound) += (uint64_t)duration;
    compute(process, duration, (Work){ops, bytes, 0});
}

/* Its result lasts until another process runs. */
static const PsimProcessor *processor_of(const PsimProcess *process)
{
    PsimSimulation *simulation = process->simulation;
    if (G_UNLIKELY(simulation->shares_nodes) && !psim_processor_is_free(&simulation->processor))
        simulation->processor = psim_processor_of(&simulation->machine, process->rank);
    return &simulation->processor;
}

PSIM_HOT void psim_compute(const PsimGroup *group, uint64_t ops, uint64_t bytes)
{
    PsimProcess *process = group->process;
    compute_on(process, processor_of(process), &process->simulation->result.work.node, ops, bytes);
}

PsimProcessor psim_own_processor(const PsimGroup *group)
{
    return *processor_of(group->process);
}

void psim_charge_misses(const PsimGroup *group, uint64_t misses)
{
    PsimWorkTotals *totals = &group->process->simulation->result.work;
    PsimTime duration = psim_miss_time(processor_of(group->process), misses);
    totals->misses = psim_add_counts(totals->misses, misses);
    totals->miss_time += (uint64_t)duration;
    totals->node.memory_bound += (uint64_t)duration;
    compute(group->process, duration, (Work){.misses = misses});
}

void psim_access_table(const PsimGroup *group, uint64_t accesses, uint64_t table_bytes)
{
    psim_charge_misses(group, psim_misses(processor_of(group->process), accesses, table_bytes));
}

void psim_compute_for(const PsimGroup *group, PsimTime duration)
{
    group->process->simulation->result.work.stated += (uint64_t)MAX(duration, 0);
    compute(group->process, duration, NO_WORK);
}

void psim_sleep(const PsimGroup *group, PsimTime duration)
{
    spend(group->process, PSIM_STEP_IDLE, duration, NO_WORK);
}

/* ---- Kernels ---- */

static void count_lines(PsimWorkTotals *totals, const PsimProcessor *processor, PsimReads reads)
{
    uint64_t lines = psim_lines_fetched(processor, reads);
    totals->lines = psim_add_counts(totals->lines, lines);
    totals->fetched_bytes = psim_add_counts(totals->fetched_bytes,
                                            psim_multiply_counts(lines, MAX(processor->line, 1)));
    totals->useful_bytes = psim_add_counts(totals->useful_bytes, psim_useful_bytes(reads));
}

static void copy_over_link(PsimProcess *process, uint64_t bytes, uint64_t *total_bytes,
                           PsimWide *total_time)
{
    PsimTime duration = psim_link_time(&process->simulation->machine.accelerator, bytes);
    *total_bytes = psim_add_counts(*total_bytes, bytes);
    *total_time += (uint64_t)duration;
    spend(process, PSIM_STEP_LINK, duration, (Work){.bytes = bytes});
}

static void offload(PsimProcess *process, const PsimKernel *kernel)
{
    const PsimMachine *machine = &process->simulation->machine;
    const PsimProcessor *device = &machine->accelerator.processor;
    PsimWorkTotals *totals = &process->simulation->result.work;
    if (!psim_has_accelerator(machine))
        psim_misuse(process, NULL, "the machine has no accelerator to offload to");
    totals->offloads++;
    totals->without_offload += (uint64_t)psim_kernel_time(machine, false, kernel);
    count_lines(totals, device, kernel->reads);

    copy_over_link(process, kernel->input, &totals->bytes_in, &totals->copying_in);
    process->on_accelerator = true;
    compute_on(process, device, &totals->accelerator, kernel->ops,
               psim_kernel_bytes(device, kernel));
    process->on_accelerator = false;
    copy_over_link(process, kernel->output, &totals->bytes_out, &totals->copying_out);
}

void psim_run_kernel(const PsimGroup *group, const PsimKernel *kernel)
{
    PsimSimulation *simulation = group->process->simulation;
    const PsimProcessor *node = &simulation->machine.node;
    if (simulation->options.offload) {
        offload(group->process, kernel);
        return;
    }
    count_lines(&simulation->result.work, node, kernel->reads);
    psim_compute(group, kernel->ops, psim_kernel_bytes(node, kernel));
    psim_charge_misses(group, kernel->misses);
}
