/* What a process does that takes no time: looking around, and explaining itself. */
#include "sim/engine.h"

void psim_report_step(PsimSimulation *simulation, PsimStep *step, PsimPath *path)
{
    const PsimObserver *observer = simulation->options.observer;
    step->start = path_length(path);
    step->cause = path->last_step;
    step->id = path->last_step = ++simulation->steps;
    if (observer->step)
        observer->step(observer->data, step);
}

PsimStep psim_step_of_message(PsimStepKind kind, const Message *message)
{
    const PsimRequest *send = &message->request;
    return (PsimStep){
        .kind = kind,
        .rank = send->envelope.source,
        .phase = message->notes->phase,
        .bytes = send->bytes,
        .message = message->notes->id,
        .destination = send->destination,
        .tag = send->envelope.tag,
        .site = send->site,
        .ready = message->notes->ready,
        .taken = message->notes->taken,
        .level = PSIM_BETWEEN_NODES,
        .is_one_sided = send->mode == ACTIVE,
    };
}

PsimTime psim_now(const PsimGroup *group)
{
    return group->process->simulation->now;
}

const PsimMachine *psim_machine(const PsimGroup *group)
{
    return &group->process->simulation->machine;
}

int psim_running_rank(const PsimGroup *group)
{
    const PsimProcess *running = group->process->simulation->running;
    return running ? running->rank : PSIM_NOBODY;
}

bool psim_is_stalled(const PsimGroup *group, int rank)
{
    const PsimProcess *process = &group->process->simulation->processes[rank];
    return process->finished || process->is_meeting || process->awaited > 0 || process->probe;
}

bool psim_network_is_idle(const PsimGroup *group, uint64_t *traffic)
{
    const PsimSimulation *simulation = group->process->simulation;
    *traffic = simulation->result.messages + simulation->result.hops;
    if (psim_tasks_are_busy(simulation))
        return false;
    if (simulation->pipelined)
        return psim_pipelined_is_idle(simulation->pipelined);
    for (int vertex = 0; vertex < node_count(simulation); vertex++)
        if (simulation->vertices[vertex].sending || simulation->vertices[vertex].outbox.first)
            return false;
    return true;
}

void *psim_run_argument(const PsimGroup *group)
{
    return group->process->simulation->argument;
}

PsimGroup psim_subgroup_at(const char *site, const PsimGroup *group, int first, int size,
                           int stride)
{
    int64_t last = first + ((int64_t)size - 1) * stride;
    if (size < 1 || stride == 0 || MIN(first, last) < 0 || MAX(first, last) >= group->size)
        psim_misuse(group->process, site, "%d ranks from %d in steps of %d are not all among %d",
                    size, first, stride, group->size);
    int rank = (group->rank - first) / stride;
    if (rank < 0 || rank >= size || first + rank * stride != group->rank)
        psim_misuse(group->process, site, "a subgroup must hold the rank that asks for it");

    PsimGroup subgroup = *group;
    subgroup.rank = rank;
    subgroup.size = size;
    subgroup.first = group->first + first * group->stride;
    subgroup.stride = size > 1 ? stride * group->stride : 1;
    return subgroup;
}

void psim_phase(const PsimGroup *group, const char *name)
{
    group->process->phase = name;
}

void psim_called_from(const PsimGroup *group, const char *site)
{
    group->process->caller = site;
}

void psim_show_keys(const PsimGroup *group, PsimVector keys, const char *label, ...)
{
    const PsimObserver *observer = group->process->simulation->options.observer;
    if (!observer || !observer->keys)
        return;
    va_list arguments;
    va_start(arguments, label);
    g_autofree char *text = g_strdup_vprintf(label, arguments);
    va_end(arguments);
    observer->keys(observer->data, group->process->rank, psim_now(group), keys, text);
}

void psim_explain_step(const PsimGroup *group, const char *format, ...)
{
    const PsimObserver *observer = group->process->simulation->options.observer;
    if (!observer || !observer->explain)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    observer->explain(observer->data, group->process->rank, text);
}

void psim_keys_changed(const PsimGroup *group, PsimVector keys)
{
    const PsimObserver *observer = group->process->simulation->options.observer;
    if (observer && observer->keys_changed)
        observer->keys_changed(observer->data, group->process->rank, psim_now(group), keys);
}

void psim_exit(const PsimGroup *group)
{
    psim_coroutine_end(group->process->simulation->stacks);
}
