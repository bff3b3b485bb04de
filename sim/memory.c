/* The run's memory: allocations that count against a limit, and are freed with the run. */
#include "sim/engine.h"

#include <string.h>

enum {
    FIRST_CHUNK_PIECES = 32,
    LARGEST_POOL_CHUNK = 8 << 20,
    BLOCK_OVERHEAD = 32, /* counted for each, on any host */
};

PSIM_COLD static _Noreturn void stop_at_limit(PsimSimulation *simulation, uint64_t total)
{
    GError *error = NULL;
    psim_check_memory(&simulation->options.limits, total, "the run's data and messages", &error);
    psim_stop_with(simulation, error);
}

/* Resizes a block, or makes one if `old` is NULL. */
static void *reallocate(PsimSimulation *simulation, void *old, size_t count, size_t width)
{
    uint64_t others = simulation->memory_used - (old ? psim_heap_size_of(old) + BLOCK_OVERHEAD : 0);
    uint64_t size = psim_multiply_counts(count, width);
    uint64_t total = psim_add_counts(size, others + BLOCK_OVERHEAD);
    uint64_t limit = simulation->options.limits.memory;
    if (G_UNLIKELY(total > limit && limit > 0))
        stop_at_limit(simulation, total);
    note_effort(simulation, size); /* work on the memory is about to follow */
    check_progress_if_due(simulation);

    void *block = psim_heap_resize(&simulation->heap, old, size);
    if (G_UNLIKELY(!block))
        psim_stop_for_memory(simulation, total);
    simulation->memory_used = total;
    return block;
}

PSIM_HOT void *psim_memory_new(PsimSimulation *simulation, size_t count, size_t width)
{
    return reallocate(simulation, NULL, count, width);
}

PSIM_HOT void psim_memory_free(PsimSimulation *simulation, void *data)
{
    simulation->memory_used -= psim_heap_size_of(data) + BLOCK_OVERHEAD;
    psim_heap_free(&simulation->heap, data);
}

PSIM_COLD void *psim_pool_cut(PsimSimulation *simulation, Pool *pool)
{
    if (pool->fresh == pool->end) {
        if (pool->chunk_size == 0)
            pool->chunk_size = FIRST_CHUNK_PIECES * pool->piece_size;
        else if (pool->chunk_size < LARGEST_POOL_CHUNK)
            pool->chunk_size *= 2;
        pool->fresh = psim_memory_new(simulation, pool->chunk_size, 1);
        pool->end = pool->fresh + pool->chunk_size;
    }
    pool->fresh += pool->piece_size;
    return pool->fresh - pool->piece_size;
}

/* ---- For processes ---- */

PsimVector psim_alloc(const PsimGroup *group, size_t count, size_t width)
{
    return psim_vector(psim_memory_new(group->process->simulation, count, width), count, width);
}

PsimVector psim_alloc_like(const PsimGroup *group, PsimVector model, size_t count)
{
    if (model.data)
        model.data = psim_memory_new(group->process->simulation, count, model.width);
    model.count = count;
    return model;
}

void psim_resize(const PsimGroup *group, PsimVector *vector, size_t count)
{
    if (vector->data)
        vector->data = reallocate(group->process->simulation, vector->data, count, vector->width);
    vector->count = count;
}

void psim_free(const PsimGroup *group, PsimVector vector)
{
    if (vector.data)
        psim_memory_free(group->process->simulation, vector.data);
}

void psim_copy(PsimVector to, PsimVector from)
{
    if (to.data && from.data && to.data != from.data)
        memmove(to.data, from.data, psim_bytes(from));
}
