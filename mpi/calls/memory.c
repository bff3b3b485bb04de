/* Memory that a program gets from MPI. It is no faster than any other. */
#include "mpi/objects/objects.h"
#include "sim/units.h"

typedef struct Block {
    const struct Block *self; /* tells a block from any other pointer */
    max_align_t data[];
} Block;

int MPI_Alloc_mem(MPI_Aint size, MPI_Info info, void *base_address)
{
    BEGIN_CALL(rank);
    REQUIRE(base_address);
    mpi_check_info(rank, info);
    if (size < 0)
        mpi_fail(rank, MPI_ERR_ARG, "a size cannot be negative, and this one is %td", size);
    uint64_t limit = rank->run->job->options.limits.memory;
    if (limit > 0 && (uint64_t)size > limit)
        mpi_fail(rank, MPI_ERR_NO_MEM, "%s is more than the limit of %s: raise --memory-limit",
                 psim_show_size((uint64_t)size).text, psim_show_size(limit).text);
    Block *block = mpi_alloc(rank, 1, sizeof *block + (size_t)size);
    block->self = block;
    *(void **)base_address = block->data;
    return MPI_SUCCESS;
}

int MPI_Free_mem(void *base)
{
    BEGIN_CALL(rank);
    if (!base)
        return MPI_SUCCESS;
    Block *block = (Block *)((char *)base - offsetof(Block, data));
    if ((uintptr_t)base % _Alignof(Block) != 0 || block->self != block)
        mpi_fail(rank, MPI_ERR_BASE,
                 "the memory is not from MPI_Alloc_mem, or has been freed already: pass the "
                 "pointer that it gave, and not the pointer's address");
    block->self = NULL;
    mpi_free(rank, block);
    return MPI_SUCCESS;
}
