/* Waiting for requests, testing them, and giving them up. */
#include "mpi/calls/request.h"

static void set_empty(MPI_Status *status)
{
    if (status)
        *status = EMPTY_STATUS;
}

/* Leaves it inactive. */
static int settle(Rank *rank, Request *request, MPI_Status *status, bool waited)
{
    int error = mpi_complete(rank, request, status, waited);
    if (G_UNLIKELY(rank->run->options.journal) && request->kind != OTHER_REQUEST)
        mpi_check_buffer(rank, request);
    mpi_index_forget(rank, request);
    request->pending = NULL;
    return error;
}

static int complete(Rank *rank, MPI_Request *handle, MPI_Status *status, bool waited)
{
    Request *request = mpi_active_request(rank, *handle);
    if (!request) {
        set_empty(status);
        return MPI_SUCCESS;
    }
    int error = settle(rank, request, status, waited);
    if (G_LIKELY(!request->persistent)) {
        mpi_object_free(rank, &request->object);
        *handle = MPI_REQUEST_NULL;
    }
    return error;
}

/* For calls with an array of statuses, which is where each request's error goes. */
static int complete_into(Rank *rank, MPI_Request *handle, MPI_Status *statuses, int index,
                         bool waited)
{
    int error = complete(rank, handle, statuses ? &statuses[index] : NULL, waited);
    if (statuses)
        statuses[index].MPI_ERROR = error;
    return error == MPI_SUCCESS ? MPI_SUCCESS : MPI_ERR_IN_STATUS;
}

/* ---- One, or all ---- */

static int complete_all(Rank *rank, int count, MPI_Request *handles, MPI_Status *statuses,
                        bool waited)
{
    int error = MPI_SUCCESS;
    for (size_t i = 0; i < mpi_count(rank, count); i++)
        error |= complete_into(rank, &handles[i], statuses, (int)i, waited);
    return error;
}

static bool poll_all(Rank *rank, int count, const MPI_Request *handles)
{
    Request *incomplete = NULL;
    bool has_partner = false;
    for (int i = 0; i < count && !incomplete; i++) {
        Request *request = mpi_active_request(rank, handles[i]);
        has_partner |= request && request->peer != MPI_PROC_NULL;
        incomplete = request && !psim_is_complete(request->pending) ? request : NULL;
    }
    int found = incomplete ? FOUND_NOTHING : 0;
    if (rank->run->notes_choices && has_partner) {
        found = mpi_choose_request(rank, count, handles,
                                   (Question){.needs_all = true, .is_poll = true}, found);
        if (found != FOUND_NOTHING)
            mpi_note_request(rank, 0, count == 1 ? handles[0] : MPI_REQUEST_NULL);
    }
    if (found == FOUND_NOTHING && mpi_poll_failed(rank) && incomplete)
        psim_await_any(mpi_world(rank), &incomplete->pending, 1);
    return found != FOUND_NOTHING;
}

int MPI_Wait(MPI_Request *request, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    return mpi_end_call_with(rank, complete(rank, request, status, true));
}

int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    REQUIRE(flag);
    *flag = poll_all(rank, 1, request);
    return mpi_end_call_with(rank, *flag ? complete(rank, request, status, false) : MPI_SUCCESS);
}

int MPI_Waitall(int count, MPI_Request *requests, MPI_Status *statuses)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    return mpi_end_call_with(rank, complete_all(rank, count, requests, statuses, true));
}

int MPI_Testall(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    REQUIRE(flag);
    *flag = poll_all(rank, count, requests);
    return mpi_end_call_with(rank, *flag ? complete_all(rank, count, requests, statuses, false)
                                         : MPI_SUCCESS);
}

int MPI_Request_get_status(MPI_Request request, int *flag, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(flag);
    *flag = poll_all(rank, 1, &request);
    Request *seen = mpi_active_request(rank, request);
    MPI_Status result = EMPTY_STATUS;
    if (!*flag)
        return mpi_end_call(rank);
    if (seen && seen->kind == OTHER_REQUEST && seen->class->peek) {
        result.MPI_ERROR = seen->class->peek(rank, seen, &result);
    } else if (seen) {
        result.MPI_ERROR = settle(rank, seen, &result, false);
        mpi_keep_result(rank, seen, result);
    }
    if (seen)
        mpi_copy_status(status, result);
    else
        set_empty(status);
    return mpi_end_call_with(rank, result.MPI_ERROR);
}

/* ---- Any, or some ---- */

enum { MOST_UNINDEXED = 32 };

/* The lowest index that is complete, FOUND_NOTHING, or MPI_UNDEFINED if all are null. */
static int first_complete(Rank *rank, int count, const MPI_Request *handles)
{
    if (count > MOST_UNINDEXED)
        return mpi_index_requests(rank, count, handles) > 0 ? mpi_index_next_complete(rank, 0)
                                                            : MPI_UNDEFINED;
    int found = MPI_UNDEFINED;
    for (size_t i = 0; i < mpi_count(rank, count); i++) {
        const Request *request = mpi_active_request(rank, handles[i]);
        if (!request)
            continue;
        if (psim_is_complete(request->pending))
            return (int)i;
        found = FOUND_NOTHING;
    }
    return found;
}

static int await_any(Rank *rank, int count, const MPI_Request *handles)
{
    int index = first_complete(rank, count, handles);
    if (index != FOUND_NOTHING)
        return index;
    if (count > MOST_UNINDEXED) {
        psim_await_watched(mpi_world(rank));
        return mpi_index_next_complete(rank, 0);
    }
    PsimRequest *pending[MOST_UNINDEXED];
    for (int i = 0; i < count; i++) {
        const Request *request = mpi_active_request(rank, handles[i]);
        pending[i] = request ? request->pending : NULL;
    }
    psim_await_any(mpi_world(rank), pending, (size_t)count);
    return first_complete(rank, count, handles);
}

/* As first_complete, or FOUND_SEVERAL for all that are complete. */
static int choose(Rank *rank, int count, const MPI_Request *handles, Question question)
{
    rank->run->used_wildcards |= count > 1;
    int index = (question.is_poll ? first_complete : await_any)(rank, count, handles);
    if (index == MPI_UNDEFINED)
        return index;
    if (index >= 0 && question.takes_several)
        index = FOUND_SEVERAL;
    if (rank->run->notes_choices)
        index = mpi_choose_request(rank, count, handles, question, index);
    return index == FOUND_NOTHING && mpi_poll_failed(rank) ? await_any(rank, count, handles)
                                                           : index;
}

static int complete_one(Rank *rank, MPI_Request *handles, int chosen, int *index,
                        MPI_Status *status)
{
    *index = chosen >= 0 ? chosen : MPI_UNDEFINED;
    if (chosen == MPI_UNDEFINED)
        set_empty(status);
    if (chosen < 0)
        return mpi_end_call_with(rank, MPI_SUCCESS);
    if (rank->run->notes_choices)
        mpi_note_request(rank, chosen, handles[chosen]);
    return mpi_end_call_with(rank, complete(rank, &handles[chosen], status, false));
}

static int complete_some(Rank *rank, int count, MPI_Request *handles, int chosen, int *done,
                         int *indices, MPI_Status *statuses)
{
    int error = MPI_SUCCESS;
    *done = chosen == MPI_UNDEFINED ? MPI_UNDEFINED : 0;
    for (int i = chosen == FOUND_SEVERAL ? first_complete(rank, count, handles) : chosen; i >= 0;) {
        if (rank->run->notes_choices)
            mpi_note_request(rank, i, handles[i]);
        error |= complete_into(rank, &handles[i], statuses, *done, false);
        indices[(*done)++] = i;
        if (chosen != FOUND_SEVERAL)
            break;
        i = count > MOST_UNINDEXED ? mpi_index_next_complete(rank, i + 1)
                                   : first_complete(rank, count, handles);
    }
    if (rank->run->notes_choices && *done > 0)
        mpi_note_several(rank, *done);
    return mpi_end_call_with(rank, error);
}

int MPI_Waitany(int count, MPI_Request *requests, int *index, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    REQUIRE(index);
    return complete_one(rank, requests, choose(rank, count, requests, (Question){0}), index,
                        status);
}

int MPI_Testany(int count, MPI_Request *requests, int *index, int *flag, MPI_Status *status)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    REQUIRE(index);
    REQUIRE(flag);
    int chosen = choose(rank, count, requests, (Question){.is_poll = true});
    *flag = chosen != FOUND_NOTHING;
    return complete_one(rank, requests, chosen, index, status);
}

int MPI_Waitsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    REQUIRE(done);
    REQUIRE_ARRAY(indices, count);
    int chosen = choose(rank, count, requests, (Question){.takes_several = true});
    return complete_some(rank, count, requests, chosen, done, indices, statuses);
}

int MPI_Testsome(int count, MPI_Request *requests, int *done, int *indices, MPI_Status *statuses)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE_ARRAY(requests, count);
    REQUIRE(done);
    REQUIRE_ARRAY(indices, count);
    int chosen = choose(rank, count, requests, (Question){.takes_several = true, .is_poll = true});
    return complete_some(rank, count, requests, chosen, done, indices, statuses);
}

/* ---- Giving up ---- */

int MPI_Cancel(MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    Request *cancelled = mpi_object(rank, REQUEST, *request);
    if (!cancelled->pending)
        mpi_fail(rank, MPI_ERR_REQUEST, "the request is not active: call MPI_Start first");
    if (cancelled->kind == OTHER_REQUEST && cancelled->class->cancel)
        return mpi_end_call_with(rank, cancelled->class->cancel(rank, cancelled));
    mpi_index_forget(rank, cancelled);
    if (psim_cancel(mpi_world(rank), cancelled->pending))
        cancelled->peer = MPI_PROC_NULL;
    if (rank->run->schedule)
        psim_match_behind_wildcards(mpi_world(rank));
    return mpi_end_call(rank);
}

int MPI_Test_cancelled(const MPI_Status *status, int *flag)
{
    REQUIRE(status);
    REQUIRE(flag);
    *flag = status->psim_cancelled;
    return MPI_SUCCESS;
}

int MPI_Status_set_cancelled(MPI_Status *status, int flag)
{
    REQUIRE(status);
    status->psim_cancelled = flag != 0;
    return MPI_SUCCESS;
}

static void let_go(Rank *rank, Request *request)
{
    if (request->pending && (!request->operation || request->packed)) {
        request->object.named = false;
        request->next_freed = rank->freed_requests;
        rank->freed_requests = request;
        return;
    }
    if (request->pending) {
        psim_detach(mpi_world(rank), request->pending);
        mpi_replay_end_send(rank->run->replay, request->operation, false);
    }
    mpi_object_free(rank, &request->object);
}

int MPI_Request_free(MPI_Request *request)
{
    BEGIN_COMMUNICATION(rank);
    REQUIRE(request);
    Request *freed = mpi_object(rank, REQUEST, *request);
    int error = MPI_SUCCESS;
    mpi_index_forget(rank, freed);
    if (freed->persistent)
        mpi_free_persistent(rank, freed);
    if (freed->kind == OTHER_REQUEST && freed->class->free)
        error = freed->class->free(rank, freed);
    else
        let_go(rank, freed);
    *request = MPI_REQUEST_NULL;
    return mpi_end_call_with(rank, error);
}
