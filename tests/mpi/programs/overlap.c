/* Scenes with non-blocking collectives and other newer calls. The arguments are a scene and a
 * number. Each rank says how many microseconds it took, from a moment that all agree on. */
#include "forms.h"

#include <time.h>

#define IS(name) (strcmp(scene, name) == 0)

enum { BYTES = 1000, LONG = 100000 };

static const char *scene;
static char in[LONG], out[LONG];
static double began;

static void sleep_for(double seconds)
{
    nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds + 0.5)}, NULL);
}

static void begin(void)
{
    sleep_for(1e-3 - MPI_Wtime());
    began = MPI_Wtime();
}

static void each_collective(void)
{
    EITHER(MPI_Barrier, MPI_Ibarrier, WORLD);
    EITHER(MPI_Bcast, MPI_Ibcast, in, LONG, MPI_CHAR, 1, WORLD);
    EITHER(MPI_Reduce, MPI_Ireduce, in, out, BYTES, MPI_BYTE, MPI_BOR, 2, WORLD);
    EITHER(MPI_Allreduce, MPI_Iallreduce, in, out, LONG, MPI_BYTE, MPI_BOR, WORLD);
    EITHER(MPI_Scan, MPI_Iscan, in, out, BYTES, MPI_BYTE, MPI_BOR, WORLD);
    EITHER(MPI_Scatter, MPI_Iscatter, in, BYTES, MPI_CHAR, out, BYTES, MPI_CHAR, 0, WORLD);
    EITHER(MPI_Allgather, MPI_Iallgather, in, BYTES, MPI_CHAR, out, BYTES, MPI_CHAR, WORLD);
    EITHER(MPI_Alltoall, MPI_Ialltoall, in, BYTES, MPI_CHAR, out, BYTES, MPI_CHAR, WORLD);
}

static void broadcasts(int count, int microseconds)
{
    MPI_Request requests[2];
    for (int i = 0; i < count; i++)
        MPI_Ibcast(i ? in : out, BYTES, MPI_CHAR, 0, WORLD, &requests[i]);
    sleep_for(1e-6 * microseconds);
    MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
}

/* Two reductions of 40,000 operations a rank go on during one of its own. */
static void reductions(int elements)
{
    static char sums[2][LONG];
    MPI_Request requests[2];
    for (int i = 0; i < 2; i++)
        MPI_Iallreduce(in, sums[i], 40000, MPI_BYTE, MPI_BOR, WORLD, &requests[i]);
    MPI_Reduce_local(in, out, elements, MPI_BYTE, MPI_BOR);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

static void probe_early(void)
{
    MPI_Message message;
    if (rank == 0) {
        MPI_Send(in, LONG, MPI_CHAR, 1, 0, WORLD);
        return;
    }
    MPI_Mprobe(0, 0, WORLD, &message, MPI_STATUS_IGNORE);
    sleep_for(100e-6);
    MPI_Mrecv(out, LONG, MPI_CHAR, &message, MPI_STATUS_IGNORE);
}

static void say_hint(MPI_Comm comm)
{
    char value[8];
    int flag;
    MPI_Info info;
    MPI_Comm_get_info(comm, &info);
    MPI_Info_get(info, "colour", 7, value, &flag);
    say(" %s", flag ? value : "none");
    MPI_Info_free(&info);
}

static void duplicates(void)
{
    MPI_Comm first, twin;
    MPI_Info info;
    MPI_Info_create(&info);
    MPI_Info_set(info, "colour", "red");
    MPI_Comm_dup_with_info(WORLD, info, &first);
    MPI_Comm_dup(first, &twin);
    say_hint(twin);
    MPI_Comm_dup_with_info(first, MPI_INFO_NULL, &twin);
    say_hint(twin);
    begin();
    MPI_Comm_idup(first, &twin, &under_way);
    MPI_Wait(&under_way, MPI_STATUS_IGNORE);
    say_hint(twin);
}

static void on_other_communicators(void)
{
    MPI_Comm comm, across;
    int half = size / 2;
    if (IS("neighbours")) {
        MPI_Cart_create(WORLD, 1, &size, (int[]){1}, 0, &comm);
        in[0] = 'd';
        in[BYTES] = 'u';
        begin();
        EITHER(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, in, BYTES, MPI_CHAR, out, BYTES,
               MPI_CHAR, comm);
        say(" %c%c", out[0], out[BYTES]);
    } else if (IS("sides")) {
        MPI_Comm_split(WORLD, rank / half, 0, &comm);
        MPI_Intercomm_create(comm, 0, WORLD, rank < half ? half : 0, 0, &across);
        int root = rank == 0 ? MPI_ROOT : rank < half ? MPI_PROC_NULL : 0;
        begin();
        EITHER(MPI_Bcast, MPI_Ibcast, in, BYTES, MPI_CHAR, root, across);
    } else if (IS("nodes")) {
        int first = rank;
        MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &comm);
        MPI_Bcast(&first, 1, MPI_INT, 0, comm);
        say(" with %d", first);
        begin();
    } else if (IS("duplicates")) {
        duplicates();
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    start();
    scene = argv[1];
    int number = blocks = (int)strtol(argv[2], NULL, 10);
    on_other_communicators();
    if (began == 0)
        begin();
    if (IS("each"))
        each_collective();
    if (IS("broadcast") || IS("broadcasts"))
        broadcasts(IS("broadcast") ? 1 : 2, number);
    if (IS("reductions"))
        reductions(number);
    if (IS("probe"))
        probe_early();
    say(" %.1f", 1e6 * (MPI_Wtime() - began));
    sleep_for(10e-3 - MPI_Wtime()); /* so that showing gets in nobody's way */
    show("us");
    MPI_Finalize();
    return 0;
}
