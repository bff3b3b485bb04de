/* Each rank follows its own argument, in which a step is a letter, a peer and a tag: s sends with a
 * buffer, r receives, i starts a receive that is waited for at the end, and p probes. ? is any. */
#include <mpi.h>
#include <stddef.h>

int main(int argc, char **argv)
{
    static char room[1 << 12];
    MPI_Request requests[16];
    int rank, posted = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Buffer_attach(room, sizeof room);
    for (const char *step = argv[rank + 1]; *step; step += 3) {
        int peer = step[1] == '?' ? MPI_ANY_SOURCE : step[1] - '0';
        int tag = step[2] == '?' ? MPI_ANY_TAG : step[2] - '0';
        if (*step == 's')
            MPI_Bsend(NULL, 0, MPI_INT, peer, tag, MPI_COMM_WORLD);
        else if (*step == 'r')
            MPI_Recv(NULL, 0, MPI_INT, peer, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        else if (*step == 'i')
            MPI_Irecv(NULL, 0, MPI_INT, peer, tag, MPI_COMM_WORLD, &requests[posted++]);
        else
            MPI_Probe(peer, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(posted, requests, MPI_STATUSES_IGNORE);
    MPI_Finalize();
    return 0;
}
