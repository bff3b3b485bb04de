/* Which requests of a long array are complete. A loop of MPI_Waitany would otherwise visit every
 * request in every call. The program may change its array in between, so each call compares it with
 * a copy, which is hundreds of times faster. */
#include "mpi/calls/request.h"

#include <string.h>

enum { HANDLES_COMPARED_AT_ONCE = 256 };

typedef struct ArrayIndex {
    int count, capacity, live;
    MPI_Request *handles;
    const PsimRequest **pending;
    bool *is_complete;
} ArrayIndex;

static bool note_completion(void *trial, int rank, const PsimRequest *request)
{
    const ProgramRun *run = ((const PsimTrial *)trial)->state;
    const ArrayIndex *index = run->ranks[rank].request_index;
    int place = GPOINTER_TO_INT(g_hash_table_lookup(run->indexed_requests, request));
    g_hash_table_remove(run->indexed_requests, request);
    if (place >= index->count || index->pending[place] != request)
        return false;
    return index->is_complete[place] = true;
}

static void vacate(ArrayIndex *index, int place)
{
    index->live -= index->handles[place] != MPI_REQUEST_NULL;
    index->handles[place] = MPI_REQUEST_NULL;
    index->pending[place] = NULL;
    index->is_complete[place] = false;
}

static void occupy(Rank *rank, int place, MPI_Request handle)
{
    ArrayIndex *index = rank->request_index;
    vacate(index, place);
    Request *request = mpi_active_request(rank, handle);
    if (!request)
        return;
    if (request->place < index->count && index->handles[request->place] == handle)
        vacate(index, request->place);
    request->place = place;
    index->live++;
    index->handles[place] = handle;
    index->pending[place] = request->pending;
    index->is_complete[place] = psim_is_complete(request->pending);
    if (!index->is_complete[place]) {
        g_hash_table_insert(rank->run->indexed_requests, request->pending, GINT_TO_POINTER(place));
        psim_watch(mpi_world(rank), request->pending, note_completion);
    }
}

/* A new index is empty, since MPI_REQUEST_NULL is 0. */
static void make_room(Rank *rank, int count)
{
    size_t capacity = MIN(2 * (size_t)count, INT_MAX);
    size_t bytes = sizeof(ArrayIndex) + capacity * (sizeof(void *) + sizeof(MPI_Request) + 1);
    mpi_free(rank, rank->request_index);
    ArrayIndex *index = rank->request_index = memset(mpi_alloc(rank, bytes, 1), 0, bytes);
    index->capacity = (int)capacity;
    index->pending = (const PsimRequest **)(index + 1);
    index->handles = (MPI_Request *)(index->pending + capacity);
    index->is_complete = (bool *)(index->handles + capacity);
}

int mpi_index_requests(Rank *rank, int count, const MPI_Request *handles)
{
    if (!rank->request_index || rank->request_index->capacity < count)
        make_room(rank, count);
    ArrayIndex *index = rank->request_index;
    while (index->count > count)
        vacate(index, --index->count);
    index->count = count;
    for (int first = 0, end; first < count; first = end) {
        end = first + MIN(count - first, HANDLES_COMPARED_AT_ONCE);
        if (memcmp(&handles[first], &index->handles[first],
                   (size_t)(end - first) * sizeof *handles) == 0)
            continue;
        for (int place = first; place < end; place++)
            if (handles[place] != index->handles[place])
                occupy(rank, place, handles[place]);
    }
    return index->live;
}

int mpi_index_next_complete(const Rank *rank, int first)
{
    const ArrayIndex *index = rank->request_index;
    const bool *found = memchr(index->is_complete + first, true, (size_t)(index->count - first));
    return found ? (int)(found - index->is_complete) : -1;
}

void mpi_index_forget(const Rank *rank, const Request *request)
{
    ArrayIndex *index = rank->request_index;
    if (index && request->place < index->count &&
        index->handles[request->place] == request->object.handle)
        vacate(index, request->place);
}
