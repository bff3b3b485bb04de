#include "sim/containers/event_queue.h"

#include <glib.h>

enum { NO_TIME = -1 };

bool psim_event_queue_init(PsimEventQueue *queue, int bound)
{
    *queue = (PsimEventQueue){0};
    for (size_t slot = 0; slot < G_N_ELEMENTS(queue->recent); slot++)
        queue->recent[slot].time = NO_TIME;
    return psim_event_queue_grow(queue, bound);
}

bool psim_event_queue_grow(PsimEventQueue *queue, int bound)
{
    /* The heap could fill up, but pages of it that are never touched cost nothing. */
    PsimEventBatch *heap = g_try_renew(PsimEventBatch, queue->heap, (gsize)bound);
    int *next = g_try_renew(int, queue->next, (gsize)bound);
    queue->heap = heap ? heap : queue->heap;
    queue->next = next ? next : queue->next;
    return heap && next;
}

void psim_event_queue_clear(PsimEventQueue *queue)
{
    g_free(queue->heap);
    g_free(queue->next);
}

int psim_event_queue_take(PsimEventQueue *queue)
{
    PsimEventBatch *heap = queue->heap;
    int first = heap[0].first;
    PsimEventBatch *cached = psim_event_cache_slot(queue, heap[0].time);
    if (cached->time == heap[0].time)
        cached->time = NO_TIME;

    size_t count = --queue->count, hole = 0;
    if (count == 0)
        return first;
    PsimEventBatch last = heap[count];
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += heap[child + 1].time < heap[child].time; /* `last` is still there */
        if (heap[child].time >= last.time)
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = last;
    return first;
}
