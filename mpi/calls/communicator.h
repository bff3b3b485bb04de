/* Communicators and groups, as one rank sees them. */
#ifndef PSIM_MPI_CALLS_COMMUNICATOR_H
#define PSIM_MPI_CALLS_COMMUNICATOR_H

#include "mpi/rank/call.h"

typedef struct CartDimension {
    int side;
    bool periodic;
} CartDimension;

typedef struct {
    Object object;
    int size;
    int *members; /* their ranks in MPI_COMM_WORLD */
} Group;

void mpi_communicators_init(Rank *rank, const PsimGroup *world);

/* Collective over the parent: a communicator of those that give the same colour, in order of their
 * keys. NULL for the colour MPI_UNDEFINED. */
Communicator *mpi_split(Rank *rank, Communicator *parent, int color, int key);

static inline MPI_Comm mpi_comm_handle(const Communicator *communicator)
{
    return communicator ? communicator->object.handle : MPI_COMM_NULL;
}

const Group *mpi_group(Rank *rank, MPI_Group group);

/* With members to be freed by mpi_free. */
Group mpi_group_of(Rank *rank, const Communicator *communicator);

/* Fails the call unless all of the group's members are in the communicator. */
void mpi_check_subset(Rank *rank, const Group *group, const Communicator *communicator);

/* The place in a group of a rank of MPI_COMM_WORLD, or MPI_UNDEFINED. */
int mpi_place_in(const Group *group, int world_rank);

#endif
