/* 1³ + 2³ + …: each worker sends the square of its rank, and rank 0 multiplies and adds. It has a
 * race, since rank 0 takes it for granted that the workers answer in the order of their ranks. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);

    int square = rank * rank;
    if (rank > 0) {
        MPI_Send(&square, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    } else {
        int sum = 0;
        for (int worker = 1; worker < size; worker++) {
            MPI_Status status;
            MPI_Recv(&square, 1, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &status);
            sum += worker * square;
        }
        printf("the sum is %d\n", sum);
    }
    MPI_Finalize();
    return 0;
}
