/* mpi.h declares plain functions: a program may declare them again, point to them and wrap them. */
#include "show.h"

/* NOLINTBEGIN(readability-redundant-declaration) */
extern int MPI_Init(int *, char ***);
int MPI_Comm_size(MPI_Comm comm, int *size);
double MPI_Wtime(void);
/* NOLINTEND(readability-redundant-declaration) */

static int barriers, broadcasts;

int MPI_Barrier(MPI_Comm comm)
{
    barriers++;
    return PMPI_Barrier(comm);
}

/* As profiling libraries write theirs. */
#define WRAP(name, counter, parameters, arguments)                                                 \
    int MPI_##name parameters                                                                      \
    {                                                                                              \
        (counter)++;                                                                               \
        return PMPI_##name arguments;                                                              \
    }

WRAP(Bcast, broadcasts, (void *buffer, int count, MPI_Datatype type, int root, MPI_Comm comm),
     (buffer, count, type, root, comm))

int MPI_Finalize(void)
{
    say(" %d %d", barriers, broadcasts);
    show("counted");
    return PMPI_Finalize();
}

int main(int argc, char **argv)
{
    int (*const ask[])(MPI_Comm, int *) = {MPI_Comm_rank, &MPI_Comm_size, PMPI_Comm_rank};
    int answers[3];
    MPI_Init(&argc, &argv);
    start();
    for (int i = 0; i < 3; i++)
        ask[i](WORLD, &answers[i]);
    MPI_Bcast(answers, 1, MPI_INT, size - 1, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &answers[1], 1, MPI_INT, MPI_SUM, WORLD); /* calls no wrapper */
    for (int i = 0; i < rank; i++)
        MPI_Barrier(MPI_COMM_SELF);
    show_ints("pointers", answers, 3);
    return MPI_Finalize();
}
