/* The benchmarks' traffic as an MPI program, for SMPI and for psimcc alike.
 * Usage: traffic pingpong|shift|alltoall|allreduce|puts|nothing ITERATIONS */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

static void swap(double *out, int to, double *in, int from)
{
    MPI_Sendrecv(out, 1, MPI_DOUBLE, to, 0, in, 1, MPI_DOUBLE, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
}

static void pingpong(int rank)
{
    double value = 0;
    if (rank == 0)
        MPI_Send(&value, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&value, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1)
        MPI_Send(&value, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
}

static void shift(int rank, int size, int distance)
{
    double out = rank;
    double in = 0;
    swap(&out, (rank + distance) % size, &in, (rank + size - distance) % size);
}

static void allreduce(int rank, int size)
{
    double sum = rank;
    double theirs = 0;
    for (int bit = 1; bit < size; bit *= 2) {
        swap(&sum, rank ^ bit, &theirs, rank ^ bit);
        sum += theirs;
    }
}

static void ring_of_puts(int rank, int size, long iterations)
{
    double out = rank;
    double in = 0;
    MPI_Win win;
    MPI_Win_create(&in, sizeof in, sizeof in, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_fence(0, win);
    while (iterations-- > 0) {
        MPI_Put(&out, 1, MPI_DOUBLE, (rank + 1) % size, 0, 1, MPI_DOUBLE, win);
        MPI_Win_fence(0, win);
    }
    MPI_Win_free(&win);
}

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    long iterations = argc == 3 ? strtol(argv[2], NULL, 10) : 0;

    if (iterations > 0 && strcmp(argv[1], "pingpong") == 0)
        while (iterations-- > 0)
            pingpong(rank);
    if (iterations > 0 && strcmp(argv[1], "shift") == 0)
        while (iterations-- > 0)
            shift(rank, size, 1);
    if (iterations > 0 && strcmp(argv[1], "alltoall") == 0)
        while (iterations-- > 0)
            for (int distance = 1; distance < size; distance++)
                shift(rank, size, distance);
    if (iterations > 0 && strcmp(argv[1], "allreduce") == 0)
        while (iterations-- > 0)
            allreduce(rank, size);
    if (iterations > 0 && strcmp(argv[1], "puts") == 0)
        ring_of_puts(rank, size, iterations);
    MPI_Finalize();
    return 0;
}
