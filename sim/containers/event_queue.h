/* What will happen when. Events are small integers, each in the queue at most once.
 *
 * A parallel algorithm ends thousands of transfers at the same moment, so the heap holds batches
 * of equal times, and a small cache finds the batch that a new event can join. */
#ifndef PSIM_SIM_CONTAINERS_EVENT_QUEUE_H
#define PSIM_SIM_CONTAINERS_EVENT_QUEUE_H

#include "sim/psim.h"

enum { PSIM_NO_EVENT = -1, PSIM_EVENT_CACHE_BITS = 6 };

typedef struct {
    PsimTime time;
    int first;
} PsimEventBatch;

typedef struct {
    PsimEventBatch *heap; /* the earliest first; one time may have several batches */
    size_t count;
    int *next; /* for each event, the one after it in its batch */
    PsimEventBatch recent[1 << PSIM_EVENT_CACHE_BITS];
} PsimEventQueue;

/* For the events from 0 up to `bound`; false if memory ran out. */
bool psim_event_queue_init(PsimEventQueue *queue, int bound);
bool psim_event_queue_grow(PsimEventQueue *queue, int bound);
void psim_event_queue_clear(PsimEventQueue *queue);

static inline PsimEventBatch *psim_event_cache_slot(PsimEventQueue *queue, PsimTime time)
{
    uint64_t hash = (uint64_t)time * UINT64_C(0x9e3779b97f4a7c15);
    return &queue->recent[hash >> (64 - PSIM_EVENT_CACHE_BITS)];
}

static inline void psim_event_queue_add(PsimEventQueue *queue, PsimTime time, int event)
{
    PsimEventBatch *batch = psim_event_cache_slot(queue, time);
    if (batch->time == time) {
        queue->next[event] = queue->next[batch->first];
        queue->next[batch->first] = event;
        return;
    }
    queue->next[event] = PSIM_NO_EVENT;
    size_t hole = queue->count++;
    for (; hole > 0 && queue->heap[(hole - 1) / 2].time > time; hole = (hole - 1) / 2)
        queue->heap[hole] = queue->heap[(hole - 1) / 2];
    queue->heap[hole].time = batch->time = time; /* to copy a batch just stored would stall */
    queue->heap[hole].first = batch->first = event;
}

/* Removes the earliest batch and returns its first event. */
int psim_event_queue_take(PsimEventQueue *queue);

#endif
