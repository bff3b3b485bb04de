/* Heat spreads along a rod, by Jacobi's method. Rank 0 sets the whole rod up and hands it out, and
 * only the solving is timed. Usage: heat [CELLS] */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 20 };

/* Cells 0 and n + 1 are copies of the neighbours' outermost. */
static void exchange_edges(double *cells, int n, int left, int right)
{
    MPI_Sendrecv(&cells[1], 1, MPI_DOUBLE, left, 0, &cells[n + 1], 1, MPI_DOUBLE, right, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Sendrecv(&cells[n], 1, MPI_DOUBLE, right, 0, &cells[0], 1, MPI_DOUBLE, left, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int n = ((argc > 1 ? atoi(argv[1]) : 64000) + size - 1) / size;
    double *rod = calloc(rank == 0 ? (size_t)n * (size_t)size : 1, sizeof(double));
    for (int i = 0; rank == 0 && i < n * size; i++)
        rod[i] = i % 100;
    double *memory = calloc(2 * ((size_t)n + 2), sizeof(double));
    double *cells = memory, *next = memory + n + 2;
    MPI_Scatter(rod, n, MPI_DOUBLE, &cells[1], n, MPI_DOUBLE, 0, MPI_COMM_WORLD);

    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    for (int step = 0; step < STEPS; step++) {
        exchange_edges(cells, n, rank > 0 ? rank - 1 : MPI_PROC_NULL,
                       rank + 1 < size ? rank + 1 : MPI_PROC_NULL);
        for (int i = 1; i <= n; i++)
            next[i] = (cells[i - 1] + cells[i + 1]) / 2;
        double *old = cells;
        cells = next;
        next = old;
    }
    double seconds = MPI_Wtime() - start;

    if (rank == 0)
        printf("the first cell is at %.3f\nsolved in %.6f s\n", cells[1], seconds);
    free(memory);
    free(rod);
    MPI_Finalize();
    return 0;
}
