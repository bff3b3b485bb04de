/* Communicators and groups, as one rank sees them. */
#ifndef PSIM_MPI_CALLS_COMMUNICATOR_H
#define PSIM_MPI_CALLS_COMMUNICATOR_H

#include "mpi/calls/collective.h"

typedef struct {
    Object object;
    int size;
    int *members; /* their ranks in MPI_COMM_WORLD */
} Group;

void mpi_communicators_init(Rank *rank, const PsimGroup *world);

/* Collective over the parent: a communicator of those that give the same colour, in order of their
 * keys. NULL for the colour MPI_UNDEFINED. */
Communicator *mpi_split(Rank *rank, Communicator *parent, int color, int key);

/* Collective: the same ranks and topology in a context of their own, without attributes. */
Communicator *mpi_duplicate(Rank *rank, Communicator *parent);

/* Once for each of its `holders`, of which the maker is the first. */
void mpi_release_communicator(Rank *rank, Communicator *communicator);

/* One piece of state for all ranks of a communicator, zeroed for the first that asks. It lasts
 * until the last has released the communicator, or the run is over. `clear` may be NULL, and must
 * not touch what the ranks have allocated. */
void *mpi_shared_state(Rank *rank, Communicator *communicator, size_t size, GDestroyNotify clear);

/* A barrier in the name of the present call. With a handle to fill in, it does not block. */
void mpi_synchronize(Rank *rank, Communicator *communicator, MPI_Request *handle);

/* An allgather likewise. The result is for mpi_free. */
void *mpi_gather_all(Rank *rank, Communicator *communicator, const void *own, size_t size);

/* The rest of making one. It takes over the members, of which so many are on the first side of an
 * intercommunicator; 0 for any other. */
Communicator *mpi_make_communicator(Rank *rank, const Communicator *parent, Group members,
                                    int first_side, int context);

/* One that no communicator has had. */
int mpi_new_context(Rank *rank);

/* As mpi_split, but it joins the two sides of an intercommunicator. */
Communicator *mpi_merge(Rank *rank, Communicator *parent, int key);

static inline MPI_Comm mpi_comm_handle(const Communicator *communicator)
{
    return communicator ? communicator->object.handle : MPI_COMM_NULL;
}

const Group *mpi_group(Rank *rank, MPI_Group group);

/* With members to be freed by mpi_free. */
Group mpi_group_of(Rank *rank, const PsimGroup *ranks);

/* Gives the program a group of those ranks. */
MPI_Group mpi_hand_out_group(Rank *rank, const PsimGroup *ranks);

/* Fails the call unless all of the group's members are in the communicator. */
void mpi_check_subset(Rank *rank, const Group *group, const Communicator *communicator);

/* The place in a group of a rank of MPI_COMM_WORLD, or MPI_UNDEFINED. */
int mpi_place_in(const Group *group, int world_rank);

#endif
