/* LogP's best broadcast for p = 8, L = 6, o = 2 and g = 4: every rank that has the value sends it
 * on as often as it can, so early ranks have more children. */
#include <mpi.h>

static const int parent[8] = {-1, 0, 0, 0, 0, 1, 1, 2};

int main(int argc, char **argv)
{
    int rank, value = 42;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    if (rank > 0)
        MPI_Recv(&value, 1, MPI_INT, parent[rank], 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int child = 0; child < 8; child++)
        if (parent[child] == rank)
            MPI_Send(&value, 1, MPI_INT, child, 0, MPI_COMM_WORLD);

    MPI_Finalize();
    return 0;
}
