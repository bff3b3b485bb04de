/* Which receive takes which message. The data moves once, when they match; the network then
 * decides only when the receive is complete. */
#include "sim/engine.h"
#include "sim/units.h"

#include <string.h>

static void copy_bytes(PsimSimulation *simulation, void *to, const void *from, size_t bytes)
{
    if (G_UNLIKELY(!to || !from))
        return;
    if (G_LIKELY(bytes == sizeof(uint64_t))) {
        memmove(to, from, sizeof(uint64_t)); /* the commonest size, as one instruction */
    } else {
        note_effort(simulation, bytes);
        memmove(to, from, bytes);
    }
}

static void *locate_for_rank(const PsimSimulation *simulation, int rank, void *data)
{
    return psim_coroutine_locate(simulation->rank_stacks, &simulation->processes[rank].coroutine,
                                 data);
}

void *psim_find_memory(const PsimGroup *group, int rank, void *address)
{
    return locate_for_rank(group->process->simulation, rank, address);
}

PSIM_COLD static void *locate_for_task(const PsimSimulation *simulation, const PsimRequest *request,
                                       int rank)
{
    Task *task = psim_task_of(simulation, request, rank);
    return task ? psim_coroutine_locate(simulation->task_stacks, &task->process.coroutine,
                                        request->data)
                : request->data;
}

static void *locate(const PsimSimulation *simulation, const PsimRequest *request, int rank)
{
    return is_of_task(request) ? locate_for_task(simulation, request, rank)
                               : locate_for_rank(simulation, rank, request->data);
}

/* An eager sender may reuse its vector before anyone has asked for the message. */
static void copy_aside(PsimSimulation *simulation, Message *message)
{
    PsimRequest *send = &message->request;
    void *copy = send->bytes <= sizeof message->short_copy
                     ? message->short_copy
                     : psim_memory_new(simulation, send->bytes, 1);
    copy_bytes(simulation, copy, send->data, send->bytes);
    send->data = copy;
}

PSIM_COLD static void check_fit(const PsimSimulation *simulation, const PsimRequest *send,
                                const PsimRequest *receive)
{
    if (receive->mode == PSIM_MUST_FIT)
        psim_misuse(&simulation->processes[receive->destination], receive->site,
                    "a message of %s from rank %d (%s) does not fit in the %s given for it",
                    psim_show_size(send->bytes).text, send->envelope.source, send->site,
                    psim_show_size(receive->bytes).text);
}

static void hand_over_data(PsimSimulation *simulation, Message *message, PsimRequest *receive)
{
    PsimRequest *send = &message->request;
    size_t bytes = send->bytes;
    if (G_UNLIKELY(receive->mode == PSIM_ALLOCATE)) {
        receive->data = send->data ? psim_memory_new(simulation, bytes, 1) : NULL;
    } else if (G_UNLIKELY(bytes > receive->bytes)) {
        check_fit(simulation, send, receive);
        bytes = receive->bytes;
    }
    void *to = receive->data, *from = send->data;
    if (simulation->frames_move) {
        to = locate(simulation, receive, receive->destination);
        from = locate(simulation, send, send->envelope.source);
    }
    copy_bytes(simulation, to, from, bytes);
    if (is_eager(message) && G_UNLIKELY(send->data != message->short_copy) && send->data)
        psim_memory_free(simulation, send->data);
}

PSIM_COLD static void report_delivery(const PsimSimulation *simulation, const Message *message)
{
    const PsimObserver *observer = simulation->options.observer;
    if (observer->deliver)
        observer->deliver(observer->data, message->notes[0].id, simulation->now);
}

static void deliver(PsimSimulation *simulation, Message *message, PsimRequest *receive)
{
    if (G_UNLIKELY(simulation->options.observer))
        report_delivery(simulation, message);
    complete_request(simulation, receive, message->request.destination);
    release_to(&simulation->receives, receive);
    release_to(&simulation->messages, &message->request);
}

static void let_travel(PsimSimulation *simulation, Message *message)
{
    if (G_UNLIKELY(simulation->pipelined))
        psim_launch_message(simulation, message);
    else
        psim_offer_message(simulation, message,
                           own_node_of(simulation, message->request.envelope.source));
}

static void match(PsimSimulation *simulation, Message *message, PsimRequest *receive)
{
    PsimRequest *send = &message->request;
    hand_over_data(simulation, message, receive);
    receive->matched = true;
    receive->site = send->site;
    receive->bytes = send->bytes;
    receive->envelope = send->envelope;
    receive->sender = send->sender;
    receive->type = send->type;

    if (is_eager(message)) {
        if (G_UNLIKELY(awaits_match(send)))
            complete_request(simulation, send, send->envelope.source);
        deliver(simulation, message, receive);
    } else if (G_UNLIKELY(send->envelope.source == send->destination)) {
        complete_request(simulation, send, send->destination);
        deliver(simulation, message, receive);
    } else {
        message->receive = receive;
        let_travel(simulation, message);
    }
}

PSIM_COLD static void wake_prober(PsimSimulation *simulation, PsimProcess *prober)
{
    prober->probe = NULL;
    prober->path = *simulation->cause;
    if (simulation->running)
        wake_rank_at(simulation, prober->rank, simulation->now);
    else
        psim_ordered_set_add(&simulation->runnable, prober->rank);
}

/* ---- While wildcards are held; see wildcards.h ---- */

static bool waits_for_decisions(const PsimSimulation *simulation, const PsimRequest *request)
{
    return G_UNLIKELY(simulation->decider) && request->envelope.tag >= PSIM_ANY;
}

static Message *offer_for(PsimProcess *process, const PsimRequest *receive, Envelope pattern)
{
    Message *message = find_message(&process->visible, &pattern);
    bool is_free =
        message && find_receive(&process->receives, &message->request.envelope) == receive;
    return is_free ? message : NULL;
}

PSIM_COLD static void take_offer(PsimProcess *process, PsimRequest *receive, int source)
{
    Envelope pattern = {receive->envelope.context, source, receive->envelope.tag};
    Message *message = source != PSIM_ANY ? offer_for(process, receive, pattern) : NULL;
    if (!message)
        return;
    queue_remove(&process->receives, receive);
    queue_remove(&process->visible, &message->request);
    match(process->simulation, message, receive);
}

void psim_hold_wildcards(const PsimGroup *group, PsimDecider *decider)
{
    group->process->simulation->decider = decider;
}

bool psim_next_wildcard(const PsimGroup *group, PsimWildcard *wildcard)
{
    const RequestQueue *receives = &group->process->receives;
    PsimRequest *each =
        wildcard->receive ? queue_after(receives, wildcard->receive) : receives->first;
    if (!group->process->visible.first)
        return false;
    while (each && (each->envelope.source != PSIM_ANY || each->envelope.tag < PSIM_ANY))
        each = queue_after(receives, each);
    if (each)
        *wildcard =
            (PsimWildcard){each, each->envelope.context / 2, each->envelope.tag, each->site};
    return each;
}

bool psim_has_offer(const PsimGroup *group, const PsimWildcard *wildcard, int source)
{
    Envelope pattern = {2 * wildcard->context, source, wildcard->tag};
    return offer_for(group->process, wildcard->receive, pattern);
}

void psim_match_behind_wildcards(const PsimGroup *group)
{
    const RequestQueue *receives = &group->process->receives;
    for (PsimRequest *each = receives->first, *next; each; each = next) {
        next = queue_after(receives, each);
        take_offer(group->process, each, each->envelope.source);
    }
}

/* What follows from a decision has waited for nothing but that. */
static void idle_until_now(PsimProcess *process)
{
    process->path.idle += process->simulation->now - path_length(&process->path);
    process->simulation->cause = &process->path;
}

void psim_accept_offer(const PsimGroup *group, const PsimWildcard *wildcard, int source)
{
    idle_until_now(group->process);
    take_offer(group->process, wildcard->receive, source);
    psim_match_behind_wildcards(group);
}

void psim_await_decision(const PsimGroup *group)
{
    psim_suspend(group->process);
}

void psim_end_wait(const PsimGroup *group)
{
    idle_until_now(group->process);
    psim_ordered_set_add(&group->process->simulation->runnable, group->process->rank);
}

/* ---- Posting and arriving ---- */

PSIM_COLD static void activate(PsimSimulation *simulation, Message *message)
{
    PsimActive *active = message->active;
    if (simulation->options.observer)
        report_delivery(simulation, message);
    release_to(&simulation->messages, &message->request);
    active->arrive(active);
}

static void make_visible(PsimSimulation *simulation, PsimProcess *receiver, Message *message)
{
    const Envelope *envelope = &message->request.envelope;
    PsimRequest *receive = find_receive(&receiver->receives, envelope);
    if (receive && !waits_for_decisions(simulation, receive)) {
        queue_remove(&receiver->receives, receive);
        match(simulation, message, receive);
        return;
    }
    if (G_UNLIKELY(message->request.mode == ACTIVE)) {
        activate(simulation, message);
        return;
    }
    queue_append(&receiver->visible, &message->request);
    if (G_UNLIKELY(receiver->probe) && envelope_fits(&receiver->probe->envelope, envelope))
        wake_prober(simulation, receiver);
    if (G_UNLIKELY(receive))
        take_offer(receiver, receive, receive->envelope.source);
}

static Message *first_unseen_from(PsimProcess *receiver, int source)
{
    return find_message(&receiver->unseen, &(Envelope){ANY_CONTEXT, source, PSIM_ANY});
}

void psim_post_message(PsimSimulation *simulation, Message *message)
{
    PsimRequest *send = &message->request;
    PsimProcess *receiver = &simulation->processes[send->destination];
    int source = send->envelope.source;
    message->place.number = ++simulation->tickets;

    if (!is_eager(message)) {
        if (G_UNLIKELY(first_unseen_from(receiver, source))) {
            queue_append(&receiver->unseen, send);
            receiver->held_back++;
        } else {
            make_visible(simulation, receiver, message);
        }
        return;
    }
    if (send->data)
        copy_aside(simulation, message);
    send->complete = send->mode == PSIM_BUFFERED || source == send->destination;
    if (source == send->destination) {
        make_visible(simulation, receiver, message);
    } else {
        queue_append(&receiver->unseen, send);
        let_travel(simulation, message);
    }
}

void psim_post_receive(PsimSimulation *simulation, PsimRequest *receive)
{
    PsimProcess *process = &simulation->processes[receive->destination];
    Message *message = find_message(&process->visible, &receive->envelope);
    if (message && !waits_for_decisions(simulation, receive)) {
        queue_remove(&process->visible, &message->request);
        match(simulation, message, receive);
        return;
    }
    queue_append(&process->receives, receive);
    if (G_UNLIKELY(message))
        take_offer(process, receive, receive->envelope.source);
}

void psim_message_arrives(PsimSimulation *simulation, Message *message)
{
    if (!is_eager(message)) {
        deliver(simulation, message, message->receive);
        return;
    }
    PsimProcess *receiver = &simulation->processes[message->request.destination];
    int source = message->request.envelope.source;
    /* Only a pipelined message can overtake another between the same two ranks. */
    if (simulation->pipelined && first_unseen_from(receiver, source) != message) {
        message->request.overtook = true;
        receiver->held_back++;
        return;
    }
    for (;;) { /* others may have been held back behind it */
        queue_remove(&receiver->unseen, &message->request);
        make_visible(simulation, receiver, message);
        message = receiver->held_back > 0 ? first_unseen_from(receiver, source) : NULL;
        if (!message || (is_eager(message) && !message->request.overtook))
            return;
        receiver->held_back--;
    }
}
