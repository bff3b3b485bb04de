/* One mistake with requests, non-blocking collectives or intercommunicators for each first
 * argument, on four ranks. Comments name the lines that messages cite. With a second argument, a
 * handler prints the class of the first error. */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define IGNORE MPI_STATUS_IGNORE
#define IS(name) (strcmp(mistake, name) == 0)

static const char *mistake;
static int rank, flag, in[8], out[8];
static int *volatile nowhere;
static MPI_Request request;

static void with_persistent_requests(void)
{
    MPI_Recv_init(out, 1, MPI_INT, 0, 5, WORLD, &request);
    if (IS("cancel inactive"))
        MPI_Cancel(&request);
    if (IS("start twice") || IS("unsent") || IS("unwaited start"))
        MPI_Start(&request); /* start */
    if (IS("start twice"))
        MPI_Startall(1, &request); /* again */
    if (IS("unsent"))
        MPI_Wait(&request, IGNORE);
    if (IS("start isend")) {
        MPI_Isend(in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &request);
        MPI_Start(&request); /* plain */
    }
}

static int fail_to_query(void *state, MPI_Status *status)
{
    (void)state, (void)status;
    return MPI_ERR_OTHER;
}

static void with_generalized_requests(void)
{
    if (!strstr(mistake, "generalized"))
        return;
    MPI_Grequest_start(fail_to_query, NULL, NULL, NULL, &request); /* generalized */
    if (IS("generalized twice"))
        MPI_Grequest_complete(request);
    if (IS("generalized twice") || IS("generalized fails"))
        MPI_Grequest_complete(request); /* complete */
    if (!IS("unwaited generalized"))
        MPI_Wait(&request, IGNORE);
}

static void with_probes(void)
{
    MPI_Message message;
    if (!strstr(mistake, "probed"))
        return;
    if (rank == 0 && !IS("probed in vain"))
        MPI_Send(in, 2, MPI_INT, 1, 3, WORLD); /* send */
    if (rank != 1)
        return;
    MPI_Mprobe(0, 3, WORLD, &message, IGNORE); /* mprobe */
    if (IS("probed, then received"))
        MPI_Recv(out, 2, MPI_INT, 0, 3, WORLD, IGNORE); /* recv */
    if (!IS("probed and lost"))
        MPI_Mrecv(out, IS("probed, too long") ? 1 : 2, MPI_INT, &message, IGNORE); /* mrecv */
    if (IS("probed once"))
        MPI_Mrecv(out, 2, MPI_INT, &message, IGNORE);
}

static void with_collectives(void)
{
    if (IS("forms") && rank == 0) {
        MPI_Bcast(in, 1, MPI_INT, 0, WORLD); /* bcast */
    } else if (IS("forms") || (IS("root") && rank == 1)) {
        MPI_Ibcast(in, 1, MPI_INT, IS("root") ? 4 : 0, WORLD, &request); /* ibcast */
        MPI_Wait(&request, IGNORE);
    }
    if (IS("chain") && rank != 1) {
        MPI_Ibcast(in, 1, MPI_INT, 1, WORLD, &request); /* chain */
        if (rank == 3)
            MPI_Recv(out, 1, MPI_INT, 2, 0, WORLD, IGNORE);
        MPI_Wait(&request, IGNORE);
    }
    if (!strstr(mistake, "barrier") || (strstr(mistake, "absent") && rank == 2))
        return;
    if (IS("barrier too late") && rank == 2)
        MPI_Recv(out, 1, MPI_INT, 0, 0, WORLD, IGNORE); /* early */

    MPI_Ibarrier(WORLD, &request); /* ibarrier */
    if (IS("barrier freed"))
        MPI_Request_free(&request); /* free */
    if (IS("barrier cancelled"))
        MPI_Cancel(&request);
    while (IS("absent from polled barrier") && !flag)
        MPI_Test(&request, &flag, IGNORE);
    if (!strstr(mistake, "unwaited"))
        MPI_Wait(&request, IGNORE); /* wait */
}

/* Rank 1 starts the collective only after a receive, and rank 0 sends before or after its wait. */
static void with_buffering(void)
{
    if (!strstr(mistake, "buffering"))
        return;
    if (rank == 1 && !IS("buffering of a send"))
        MPI_Recv(out, 1, MPI_INT, 0, 0, WORLD, IGNORE);
    MPI_Ibcast(in, 1, MPI_INT, 0, WORLD, &request); /* started */
    if (rank == 0 && IS("no buffering"))
        MPI_Send(out, 1, MPI_INT, 1, 0, WORLD);
    MPI_Wait(&request, IGNORE);
    if (rank == 0 && IS("buffering of a collective"))
        MPI_Send(out, 1, MPI_INT, 1, 0, WORLD);
    if (IS("buffering of a send")) {
        MPI_Send_init(in, 1, MPI_INT, rank ^ 1, 0, WORLD, &request);
        MPI_Start(&request); /* head */
        MPI_Wait(&request, IGNORE);
        MPI_Recv(out, 1, MPI_INT, rank ^ 1, 0, WORLD, IGNORE);
    }
}

static void with_a_race(void)
{
    MPI_Request both[2];
    if (!IS("first of two"))
        return;
    MPI_Ibarrier(WORLD, &both[0]);
    MPI_Ibarrier(WORLD, &both[1]);
    MPI_Waitany(2, both, &flag, IGNORE); /* any */
    if (rank == 0)
        printf("%d\n", flag);
    MPI_Waitall(2, both, MPI_STATUSES_IGNORE);
}

static void misbehave(void *first, void *second, int *count, MPI_Datatype *type)
{
    (void)first, (void)second, (void)count, (void)type;
    if (IS("operator communicates"))
        MPI_Barrier(MPI_COMM_SELF); /* inside */
    if (IS("operator aborts"))
        MPI_Abort(WORLD, 6); /* abort */
    if (IS("operator exits"))
        exit(7);
    if (IS("operator crashes"))
        *nowhere = 1; /* crash */

    assert(!IS("operator asserts")); /* assert */
}

static void with_reductions(void)
{
    if (!strstr(mistake, "operator") && !IS("changed"))
        return;
    MPI_Op op;
    MPI_Op_create(misbehave, 1, &op);
    MPI_Iallreduce(in, out, 2, MPI_INT, op, WORLD, &request); /* iallreduce */
    in[1] += IS("changed");
    if (!IS("unwaited operator"))
        MPI_Wait(&request, IGNORE); /* reduced */
}

static void with_neighbours(void)
{
    MPI_Comm line;
    if (!strstr(mistake, "neighbour"))
        return;
    MPI_Cart_create(WORLD, 1, (int[]){4}, &flag, 0, &line);
    int sent = 1 + (IS("neighbour sends more") && rank == 2);
    int expected = 1 + (IS("neighbour sends less") && rank == 3);
    MPI_Datatype type = IS("neighbour sends floats") && rank == 2 ? MPI_FLOAT : MPI_INT;
    if (IS("no neighbours"))
        line = WORLD;
    if (!IS("absent neighbour") || rank != 3)
        MPI_Neighbor_allgather(in, sent, type, out, expected, MPI_INT, line); /* neighbours */
    if (IS("neighbours in place"))
        MPI_Neighbor_alltoall(MPI_IN_PLACE, 1, MPI_INT, out, 1, MPI_INT, line);
    if (IS("neighbour sends later")) {
        sent += rank == 3;
        MPI_Ineighbor_alltoall(in, sent, MPI_INT, out, 1, MPI_INT, line, &request); /* later */
        MPI_Barrier(WORLD);
    }
}

static void with_sides(void)
{
    MPI_Comm side, across, made;
    if (!strstr(mistake, "side"))
        return;
    int tag = IS("side with another tag") ? rank : 0;
    MPI_Comm_split(WORLD, rank / 2, 0, &side);
    if (IS("one side"))
        MPI_Comm_remote_size(side, &flag);
    if (IS("absent side") && rank >= 2)
        return;
    int other = IS("same side") ? rank : rank ^ 2;
    MPI_Intercomm_create(side, 0, WORLD, other, tag, &across); /* join */
    if (IS("scan of sides"))
        MPI_Scan(in, out, 1, MPI_INT, MPI_SUM, across);
    if (IS("grid of sides"))
        MPI_Cart_create(across, 1, (int[]){2}, &flag, 0, &made);
    if (IS("sides in place"))
        MPI_Allreduce(MPI_IN_PLACE, out, 1, MPI_INT, MPI_SUM, across);
    if (IS("blocks of sides"))
        MPI_Alltoall(in, 1, MPI_INT, out, 1 + rank / 3, MPI_INT, across); /* blocks */
    int root = rank == 0 ? MPI_ROOT : rank == 1 ? MPI_PROC_NULL : 0;
    if (IS("no root on a side") || (IS("root for all of a side") && rank == 1))
        root = 0;
    if (IS("two roots on a side") && rank == 1)
        root = MPI_ROOT;
    if (IS("other root on a side") && rank == 3)
        root = 1;
    if (IS("root beyond a side") && rank == 3)
        root = 2;
    if (IS("sums of sides"))
        MPI_Reduce(in, out, 1, MPI_INT, rank < 2 ? MPI_SUM : MPI_MAX, root, across);
    int count = 1 + (IS("counts of sides") && rank == 2);
    MPI_Bcast(in, count, MPI_INT, root, across); /* across */
}

static void with_communicators(void)
{
    MPI_Comm made;
    if (IS("not ready")) {
        MPI_Comm_idup(WORLD, &made, &request);
        MPI_Barrier(made); /* ready */
    }
    if (IS("split type"))
        MPI_Comm_split_type(WORLD, 77, 0, MPI_INFO_NULL, &made);
    if (IS("local overlap"))
        MPI_Reduce_local(in, in + 1, 2, MPI_INT, MPI_SUM);
    if (IS("no request"))
        MPI_Ibarrier(WORLD, NULL);
}

static void print_class(MPI_Comm *comm, int *code, ...)
{
    static const struct {
        int number;
        const char *name;
    } classes[] = {{MPI_ERR_REQUEST, "REQUEST"},   {MPI_ERR_OTHER, "OTHER"},
                   {MPI_ERR_ROOT, "ROOT"},         {MPI_ERR_COMM, "COMM"},
                   {MPI_ERR_TOPOLOGY, "TOPOLOGY"}, {MPI_ERR_TRUNCATE, "TRUNCATE"},
                   {MPI_ERR_BUFFER, "BUFFER"},     {MPI_ERR_ARG, "ARG"}};
    MPI_Error_class(*code, &flag);
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
        if (classes[i].number == flag)
            printf("%s\n", classes[i].name);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
    MPI_Abort(*comm, 1);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    mistake = argv[1];
    if (argc > 2) {
        MPI_Errhandler handler;
        MPI_Comm_create_errhandler(print_class, &handler);
        MPI_Comm_set_errhandler(WORLD, handler);
    }
    if (rank == 1) {
        with_persistent_requests();
        with_generalized_requests();
    }
    with_probes();
    with_collectives();
    with_buffering();
    with_a_race();
    with_reductions();
    with_neighbours();
    with_sides();
    with_communicators();
    MPI_Finalize();
    return 0;
}
