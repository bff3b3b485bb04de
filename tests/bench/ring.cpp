/* The shift of traffic.c as a C++ program that prints with iostream.
 * Usage: ring shift ITERATIONS */
#include <iostream>
#include <mpi.h>
#include <string>

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    double out = rank;
    double in = 0;
    for (long left = argc == 3 ? std::stol(argv[2]) : 0; left > 0; left--)
        MPI_Sendrecv(&out, 1, MPI_DOUBLE, (rank + 1) % size, 0, &in, 1, MPI_DOUBLE,
                     (rank + size - 1) % size, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    std::cout << "rank " << rank << " got " << in << '\n';
    MPI_Finalize();
}
