/* sum [STEPS]: the same in C++. With a negative number, every rank waits for ever. */
#include "count.h"

#include <iostream>
#include <locale>
#include <mpi.h>
#include <stdexcept>
#include <string>

static const std::string label = "SUM";

int main(int argc, char **argv)
{
    int rank;
    long steps = 1;
    long sum = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    try {
        steps = std::stol(argc > 1 ? argv[1] : "");
    } catch (const std::invalid_argument &) {
        MPI_Barrier(MPI_COMM_WORLD);
    }
    if (steps < 0)
        MPI_Recv(&sum, 1, MPI_LONG, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    long own = count_up(steps * (rank + 1));
    MPI_Reduce(&own, &sum, 1, MPI_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0) {
        for (char letter : label)
            std::cout << std::tolower(letter, std::cout.getloc());
        std::cout << ' ' << sum << std::endl;
    }
    return MPI_Finalize();
}
