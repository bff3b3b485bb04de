/* The run's memory: allocations that count against a limit, and are freed with the run. */
#include "sim/engine.h"

#include <string.h>
#include <sys/mman.h>

enum { FIRST_CHUNK_PIECES = 32, LARGEST_CHUNK = 8 << 20, HUGE_PAGE = 2 << 20 };

void psim_prefer_huge_pages(G_GNUC_UNUSED void *start, G_GNUC_UNUSED size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t lead = -(uintptr_t)start % HUGE_PAGE;
    if (start && size >= lead + HUGE_PAGE)
        madvise((char *)start + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

static Allocation *allocation_of(void *data)
{
    return (Allocation *)((char *)data - offsetof(Allocation, data));
}

/* Makes an allocation's neighbours point to where it now is. */
static void link_allocation(PsimSimulation *simulation, Allocation *allocation)
{
    *(allocation->previous ? &allocation->previous->next : &simulation->allocations) = allocation;
    if (allocation->next)
        allocation->next->previous = allocation;
}

/* Resizes an allocation, or makes one if `old` is NULL. */
static void *reallocate(PsimSimulation *simulation, Allocation *old, size_t count, size_t width)
{
    uint64_t others = simulation->memory_used - (old ? old->size : 0);
    PsimWide size = (PsimWide)count * width + sizeof(Allocation);
    uint64_t total = (uint64_t)MIN(size + others, UINT64_MAX);
    GError *error = NULL;
    if (!psim_check_memory(&simulation->options.limits, total, "the run's data and messages",
                           &error))
        psim_stop_with(simulation, error);
    note_effort(simulation, (uint64_t)size); /* work on the memory is about to follow */
    check_progress_if_due(simulation);

    Allocation *allocation = size <= PTRDIFF_MAX ? g_try_realloc(old, (size_t)size) : NULL;
    if (!allocation)
        psim_stop_for_memory(simulation, total);
    psim_prefer_huge_pages(allocation, (size_t)size);
    if (!old) {
        allocation->previous = NULL;
        allocation->next = simulation->allocations;
    }
    allocation->size = (size_t)size;
    link_allocation(simulation, allocation);
    simulation->memory_used = total;
    return allocation->data;
}

void *psim_memory_new(PsimSimulation *simulation, size_t count, size_t width)
{
    return reallocate(simulation, NULL, count, width);
}

void psim_memory_free(PsimSimulation *simulation, void *data)
{
    Allocation *allocation = allocation_of(data);
    *(allocation->previous ? &allocation->previous->next : &simulation->allocations) =
        allocation->next;
    if (allocation->next)
        allocation->next->previous = allocation->previous;
    simulation->memory_used -= allocation->size;
    g_free(allocation);
}

void psim_memory_free_all(PsimSimulation *simulation)
{
    while (simulation->allocations)
        psim_memory_free(simulation, simulation->allocations->data);
}

void psim_pool_grow(PsimSimulation *simulation, Pool *pool)
{
    if (pool->chunk_size == 0)
        pool->chunk_size = FIRST_CHUNK_PIECES * pool->piece_size;
    else if (pool->chunk_size < LARGEST_CHUNK)
        pool->chunk_size *= 2;
    pool->fresh = psim_memory_new(simulation, pool->chunk_size, 1);
    pool->end = pool->fresh + pool->chunk_size;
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
        vector->data = reallocate(group->process->simulation, allocation_of(vector->data), count,
                                  vector->width);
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
