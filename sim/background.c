/* Signals and tasks. A task is a process of its rank without queues of its own. Its messages have
 * a negative context, by which the engine finds it. All tasks take turns on one stack. */
#include "sim/engine.h"

/* ---- Signals ---- */

PsimRequest *psim_signal_new(const char *site, const PsimGroup *group, const PsimReason *reason)
{
    PsimProcess *process = group->process;
    PsimRequest *signal = pool_take(process->simulation, &process->simulation->receives);
    *signal = (PsimRequest){.site = site,
                            .data = (void *)reason,
                            .envelope = {SIGNAL_CONTEXT, process->rank, PSIM_ANY - 1},
                            .destination = process->rank,
                            .sender = PSIM_NOBODY,
                            .holders = 2,
                            .matched = true};
    if (reason) /* so that a deadlock finds it */
        queue_append(&process->receives, signal);
    return signal;
}

void psim_raise(const PsimGroup *group, PsimRequest *signal)
{
    PsimSimulation *simulation = group->process->simulation;
    if (signal->data)
        queue_remove(&simulation->processes[signal->destination].receives, signal);
    complete_request(simulation, signal, signal->destination);
    release_to(&simulation->receives, signal);
}

PsimRequest *psim_share(PsimRequest *request)
{
    request->holders++;
    return request;
}

const PsimReason *psim_reason_for(const PsimRequest *request)
{
    return request->envelope.context == SIGNAL_CONTEXT ? request->data : NULL;
}

/* ---- Tasks ---- */

static gint64 key_of(int rank, int context)
{
    return (gint64)context * (1 << 30) + rank;
}

static guint hash_key(const void *key)
{
    return (guint)(*(const guint64 *)key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
}

Task *psim_task_of(const PsimSimulation *simulation, const PsimRequest *request, int rank)
{
    gint64 key = key_of(rank, request->envelope.context);
    return g_hash_table_lookup(simulation->tasks, &key);
}

void psim_wake_task(PsimSimulation *simulation, Task *task)
{
    psim_ticket_queue_add(&simulation->ready_tasks, &task->place);
}

void psim_complete_for_task(PsimSimulation *simulation, const PsimRequest *request, int rank)
{
    Task *task = psim_task_of(simulation, request, rank);
    if (--task->process.awaited == 0) {
        task->process.path = *simulation->cause;
        psim_wake_task(simulation, task);
    }
}

static void task_body(void *data)
{
    PsimSimulation *simulation = data;
    Task *task = (Task *)simulation->running;
    psim_ordered_set_add(&simulation->runnable, task->process.rank);
    task->function(&task->group, task->argument);
}

static Task *new_task(PsimSimulation *simulation)
{
    if (!simulation->tasks) {
        simulation->task_stacks = psim_stacks_new(1, simulation->options.stack_size,
                                                  PSIM_STACKS_SHARED, task_body, simulation);
        if (!simulation->task_stacks)
            psim_stop_for_memory(simulation, simulation->options.stack_size);
        simulation->frames_move = true;
        simulation->tasks = g_hash_table_new(hash_key, g_int64_equal);
    }
    if (!simulation->spare_tasks) {
        EventChunk chunk = psim_add_events(simulation, sizeof(Task), true);
        for (int i = EVENTS_IN_A_CHUNK - 1; i >= 0; i--) {
            Task *task = (Task *)chunk.owners + i;
            *task = (Task){.event = chunk.first + i, .next_spare = simulation->spare_tasks};
            simulation->spare_tasks = task;
        }
    }
    Task *task = simulation->spare_tasks;
    simulation->spare_tasks = task->next_spare;
    return task;
}

PsimRequest *psim_start_task(const PsimGroup *group, int number, PsimTaskFunction *function,
                             void *argument)
{
    enum { RANK_SHIFT = 36 };
    PsimProcess *process = group->process;
    PsimSimulation *simulation = process->simulation;
    PsimRequest *end = psim_signal_new(process->caller, group, NULL);
    Task *task = new_task(simulation);
    *task = (Task){
        .process = {.simulation = simulation,
                    .rank = process->rank,
                    .phase = process->phase,
                    .caller = process->caller,
                    .path = process->path,
                    .is_task = true},
        .event = task->event,
        .place.number = ((uint64_t)process->rank << RANK_SHIFT) + simulation->tasks_started++,
        .group = *group,
        .function = function,
        .argument = argument,
        .end = end,
    };
    task->group.process = &task->process;
    task->group.context = -2 - number;
    task->key = key_of(process->rank, context_for(&task->group, PSIM_ANY - 1));
    g_hash_table_insert(simulation->tasks, &task->key, task);
    psim_wake_task(simulation, task);
    psim_suspend(process);
    return end;
}

void psim_end_task(PsimSimulation *simulation, Task *task)
{
    psim_raise(&task->group, task->end);
    g_hash_table_remove(simulation->tasks, &task->key);
    task->next_spare = simulation->spare_tasks;
    simulation->spare_tasks = task;
}

static gboolean is_busy(G_GNUC_UNUSED void *key, void *task, G_GNUC_UNUSED void *data)
{
    return ((const Task *)task)->process.awaited == 0;
}

bool psim_tasks_are_busy(const PsimSimulation *simulation)
{
    return simulation->tasks && g_hash_table_find(simulation->tasks, is_busy, NULL);
}

void psim_discard_tasks(PsimSimulation *simulation)
{
    g_clear_pointer(&simulation->tasks, g_hash_table_destroy);
    g_clear_pointer(&simulation->task_stacks, psim_stacks_free);
}
