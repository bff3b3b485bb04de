/* The rounds of docs/model.md. There is no separate scheduler: a process that blocks runs the
 * rounds itself until some process can go on, and then switches straight to that one. */
#include "sim/engine.h"

enum { RANKS_IN_CACHE = 64 };

static void end_transfer(PsimSimulation *simulation, Vertex *sender)
{
    Message *arrived = psim_end_transfer(simulation, sender);
    if (arrived)
        psim_message_arrives(simulation, arrived);
    psim_release_send_port(simulation, sender);
}

PSIM_COLD EventChunk psim_add_events(PsimSimulation *simulation, size_t owner_size, bool are_tasks)
{
    uint64_t fixed = (uint64_t)node_count(simulation) + (uint64_t)rank_count(simulation);
    uint64_t added = (uint64_t)simulation->event_chunks->len * EVENTS_IN_A_CHUNK;
    uint64_t bound = fixed + MAX(2 * added, EVENTS_IN_A_CHUNK);
    if ((added == 0 || psim_is_power_of_two(added)) &&
        (bound > G_MAXINT || !psim_event_queue_grow(&simulation->events, (int)bound)))
        psim_stop_for_memory(simulation, simulation->memory_used);
    EventChunk chunk = {psim_memory_new(simulation, EVENTS_IN_A_CHUNK, owner_size),
                        (int)(fixed + added), are_tasks};
    g_array_append_val(simulation->event_chunks, chunk);
    return chunk;
}

static void handle_added_event(PsimSimulation *simulation, unsigned number)
{
    const EventChunk *chunk =
        &g_array_index(simulation->event_chunks, EventChunk, number / EVENTS_IN_A_CHUNK);
    if (G_UNLIKELY(chunk->are_tasks))
        psim_wake_task(simulation, (Task *)chunk->owners + number % EVENTS_IN_A_CHUNK);
    else
        psim_handle_journey(simulation, chunk->owners, number % EVENTS_IN_A_CHUNK);
}

/* Moves the clock to the next events and handles them. Their order does not matter: no node
 * receives two transfers at once, and pipelined messages are put in order afterwards. */
static void advance(PsimSimulation *simulation)
{
    PsimEventQueue *events = &simulation->events;
    int nodes = node_count(simulation), first_added = nodes + rank_count(simulation);
    simulation->now = events->heap[0].time;
    do {
        for (int event = psim_event_queue_take(events); event != PSIM_NO_EVENT;
             event = events->next[event]) {
            if (event < nodes)
                end_transfer(simulation, &simulation->vertices[event]);
            else if (event < first_added)
                psim_ordered_set_add(&simulation->runnable, event - nodes);
            else
                handle_added_event(simulation, (unsigned)(event - first_added));
            simulation->effort++;
        }
    } while (events->count > 0 && events->heap[0].time == simulation->now);
    if (G_UNLIKELY(simulation->pipelined))
        psim_land_messages(simulation);
}

/* Ends the round and begins the next; false if nothing is left to happen. */
PSIM_HOT static bool next_round(PsimSimulation *simulation)
{
    PsimTime time_limit = simulation->options.limits.time;
    simulation->running = NULL;
    if (G_UNLIKELY(simulation->pipelined))
        psim_make_bookings(simulation);
    else
        psim_start_transfers(simulation);
    if (simulation->events.count == 0)
        return simulation->decider && simulation->decider(simulation->argument);
    if (G_UNLIKELY(time_limit > 0 && simulation->events.heap[0].time > time_limit))
        psim_check_time_limit(simulation);
    advance(simulation);
    check_progress_if_due(simulation);
    return true;
}

PSIM_COLD static void choose_task(PsimSimulation *simulation)
{
    Task *task = PSIM_TICKET_HOLDER(psim_ticket_queue_take(&simulation->ready_tasks), Task, place);
    simulation->running = &task->process;
    simulation->cause = &task->process.path;
}

/* Or the switch to it would wait for memory. */
static inline void prefetch_next_turn(PsimSimulation *simulation)
{
    int rank = psim_ordered_set_least(&simulation->runnable);
    if (rank >= 0)
        psim_coroutine_prefetch(simulation->rank_stacks, &simulation->processes[rank].coroutine);
}

/* Makes the next process the running one. NULL if there will be none, and also for a task, to
 * which no process can switch straight. */
static inline PsimProcess *choose_process(PsimSimulation *simulation)
{
    int rank;
    while ((rank = psim_ordered_set_take(&simulation->runnable)) < 0) {
        if (G_UNLIKELY(simulation->ready_tasks.first)) {
            choose_task(simulation);
            return NULL;
        }
        if (!next_round(simulation))
            return NULL;
    }
    simulation->running = &simulation->processes[rank];
    simulation->cause = &simulation->running->path;
    if (rank_count(simulation) > RANKS_IN_CACHE)
        prefetch_next_turn(simulation);
    return simulation->running;
}

/* ---- C++'s exceptions, as its ABI lays them out. They are all zeros between processes. ---- */

typedef struct Exceptions {
    void *caught;
    unsigned in_flight;
} Exceptions;

static void *(*get_exceptions)(void);

void psim_switch_exceptions(void *(*get_globals)(void))
{
    if (get_globals)
        get_exceptions = get_globals;
}

__attribute__((noinline)) static void suspend_with_exceptions(PsimProcess *process)
{
    Exceptions *exceptions = process->simulation->exceptions;
    Exceptions own = *exceptions;
    *exceptions = (Exceptions){0};
    psim_suspend(process);
    *exceptions = own;
}

/* ---- Taking turns ---- */

PSIM_HOT void psim_suspend(PsimProcess *process)
{
    PsimSimulation *simulation = process->simulation;
    const Exceptions *exceptions = simulation->exceptions;
    if (G_UNLIKELY(exceptions && (exceptions->caught || exceptions->in_flight))) {
        suspend_with_exceptions(process);
        return;
    }
    PsimProcess *next = choose_process(simulation);
    if (next != process)
        psim_coroutine_pass(simulation->stacks, next ? &next->coroutine : NULL);
}

/* They go on in the next round, and so in order of rank. */
static void end_meeting_if_full(PsimSimulation *simulation, const PsimProcess *last)
{
    if (simulation->meeting == 0 ||
        simulation->meeting + simulation->finished < rank_count(simulation))
        return;
    simulation->meeting = 0;
    for (int rank = 0; rank < rank_count(simulation); rank++) {
        PsimProcess *process = &simulation->processes[rank];
        if (process->is_meeting) {
            process->is_meeting = false;
            process->path = last->path;
            wake_rank_at(simulation, rank, simulation->now);
        }
    }
}

static void count_finish_time(PsimProcess *process)
{
    if (!process->has_met)
        process->simulation->finish_times += (uint64_t)process->simulation->now;
}

void psim_meet(const PsimGroup *group)
{
    PsimProcess *process = group->process;
    count_finish_time(process);
    process->is_meeting = process->has_met = true;
    process->simulation->meeting++;
    end_meeting_if_full(process->simulation, process);
    psim_suspend(process);
}

static void finish(PsimSimulation *simulation, PsimProcess *process)
{
    count_finish_time(process);
    process->finished = true;
    simulation->finished++;
    simulation->result.time = simulation->now;
    simulation->result.path = process->path;
    const PsimObserver *observer = simulation->options.observer;
    if (observer && observer->finish)
        observer->finish(observer->data, process->rank, simulation->now);
    end_meeting_if_full(simulation, process);
}

void psim_run_rounds(PsimSimulation *simulation)
{
    simulation->exceptions = get_exceptions ? get_exceptions() : NULL;
    choose_process(simulation);
    while (simulation->running) {
        simulation->effort++;
        check_progress_if_due(simulation);
        simulation->stacks =
            simulation->running->is_task ? simulation->task_stacks : simulation->rank_stacks;
        PsimCoroutineState state = psim_coroutine_resume(
            simulation->stacks, &simulation->running->coroutine, simulation->running->rank);
        if (state == PSIM_COROUTINE_SUSPENDED)
            continue;
        if (simulation->exceptions) /* it may have ended in a catch block */
            *simulation->exceptions = (Exceptions){0};
        if (simulation->error)
            longjmp(simulation->stopped, 1);
        PsimProcess *process = (PsimProcess *)psim_stacks_last_run(simulation->stacks);
        if (state != PSIM_COROUTINE_ENDED)
            psim_stop_for_fault(process, state);
        if (process->is_task)
            psim_end_task(simulation, (Task *)process);
        else
            finish(simulation, process);
        choose_process(simulation);
    }
}
