#include "mpi/calls/request.h"

#include "mpi/calls/errors.h"
#include "mpi/journal.h"
#include "sim/units.h"

/* ---- Starting ---- */

/* Returns where the bytes are to come from or go. */
static void *begin(Rank *rank, Request *request, RequestKind kind, int peer, size_t bytes)
{
    request->kind = kind;
    request->peer = peer;
    request->on_error = rank->on_error;
    request->call = rank->call;
    request->site = rank->site;
    request->operation = 0;
    request->place = 0;
    request->packed = request->buffer.type->is_dense ? NULL : mpi_alloc(rank, bytes, 1);
    return request->packed ? request->packed : mpi_buffer_start(request->buffer);
}

/* Returns whether the message keeps its room until it is received; a short one leaves at once. Too
 * many are only a warning, since a receive may have taken one that it has yet to be asked for. */
COLD static bool take_attached_room(Rank *rank, size_t bytes)
{
    if (bytes > (size_t)rank->attached_size)
        mpi_fail(rank, MPI_ERR_BUFFER,
                 "the message of %s does not fit in the %s attached: give MPI_Buffer_attach its "
                 "size plus MPI_BSEND_OVERHEAD",
                 psim_show_size(bytes).text, psim_show_size((uint64_t)rank->attached_size).text);
    if (bytes <= rank->run->options.eager_limit)
        return false;
    rank->attached_used += bytes;
    if (rank->attached_used > (size_t)rank->attached_size)
        mpi_warn(rank->run, rank->site,
                 "rank %d has %s of buffered sends not yet received, and only %s attached: give "
                 "MPI_Buffer_attach room for all",
                 mpi_world(rank)->rank, psim_show_size(rank->attached_used).text,
                 psim_show_size((uint64_t)rank->attached_size).text);
    return true;
}

static PsimSendMode mode_for(const Rank *rank, RequestKind kind, size_t bytes)
{
    uint64_t limit = rank->run->options.eager_limit;
    if (kind == BUFFERED_SEND)
        return PSIM_BUFFERED;
    return kind == STANDARD_SEND && limit > 0 && bytes <= limit ? PSIM_EAGER : PSIM_SYNCHRONOUS;
}

void mpi_start_send(Rank *rank, Request *request, RequestKind kind, int to, int tag,
                    const Communicator *communicator)
{
    const Datatype *type = request->buffer.type;
    size_t bytes = mpi_buffer_bytes(request->buffer);
    void *data = begin(rank, request, kind, to, bytes);
    PsimSendMode mode = mode_for(rank, kind, bytes);
    if (to != MPI_PROC_NULL) {
        bool holds_room = kind == BUFFERED_SEND && take_attached_room(rank, bytes);
        if (request->packed)
            mpi_pack(&request->buffer, data);
        else
            mpi_touch(data, bytes);
        Replay *replay = rank->run->replay;
        request->operation = mpi_replay_post_send(replay, mpi_world(rank)->rank);
        Operation *operation = &replay->operations[request->operation];
        operation->is_eager = mode == PSIM_EAGER;
        operation->holds_room = holds_room;
        operation->signature = mpi_signature(type, bytes);
        operation->type_name = type->name;
        operation->site = rank->site;
        if (G_UNLIKELY(rank->run->schedule))
            mpi_schedule_sees_send(rank, &communicator->group, to, tag);
    }
    request->pending =
        psim_start_send(rank->site, &communicator->group, to,
                        &(PsimVector){data, bytes, 1, request->operation}, tag, mode);
}

void mpi_start_receive(Rank *rank, Request *request, int from, int tag,
                       const Communicator *communicator)
{
    size_t bytes = mpi_buffer_bytes(request->buffer);
    void *data = begin(rank, request, RECEIVE, from, bytes);
    if (G_UNLIKELY(from == MPI_ANY_SOURCE))
        rank->run->used_wildcards = true;
    if (G_UNLIKELY(rank->run->options.journal)) {
        rank->run->options.journal->has_choices |= from == MPI_ANY_SOURCE;
        mpi_check_receive(rank, request);
    }
    if (G_UNLIKELY(request->buffer.type->holders > 0))
        mpi_hold_type(request->buffer.type);
    if (!request->packed && from != MPI_PROC_NULL)
        mpi_touch_to_write(data, bytes);
    request->posted = mpi_replay_position(rank->run->replay, mpi_world(rank)->rank);
    request->pending = psim_start_receive(rank->site, &communicator->group, from,
                                          &(PsimVector){data, bytes, 1, 0}, tag, PSIM_CLIP);
}

/* ---- Requests that are no sends or receives ---- */

MPI_Request mpi_hand_out(Rank *rank, PsimRequest *pending, const RequestClass *class, void *state)
{
    Request *request = mpi_object_new(rank, REQUEST, sizeof *request);
    *request =
        (Request){request->object,   pending,        OTHER_REQUEST,          rank->on_error,
                  .class = class,    .state = state, .peer = MPI_ANY_SOURCE, .call = rank->call,
                  .site = rank->site};
    return request->object.handle;
}

static int end_with_result(Rank *rank, Request *request, MPI_Status *status,
                           G_GNUC_UNUSED bool waited)
{
    *status = *(MPI_Status *)request->state;
    mpi_free(rank, request->state);
    return status->MPI_ERROR;
}

void mpi_keep_result(Rank *rank, Request *request, MPI_Status result)
{
    static const RequestClass with_result = {.end = end_with_result};
    request->pending = psim_signal_new(request->site, mpi_world(rank), NULL);
    psim_raise(mpi_world(rank), request->pending);
    request->kind = OTHER_REQUEST;
    request->class = &with_result;
    request->state = mpi_alloc(rank, 1, sizeof result);
    *(MPI_Status *)request->state = result;
    request->operation = 0;
    request->peer = MPI_PROC_NULL;
}

MPI_Request mpi_hand_out_result(Rank *rank, MPI_Status result)
{
    MPI_Request handle = mpi_hand_out(rank, NULL, NULL, NULL);
    mpi_keep_result(rank, mpi_object(rank, REQUEST, handle), result);
    return handle;
}

/* ---- Ending ---- */

void mpi_set_status(MPI_Status *status, const PsimStatus *got)
{
    if (!status)
        return;
    status->MPI_SOURCE = got->source;
    status->MPI_TAG = got->tag;
    status->psim_cancelled = got->cancelled;
    status->psim_bytes = got->bytes;
}

/* The error names the line of the receive, not that of the wait. */
COLD static int refuse_message(Rank *rank, const Request *request, const Operation *operation,
                               size_t bytes)
{
    const Buffer *buffer = &request->buffer;
    size_t room = mpi_buffer_bytes(*buffer);
    bool types_agree =
        mpi_signatures_agree(operation->signature, mpi_signature(buffer->type, bytes));
    rank->on_error = request->on_error;
    if (request->on_error.handler)
        return bytes > room ? MPI_ERR_TRUNCATE : MPI_ERR_TYPE;
    rank->call = request->call;
    rank->site = request->site;
    if (!types_agree)
        mpi_fail(rank, MPI_ERR_TYPE,
                 "mismatched types: rank %d sent %s (%s), but this receives %s: make them agree",
                 operation->sent.rank, operation->type_name, operation->site, buffer->type->name);
    mpi_fail(rank, MPI_ERR_TRUNCATE,
             "message truncated: rank %d sent %s (%s), but %zu of %s hold only %s: raise the "
             "count, or find it with MPI_Probe and MPI_Get_count",
             operation->sent.rank, psim_show_size(bytes).text, operation->site, buffer->count,
             buffer->type->name, psim_show_size(room).text);
}

static int take_message(Rank *rank, const Request *request, const PsimStatus *got, bool waited)
{
    Replay *replay = rank->run->replay;
    const Operation *operation = &replay->operations[got->type];
    size_t room = mpi_buffer_bytes(request->buffer);
    int error = MPI_SUCCESS;
    if (G_UNLIKELY(request->peer == MPI_ANY_SOURCE) && rank->run->notes_choices)
        mpi_note_message(rank, request, operation);
    if (G_UNLIKELY(got->bytes > room ||
                   !mpi_signatures_agree(operation->signature,
                                         mpi_signature(request->buffer.type, got->bytes))))
        error = refuse_message(rank, request, operation, got->bytes);
    if (request->packed)
        mpi_unpack(&request->buffer, request->packed, MIN(got->bytes, room));
    if (G_UNLIKELY(operation->holds_room)) {
        size_t *used = &rank->run->ranks[operation->sent.rank].attached_used;
        *used -= MIN(*used, got->bytes); /* the buffer may have been detached since */
    }
    mpi_replay_end_receive(replay, got->type, request->posted, waited);
    return error;
}

void mpi_copy_status(MPI_Status *to, MPI_Status from)
{
    if (to) {
        from.MPI_ERROR = to->MPI_ERROR;
        *to = from;
    }
}

COLD static int end_other(Rank *rank, Request *request, MPI_Status *status, bool waited)
{
    MPI_Status result = EMPTY_STATUS;
    int error = request->class->end(rank, request, &result, waited);
    mpi_copy_status(status, result);
    if (error != MPI_SUCCESS) {
        rank->on_error = request->on_error;
        if (!rank->on_error.handler)
            mpi_fail(rank, error, "the request of %s (%s) ended with error %d: %s", request->call,
                     request->site, error, mpi_error_text(rank, error));
    }
    return error;
}

int mpi_complete(Rank *rank, Request *request, MPI_Status *status, bool waited)
{
    PsimStatus got = psim_wait_at(rank->site, mpi_world(rank), request->pending);
    if (G_UNLIKELY(request->kind == OTHER_REQUEST))
        return end_other(rank, request, status, waited);
    int error = MPI_SUCCESS;
    mpi_set_status(status, &got);
    if (request->operation)
        mpi_replay_end_send(rank->run->replay, request->operation,
                            waited && request->kind != BUFFERED_SEND);
    else if (got.source != MPI_PROC_NULL)
        error = take_message(rank, request, &got, waited);
    if (request->packed)
        mpi_free(rank, request->packed);
    if (request->kind == RECEIVE && G_UNLIKELY(request->buffer.type->holders > 0))
        mpi_release_type(rank, request->buffer.type);
    return error;
}

COLD static void end_freed_requests(Rank *rank)
{
    for (Request **link = &rank->freed_requests; *link;) {
        Request *freed = *link;
        if (!psim_is_complete(freed->pending)) {
            link = &freed->next_freed;
            continue;
        }
        *link = freed->next_freed;
        mpi_complete(rank, freed, MPI_STATUS_IGNORE, false);
        mpi_object_free(rank, &freed->object);
    }
}

int mpi_end_call(Rank *rank)
{
    if (G_UNLIKELY(rank->freed_requests))
        end_freed_requests(rank);
    mpi_resume(rank);
    return MPI_SUCCESS;
}

void mpi_warn_of_requests(Rank *rank)
{
    const HandleTable *table = &rank->tables[REQUEST];
    for (int i = 0; i < table->count; i++) {
        Request *request = (Request *)table->slots[i];
        if (!request->object.named || !request->pending)
            continue;
        mpi_warn(rank->run, request->site,
                 "rank %d never waited for this %s: call MPI_Wait on its request",
                 mpi_world(rank)->rank, request->call);
        /* The buffer may be gone by now, so nothing more may be put there. */
        if (request->kind != RECEIVE || psim_cancel(mpi_world(rank), request->pending) ||
            !psim_is_complete(request->pending))
            continue;
        PsimStatus got = psim_wait_at(rank->site, mpi_world(rank), request->pending);
        if (got.source != MPI_PROC_NULL)
            mpi_replay_end_receive(rank->run->replay, got.type, request->posted, false);
    }
}
