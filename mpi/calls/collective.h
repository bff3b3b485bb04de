/* How every collective call begins and ends. Each communicator has a log of its collectives: the
 * first rank to reach one chooses the algorithm and logs the call, and the others must agree. */
#ifndef PSIM_MPI_CALLS_COLLECTIVE_H
#define PSIM_MPI_CALLS_COLLECTIVE_H

#include "algorithms/collective/collective.h"
#include "mpi/calls/request.h"

/* What all ranks must agree on. Zeros stand for what a collective does not have. */
typedef struct {
    const PsimFamily *family;
    unsigned traits;
    int root;
    const char *operator_name;
    size_t bytes;    /* of the vector or of a block; the mean where all know blocks that differ */
    size_t elements; /* of a reduction with a predefined operator */
    uint32_t signature;
    const char *type_name;

    /* Where sizes differ, those that this rank knows: of all blocks, or else of its own. */
    const PsimBlocks *blocks;
    const PsimVector *own_block;
} Collective;

/* Returns the algorithm to run. Until mpi_end_collective, messages name the program's line. */
const PsimAlgorithm *mpi_begin_collective(Rank *rank, Communicator *communicator, Collective call);
int mpi_end_collective(Rank *rank);

/* For a rank that frees the communicator. */
void mpi_leave_log(Rank *rank, Communicator *communicator);

/* Opening reads --collectives. What was opened must be closed, even after an error. */
bool mpi_collectives_open(ProgramRun *run, GError **error);
void mpi_collectives_close(ProgramRun *run);

/* As in "broadcast-binomial, 3 × reduce-chain", to be freed; NULL if none ran. */
char *mpi_describe_collectives(const ProgramRun *run);

#endif
