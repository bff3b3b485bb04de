/* plain [-s STEPS] [-o FILE]: each rank counts, and rank 0 prints the sum. It uses the C library's
 * variables, of which an ordinary executable has copies. */
#include "count.h"

#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int rank;
    long steps = 1;
    long sum = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    opterr = 0;
    for (int option; (option = getopt(argc, argv, "s:o:")) != -1;) {
        MPI_Barrier(MPI_COMM_WORLD);
        if (option == 's')
            steps = strtol(optarg, NULL, 10);
        if (option == 'o' && rank == 0 && !freopen(optarg, "w", stdout))
            return 1;
    }
    long own = count_up(steps * (rank + 1));
    MPI_Reduce(&own, &sum, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        fprintf(stdout, "sum %ld, %d operands\n", sum, argc - optind);
    return MPI_Finalize();
}
