/* For pictures of what goes on beside two ranks. Without an argument, each combines 40,000 bytes
 * for each of two reductions at once. With one, rank 0 gets from rank 1, and both are then stuck.
 */
#include <mpi.h>
#include <stddef.h>

enum { BYTES = 40000 };

static char in[BYTES], out[2][BYTES];

static void reduce_twice(void)
{
    MPI_Request requests[2];
    for (int i = 0; i < 2; i++)
        MPI_Iallreduce(in, out[i], BYTES, MPI_BYTE, MPI_BOR, MPI_COMM_WORLD, &requests[i]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void get_stuck(int rank)
{
    MPI_Win window;
    MPI_Request request;
    MPI_Win_create(in, BYTES, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, window);
        MPI_Rget(out, BYTES, MPI_BYTE, 1, 0, BYTES, MPI_BYTE, window, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Win_unlock(1, window);
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window); /* lock */
    } else {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
        MPI_Grequest_start(NULL, NULL, NULL, NULL, &request); /* generalized */
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (argc > 1)
        get_stuck(rank);
    else
        reduce_twice();
    return MPI_Finalize();
}
