/* The buffers of requests that are under way, in a run that is checked. An ordinary run copies a
 * message when it is matched, so these mistakes may do no harm there. */
#include "mpi/calls/request.h"

#include "sim/random.h"

#include <string.h>

/* Each new receive is compared with so many requests. */
enum { MOST_COMPARED = 4096 };

uint64_t mpi_checksum(const Rank *rank, const Buffer *buffer)
{
    size_t bytes = mpi_buffer_bytes(*buffer);
    void *packed = buffer->type->is_dense ? NULL : mpi_alloc(rank, bytes, 1);
    if (packed)
        mpi_pack(buffer, packed);
    const char *data = packed ? packed : mpi_buffer_start(*buffer);
    uint64_t sum = 0;
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, data + at, MIN(sizeof word, bytes - at));
        sum = psim_mix(sum ^ word) + 1;
    }
    mpi_free(rank, packed);
    return sum;
}

void mpi_watch_buffer(Rank *rank, Request *request)
{
    mpi_hold_type(request->buffer.type);
    if (request->operation)
        request->checksum = mpi_checksum(rank, &request->buffer);
}

void mpi_check_unchanged(Rank *rank, uint64_t before, uint64_t now, const char *call,
                         const char *site)
{
    if (before == now)
        return;
    mpi_name_sites(rank->run->image);
    mpi_warn(rank->run, site,
             "rank %d changed the buffer of this %s before its %s (%s): wait first, or use "
             "another buffer",
             mpi_world(rank)->rank, call, rank->call, rank->site);
}

void mpi_check_buffer(Rank *rank, const Request *request)
{
    if (request->operation)
        mpi_check_unchanged(rank, request->checksum, mpi_checksum(rank, &request->buffer),
                            request->call, request->site);
    mpi_release_type(rank, request->buffer.type);
}

void mpi_check_receive(Rank *rank, const Request *receive)
{
    const HandleTable *table = &rank->tables[REQUEST];
    for (int i = 0; receive->peer != MPI_PROC_NULL && i < MIN(table->count, MOST_COMPARED); i++) {
        const Request *other = (const Request *)table->slots[i];
        if (other == receive || !other->object.named || !other->pending || other->kind != RECEIVE ||
            other->peer == MPI_PROC_NULL || !mpi_buffers_overlap(receive->buffer, other->buffer))
            continue;
        mpi_name_sites(rank->run->image);
        mpi_warn(rank->run, receive->site,
                 "rank %d receives into memory that a pending %s (%s) writes to: give each its own",
                 mpi_world(rank)->rank, other->call, other->site);
        return;
    }
}
