/* Each rank puts its number into the window of the next. With an argument, all put it into that of
 * rank 0, where the puts conflict. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank, size, got = -1;
    MPI_Win win;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Win_create(&got, sizeof got, sizeof got, MPI_INFO_NULL, MPI_COMM_WORLD, &win);

    MPI_Win_fence(0, win);
    double start = MPI_Wtime();
    MPI_Put(&rank, 1, MPI_INT, argc > 1 ? 0 : (rank + 1) % size, 0, 1, MPI_INT, win);
    MPI_Win_fence(0, win);
    if (rank == 0)
        printf("rank 0 got %d after %.4f us\n", got, (MPI_Wtime() - start) * 1e6);

    MPI_Win_free(&win);
    MPI_Finalize();
    return 0;
}
