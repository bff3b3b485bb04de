/* Elements in a program's memory, and packing them without their gaps. */
#ifndef PSIM_MPI_TYPES_BUFFER_H
#define PSIM_MPI_TYPES_BUFFER_H

#include "mpi/types/datatype.h"

typedef struct {
    uintptr_t address; /* no pointer, since offsets from MPI_BOTTOM are added to null */
    size_t count;
    const Datatype *type;
} Buffer;

/* Checks a call's arguments. An empty buffer is never null, which would mean sizes only. */
Buffer mpi_buffer(Rank *rank, const void *data, int count, MPI_Datatype type);

static inline void *mpi_address(uintptr_t address, MPI_Aint offset)
{
    return (void *)(address + (uintptr_t)offset);
}

static inline size_t mpi_buffer_bytes(Buffer buffer)
{
    return buffer.count * buffer.type->size;
}

/* Where the data of a dense buffer starts. */
static inline void *mpi_buffer_start(Buffer buffer)
{
    return mpi_address(buffer.address, buffer.type->pieces[0].offset);
}

/* Types with gaps may interleave, so of those only the first bytes are compared. */
static inline bool mpi_buffers_overlap(Buffer a, Buffer b)
{
    size_t a_bytes = mpi_buffer_bytes(a), b_bytes = mpi_buffer_bytes(b);
    if (a_bytes == 0 || b_bytes == 0)
        return false;
    uintptr_t a_start = (uintptr_t)mpi_buffer_start(a), b_start = (uintptr_t)mpi_buffer_start(b);
    return b_start - a_start < (a.type->is_dense ? a_bytes : 1) ||
           a_start - b_start < (b.type->is_dense ? b_bytes : 1);
}

/* Makes a bad pointer crash now, in its own rank and call, and not when another rank copies. */
static inline void mpi_touch(const void *data, size_t bytes)
{
    if (bytes > 0) {
        (void)((const volatile char *)data)[0];
        (void)((const volatile char *)data)[bytes - 1];
    }
}

/* Only the first byte, since a message may be shorter than the count. */
static inline void mpi_touch_to_write(void *data, size_t bytes)
{
    volatile char *place = data;
    if (bytes > 0)
        place[0] = place[0];
}

void mpi_pack(const Buffer *buffer, void *packed);

/* The bytes may be fewer than the buffer holds. */
void mpi_unpack(const Buffer *buffer, const void *packed, size_t bytes);

/* Packed elements laid out again, in new memory. */
typedef struct {
    Buffer buffer;
    void *memory;
} Scratch;

Scratch mpi_spread(Rank *rank, const Datatype *type, const void *packed, size_t count);

#endif
