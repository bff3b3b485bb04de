/* Sending, receiving, waiting and probing, as psim.h offers them. */
#include "sim/engine.h"

static int world_rank_of(const char *site, const PsimGroup *group, int peer)
{
    if (G_UNLIKELY((unsigned)peer >= (unsigned)group->size))
        psim_misuse(group->process, site, "there is no rank %d: the group's ranks are 0 to %d",
                    peer, group->size - 1);
    return psim_world_rank(group, peer);
}

static Envelope pattern_for(const char *site, const PsimGroup *group, int from, int tag)
{
    int source = from == PSIM_ANY ? PSIM_ANY : world_rank_of(site, group, from);
    return (Envelope){context_for(group, tag), source, tag};
}

static PsimStatus status_of(const PsimRequest *request)
{
    return (PsimStatus){
        .source = request->sender,
        .tag = request->envelope.tag,
        .bytes = request->bytes,
        .data = request->is_message ? NULL : request->data,
        .site = request->site,
        .type = request->type,
        .cancelled = request->cancelled,
    };
}

/* ---- Posting ---- */

static const PsimRequest with_nobody = {
    .envelope.tag = PSIM_ANY, .sender = PSIM_NOBODY, .holders = 1, .complete = true};

static PsimRequest *post_to_nobody(PsimSimulation *simulation)
{
    PsimRequest *request = pool_take(simulation, &simulation->receives);
    *request = with_nobody;
    return request;
}

PSIM_COLD static void report_send(const PsimSimulation *simulation, Message *message,
                                  const char *phase)
{
    const PsimObserver *observer = simulation->options.observer;
    const PsimRequest *send = &message->request;
    uint64_t id = simulation->result.messages;
    message->notes[0] = (MessageNotes){.id = id, .phase = phase};
    if (observer->send)
        observer->send(observer->data, id, send->envelope.source, send->destination,
                       psim_vector(send->data, send->bytes, 1));
}

PSIM_COLD static void report_receive(const PsimProcess *process)
{
    const PsimObserver *observer = process->simulation->options.observer;
    if (observer->receive)
        observer->receive(observer->data, process->rank);
}

/* The phase goes by pointer, since only an observer reads it. */
static PsimRequest *dispatch(PsimSimulation *simulation, Message *message, const char *const *phase)
{
    PsimResult *totals = &simulation->result;
    totals->messages++;
    totals->bytes_sent = psim_add_counts(totals->bytes_sent, message->request.bytes);
    if (G_UNLIKELY(simulation->options.observer))
        report_send(simulation, message, *phase);
    psim_post_message(simulation, message);
    return &message->request;
}

static PsimRequest *post_send(const char *site, const PsimGroup *group, int to,
                              const PsimVector *vector, int tag, PsimSendMode mode)
{
    PsimProcess *process = group->process;
    PsimSimulation *simulation = process->simulation;
    if (G_UNLIKELY(to == PSIM_NOBODY))
        return post_to_nobody(simulation);
    if (G_UNLIKELY(tag == PSIM_ANY))
        psim_misuse(process, site, "only a receive can take any tag: give the send one from 0 up");

    Message *message = pool_take(simulation, &simulation->messages);
    PsimRequest *send = &message->request;
    send->site = process->caller ? process->caller : site;
    send->data = vector->data;
    send->bytes = psim_bytes(*vector);
    send->envelope = (Envelope){context_for(group, tag), process->rank, tag};
    send->destination = world_rank_of(site, group, to);
    send->sender = group->rank;
    send->type = vector->type;
    if (mode == PSIM_STANDARD)
        mode = send->bytes < simulation->eager_below ? PSIM_EAGER : PSIM_SYNCHRONOUS;
    send->mode = (uint8_t)mode;
    send->holders = 2;
    send->is_message = true;
    send->overtook = send->complete = send->awaited = send->cancelled = send->watched = false;
    return dispatch(simulation, message, &process->phase);
}

static PsimRequest *post_receive(const char *site, const PsimGroup *group, int from,
                                 const PsimVector *vector, int tag, PsimReceiveMode mode)
{
    PsimProcess *process = group->process;
    PsimSimulation *simulation = process->simulation;
    if (G_UNLIKELY(from == PSIM_NOBODY))
        return post_to_nobody(simulation);

    PsimRequest *receive = pool_take(simulation, &simulation->receives);
    receive->site = process->caller ? process->caller : site;
    receive->data = vector->data;
    receive->bytes = psim_bytes(*vector);
    receive->envelope = pattern_for(site, group, from, tag);
    receive->destination = process->rank;
    receive->mode = (uint8_t)mode;
    receive->holders = 2;
    receive->is_message = false;
    receive->matched = receive->complete = receive->awaited = receive->cancelled =
        receive->watched = false;
    if (G_UNLIKELY(simulation->options.observer))
        report_receive(process);
    psim_post_receive(simulation, receive);
    return receive;
}

/* After posting a send, or finishing a receive. */
static void pay_overhead(PsimProcess *process, const PsimRequest *request)
{
    if (G_UNLIKELY(process->simulation->has_overhead) && request->sender != PSIM_NOBODY)
        psim_spend_overhead(process,
                            request->is_message ? request->destination : request->envelope.source);
}

PSIM_HOT PsimRequest *psim_start_send(const char *site, const PsimGroup *group, int to,
                                      const PsimVector *vector, int tag, PsimSendMode mode)
{
    PsimRequest *send = post_send(site, group, to, vector, tag, mode);
    pay_overhead(group->process, send);
    return send;
}

PSIM_HOT PsimRequest *psim_start_receive(const char *site, const PsimGroup *group, int from,
                                         const PsimVector *vector, int tag, PsimReceiveMode mode)
{
    return post_receive(site, group, from, vector, tag, mode);
}

PsimRequest *psim_isend_at(const char *site, const PsimGroup *group, int to, PsimVector vector,
                           int tag, PsimSendMode mode)
{
    return psim_start_send(site, group, to, &vector, tag, mode);
}

PsimRequest *psim_irecv_at(const char *site, const PsimGroup *group, int from, PsimVector vector,
                           int tag, PsimReceiveMode mode)
{
    return psim_start_receive(site, group, from, &vector, tag, mode);
}

/* ---- Active messages ---- */

static PsimRequest *post_active(PsimSimulation *simulation, PsimActive *active)
{
    Message *message = pool_take(simulation, &simulation->messages);
    message->active = active;
    message->request = (PsimRequest){.site = active->site,
                                     .bytes = active->bytes,
                                     .envelope = {ACTIVE_CONTEXT, active->from, PSIM_ANY - 1},
                                     .destination = active->to,
                                     .mode = ACTIVE,
                                     .holders = 2,
                                     .is_message = true};
    return dispatch(simulation, message, &active->phase);
}

PsimRequest *psim_start_active(const PsimGroup *group, PsimActive *message)
{
    PsimRequest *send = post_active(group->process->simulation, message);
    pay_overhead(group->process, send);
    return send;
}

void psim_relay_active(const PsimGroup *group, PsimActive *message)
{
    psim_detach(group, post_active(group->process->simulation, message));
}

/* ---- Waiting ---- */

static void release_request(PsimSimulation *simulation, PsimRequest *request)
{
    release_to(request->is_message ? &simulation->messages : &simulation->receives, request);
}

static void await(PsimProcess *process, PsimRequest *request)
{
    if (!request->complete) {
        request->awaited = true;
        process->awaited++;
    }
}

static void block_if_awaiting(PsimProcess *process)
{
    if (process->awaited > 0)
        psim_suspend(process);
}

/* One that is shared stays marked as awaited after the first wait. */
static bool may_be_shared(const PsimRequest *request)
{
    return request->complete && request->envelope.context >= ACTIVE_CONTEXT;
}

/* Catches a request that is used after its end, unless its memory is in use again. */
static void check_request(const char *site, const PsimProcess *process, const PsimRequest *request)
{
    if (G_UNLIKELY(!request || request->holders == 0 ||
                   (request->awaited && !may_be_shared(request))))
        psim_misuse(process, site, "this request is null, or has been waited for already");
}

static PsimStatus conclude(PsimProcess *process, PsimRequest *request)
{
    if (!request->is_message)
        pay_overhead(process, request);
    PsimStatus status = status_of(request);
    release_request(process->simulation, request);
    return status;
}

static void wait_for(PsimProcess *process, PsimRequest *request)
{
    await(process, request);
    block_if_awaiting(process);
}

PSIM_HOT PsimStatus psim_wait_at(const char *site, const PsimGroup *group, PsimRequest *request)
{
    check_request(site, group->process, request);
    wait_for(group->process, request);
    return conclude(group->process, request);
}

void psim_wait_all_at(const char *site, const PsimGroup *group, PsimRequest **requests,
                      size_t count)
{
    PsimProcess *process = group->process;
    /* Without overheads, waiting for all at once comes to the same, and saves switches. */
    for (size_t i = 0; process->simulation->has_overhead && i < count; i++)
        if (requests[i])
            psim_wait_at(site, group, g_steal_pointer(&requests[i]));
    for (size_t i = 0; i < count; i++) {
        if (requests[i]) {
            check_request(site, process, requests[i]);
            await(process, requests[i]);
        }
    }
    block_if_awaiting(process);
    for (size_t i = 0; i < count; i++)
        if (requests[i])
            release_request(process->simulation, g_steal_pointer(&requests[i]));
}

static bool mark_awaited(PsimRequest **requests, size_t count, bool awaited)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        if (requests[i]) {
            requests[i]->awaited = awaited;
            any = true;
        }
    }
    return any;
}

bool psim_await_any(const PsimGroup *group, PsimRequest **requests, size_t count)
{
    PsimProcess *process = group->process;
    for (size_t i = 0; i < count; i++)
        if (requests[i] && requests[i]->complete)
            return true;
    if (!mark_awaited(requests, count, true))
        return false;
    process->awaited = 1;
    block_if_awaiting(process);
    process->awaited = 0; /* several may have completed in the one round */
    mark_awaited(requests, count, false);
    return true;
}

int psim_wait_any_at(const char *site, const PsimGroup *group, PsimRequest **requests, size_t count,
                     PsimStatus *status)
{
    PsimProcess *process = group->process;
    for (;;) {
        for (size_t i = 0; i < count; i++) {
            if (!requests[i])
                continue;
            check_request(site, process, requests[i]);
            if (requests[i]->complete) {
                PsimStatus found = conclude(process, g_steal_pointer(&requests[i]));
                if (status)
                    *status = found;
                return (int)i;
            }
        }
        if (!psim_await_any(group, requests, count))
            return -1;
    }
}

void psim_watch(const PsimGroup *group, PsimRequest *request, PsimWatcher *watcher)
{
    group->process->simulation->watcher = watcher;
    request->watched = true;
}

void psim_await_watched(const PsimGroup *group)
{
    group->process->awaits_watched = true;
    group->process->awaited = 1;
    psim_suspend(group->process);
}

static void await_buffered_in(PsimProcess *sender, const RequestQueue *messages, size_t bytes)
{
    for (PsimRequest *each = messages->first; each; each = queue_after(messages, each)) {
        if (each->envelope.source == sender->rank && each->mode == PSIM_BUFFERED &&
            each->bytes > bytes) {
            each->awaited = true;
            sender->awaited++;
        }
    }
}

void psim_await_buffered(const PsimGroup *group, size_t bytes)
{
    const PsimSimulation *simulation = group->process->simulation;
    for (int rank = 0; rank < rank_count(simulation); rank++) {
        await_buffered_in(group->process, &simulation->processes[rank].unseen, bytes);
        await_buffered_in(group->process, &simulation->processes[rank].visible, bytes);
    }
    block_if_awaiting(group->process);
}

bool psim_is_complete(const PsimRequest *request)
{
    return request->complete;
}

bool psim_cancel(const PsimGroup *group, PsimRequest *request)
{
    if (request->is_message || request->matched || request->complete)
        return false;
    queue_remove(&group->process->receives, request);
    *request = with_nobody;
    request->cancelled = true;
    return true;
}

void psim_detach(const PsimGroup *group, PsimRequest *request)
{
    release_request(group->process->simulation, request);
}

/* ---- Blocking ---- */

PSIM_HOT void psim_send_at(const char *site, const PsimGroup *group, int to, PsimVector vector,
                           int tag, PsimSendMode mode)
{
    PsimRequest *send = psim_start_send(site, group, to, &vector, tag, mode);
    wait_for(group->process, send);
    release_request(group->process->simulation, send);
}

PSIM_HOT PsimStatus psim_recv_at(const char *site, const PsimGroup *group, int from,
                                 PsimVector vector, int tag, PsimReceiveMode mode)
{
    PsimRequest *receive = psim_start_receive(site, group, from, &vector, tag, mode);
    wait_for(group->process, receive);
    return conclude(group->process, receive);
}

typedef struct {
    PsimRequest *send, *receive;
} Exchange;

/* Apart from the waiting, so that its large frame is gone by then. */
PSIM_HOT static Exchange start_exchange(const char *site, const PsimGroup *group, int to,
                                        const PsimVector *out, int from, const PsimVector *in,
                                        int tag, PsimReceiveMode mode)
{

    PsimRequest *send = post_send(site, group, to, out, tag, PSIM_STANDARD);
    PsimRequest *receive = post_receive(site, group, from, in, tag, mode);
    return (Exchange){send, receive};
}

PSIM_COLD static void wait_in_turn(PsimProcess *process, Exchange exchange)
{
    pay_overhead(process, exchange.send);
    wait_for(process, exchange.send);
    wait_for(process, exchange.receive);
    pay_overhead(process, exchange.receive);
}

/* Waits for both, ends the send and returns the receive. */
static PsimRequest *finish_exchange(PsimProcess *process, Exchange exchange)
{
    if (G_UNLIKELY(process->simulation->has_overhead)) {
        wait_in_turn(process, exchange);
    } else {
        await(process, exchange.send);
        await(process, exchange.receive);
        block_if_awaiting(process);
    }
    release_request(process->simulation, exchange.send);
    return exchange.receive;
}

PSIM_HOT void psim_exchange_at(const char *site, const PsimGroup *group, int to, PsimVector out,
                               int from, PsimVector in, int tag)
{
    PsimProcess *process = group->process;
    Exchange exchange = start_exchange(site, group, to, &out, from, &in, tag, PSIM_MUST_FIT);
    PsimRequest *receive = finish_exchange(process, exchange);
    release_to(&process->simulation->receives, receive);
}

static PsimVector as_new_vector(const PsimGroup *group, PsimStatus status, PsimVector model)
{
    size_t count = status.bytes / model.width;
    if (!status.data)
        return psim_alloc_like(group, model, count);
    return (PsimVector){status.data, count, model.width, model.type};
}

PsimVector psim_recv_new_at(const char *site, const PsimGroup *group, int from, PsimVector model,
                            int tag)
{
    return as_new_vector(group, psim_recv_at(site, group, from, model, tag, PSIM_ALLOCATE), model);
}

PSIM_HOT PsimVector psim_exchange_new_at(const char *site, const PsimGroup *group, int to,
                                         PsimVector out, int from, int tag)
{
    Exchange exchange = start_exchange(site, group, to, &out, from, &out, tag, PSIM_ALLOCATE);
    PsimRequest *receive = finish_exchange(group->process, exchange);
    PsimStatus status = status_of(receive);
    release_to(&group->process->simulation->receives, receive);
    return as_new_vector(group, status, out);
}

/* ---- Probing ---- */

bool psim_iprobe_at(const char *site, const PsimGroup *group, int from, int tag, PsimStatus *status)
{
    const PsimRequest *seen = &with_nobody;
    if (from != PSIM_NOBODY) {
        Envelope pattern = pattern_for(site, group, from, tag);
        Message *message = find_message(&group->process->visible, &pattern);
        if (!message)
            return false;
        seen = &message->request;
    }
    if (status)
        *status = status_of(seen);
    return true;
}

PsimStatus psim_probe_at(const char *site, const PsimGroup *group, int from, int tag)
{
    PsimProcess *process = group->process;
    PsimSimulation *simulation = process->simulation;
    PsimStatus status;
    while (!psim_iprobe_at(site, group, from, tag, &status)) {
        PsimRequest *probe = process->probe = pool_take(simulation, &simulation->receives);
        *probe = (PsimRequest){.site = site,
                               .envelope = pattern_for(site, group, from, tag),
                               .destination = process->rank,
                               .holders = 1,
                               .awaited = true};
        psim_suspend(process);
        release_request(simulation, probe);
    }
    return status;
}

PsimRequest *psim_find_message(const PsimGroup *group, int from, int tag)
{
    Envelope pattern = pattern_for(NULL, group, from, tag);
    return &find_message(&group->process->visible, &pattern)->request;
}

void psim_move_message(const PsimGroup *group, PsimRequest *message)
{
    queue_remove(&group->process->visible, message);
    message->envelope.context = context_for(group, message->envelope.tag);
    queue_append(&group->process->visible, message);
}
