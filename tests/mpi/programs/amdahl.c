/* Sleeps in place of work, so that every time is known. Usage: amdahl SERIAL PARALLEL [QUIRK]
 * Each rank spends SERIAL µs on its set-up, and then times its share of PARALLEL µs. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void work(long nanoseconds)
{
    nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
}

int main(int argc, char **argv)
{
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    const char *quirk = argc > 3 ? argv[3] : "";
    long parallel = strtol(argv[2], NULL, 10);
    if (strcmp(quirk, "reads") == 0 && rank == 0 && getchar() != 'x')
        return 1;
    if (strcmp(quirk, "needs-two") == 0 && size == 1)
        MPI_Abort(MPI_COMM_WORLD, 1);
    if (strcmp(quirk, "divides") == 0 && parallel % size != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    while (strcmp(quirk, "loops-alone") == 0 && size == 1)
        work(1000);

    work(1000 * strtol(argv[1], NULL, 10));
    if (strcmp(quirk, "untimed") != 0)
        MPI_Wtime();
    work(1000 * parallel / size);
    MPI_Wtime();
    work(strcmp(quirk, "lingers") == 0 ? 1000000L * rank : 0);
    MPI_Finalize();
    return 0;
}
