/* One mistake for each first argument, on four ranks. Comments name the lines that messages cite.
 */
#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define SELF MPI_COMM_SELF
#define IGNORE MPI_STATUS_IGNORE
#define IS(name) (strcmp(mistake, name) == 0)

/* NOLINTBEGIN(clang-analyzer-*,bugprone-infinite-loop) */
static const char *mistake;
static int rank, data[100000];
static int *volatile nowhere;

static int recurse(int depth)
{
    volatile char frame[1000];
    frame[0] = (char)depth;
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

static void pair(int count, MPI_Datatype type, int tag)
{
    if (rank == 1)
        MPI_Send(data, count, type, 3, tag, WORLD); /* send */
    if (rank == 3)
        MPI_Recv(data, 2, MPI_INT, 1, 2, WORLD, IGNORE); /* receive */
}

static void ring(int count)
{
    MPI_Send(data, count, MPI_INT, (rank + 1) % 4, 0, WORLD); /* ring */
    MPI_Recv(data, count, MPI_INT, (rank + 3) % 4, 0, WORLD, IGNORE);
}

static int next(void)
{
    MPI_Comm_rank(WORLD, &rank);
    return rank + 1;
}

/* Rank 0 has room for one message, and may hear that each has arrived before it sends the next. */
static void buffer_twice(int waits)
{
    MPI_Buffer_attach(data + 50000, 100000 + MPI_BSEND_OVERHEAD);
    for (int i = 0; i < 2; i++) {
        if (rank == 0)
            MPI_Bsend(data, 25000, MPI_INT, 1, 0, WORLD); /* crowded */
        if (rank == 1 && !IS("detach"))
            MPI_Recv(data, 25000, MPI_INT, 0, 0, WORLD, IGNORE);
        if (waits)
            MPI_Barrier(WORLD);
    }
    MPI_Buffer_detach(&(void *){NULL}, &(int){0});
}

static void in_messages(void)
{
    MPI_Request request;
    MPI_Datatype type;
    if (IS("tag"))
        pair(1, MPI_INT, 99);
    if (IS("truncation"))
        pair(3, MPI_INT, 2);
    if (IS("types"))
        pair(1, MPI_DOUBLE, 2);
    if (IS("fields") || IS("uncommitted")) {
        MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 4},
                               (MPI_Datatype[]){MPI_INT, MPI_FLOAT}, &type);
        if (IS("fields"))
            MPI_Type_commit(&type);
        pair(1, type, 2);
    }
    if (IS("left") || IS("failed")) {
        if (rank == 1)
            exit(IS("failed") ? 7 : 0);
        pair(1, MPI_INT, 2);
    }
    if (IS("long ring") || IS("ring"))
        ring(IS("ring") ? 1 : 100000);
    for (int i = 0; IS("many rings") && i < 300000; i++)
        ring(1);
    if (IS("rank"))
        MPI_Send(data, 1, MPI_INT, next(), 0, WORLD); /* rank */
    if (IS("order"))
        MPI_Send(data, 1, WORLD, 0, 0, MPI_INT); /* order */
    if (IS("null"))
        MPI_Recv(nowhere, 1, MPI_INT, 0, 0, WORLD, IGNORE); /* null */
    if (IS("no size"))
        MPI_Comm_size(WORLD, nowhere); /* size */
    if (IS("one buffer"))
        MPI_Sendrecv(data, 2, MPI_INT, 0, 0, data + 1, 2, MPI_INT, 0, 0, SELF, IGNORE); /* both */
    if (IS("wild"))
        MPI_Recv(nowhere + 9999, 1, MPI_INT, 0, 0, WORLD, IGNORE); /* wild */
    if (IS("bsend"))
        MPI_Bsend(data, 1, MPI_INT, 0, 0, WORLD); /* bsend */
    if (IS("crowded") || IS("uncrowded") || IS("detach"))
        buffer_twice(IS("uncrowded"));
    if (IS("constant") && rank == 1)
        MPI_Recv("text", 4, MPI_CHAR, 0, 0, WORLD, IGNORE); /* constant */
    if (IS("lost") && rank == 2)
        MPI_Send(data, 1, MPI_INT, 0, 5, WORLD); /* lost */
    if (IS("unwaited") && rank >= 2)
        MPI_Irecv(data, 1, MPI_INT, 0, 5, WORLD, &request); /* unwaited */
}

static void create_from_all(void)
{
    MPI_Comm half, made;
    MPI_Group all;
    MPI_Comm_split(WORLD, rank / 2, 0, &half);
    MPI_Comm_group(WORLD, &all);
    MPI_Comm_create(half, all, &made); /* subset */
}

static void in_collectives(void)
{
    int count = IS("counts") ? 1 + rank : 1;
    if (IS("collectives") && rank == 2)
        MPI_Bcast(data, 1, MPI_INT, 0, WORLD); /* broadcast */
    if (IS("stand-in") && rank != 1)
        MPI_Bcast(data, 1, MPI_INT, 0, WORLD);
    if (IS("stand-in") && rank == 1)
        MPI_Recv(data, 1, MPI_INT, 0, 0, WORLD, IGNORE);
    if (IS("across") && rank == 1)
        pair(1, MPI_INT, 2);
    if (IS("collectives") || IS("across") || (IS("absent") && rank > 0))
        MPI_Barrier(WORLD); /* barrier */
    if (IS("across") && rank == 3)
        pair(1, MPI_INT, 2);
    if (IS("root") || IS("counts"))
        MPI_Bcast(data, count, MPI_INT, IS("root") ? rank : 0, WORLD); /* root */
    if (IS("block"))
        MPI_Gather(data, 1, MPI_INT, data + 1, 4, MPI_INT, 0, WORLD); /* block */
    if (IS("aliased"))
        MPI_Reduce(data, data, 2, MPI_INT, MPI_SUM, 0, WORLD); /* aliased */
    if (IS("within"))
        MPI_Allgather(data + rank, 1, MPI_INT, data, 1, MPI_INT, WORLD); /* within */
    if (IS("shifted"))
        MPI_Alltoall(data, 1, MPI_INT, data + 3, 1, MPI_INT, WORLD); /* shifted */
    if (IS("no subset"))
        create_from_all();
    if (IS("operator"))
        MPI_Allreduce(data, data + 1, 1, MPI_INT, rank ? MPI_MAX : MPI_SUM, WORLD); /* operator */
}

/* The counts add up alike on all ranks, but ranks 2 and 3 have swapped theirs. */
static void in_unequal_blocks(void)
{
    int counts[] = {1, 1, 2, 1}, swapped[] = {1, 1, 1, 2}, starts[] = {0, 2, 4, 6};
    const int *own = rank < 2 ? counts : swapped;
    int *out = data + 8;
    const int *given = IS("no counts") ? NULL : own;
    int mine = own[rank];
    if (IS("gatherv") || IS("no counts"))
        MPI_Gatherv(data, mine, MPI_INT, out, given, starts, MPI_INT, 0, WORLD); /* gatherv */
    if (IS("allgatherv"))
        MPI_Allgatherv(data, mine, MPI_INT, out, own, starts, MPI_INT, WORLD);
    if (IS("reduce_scatter"))
        MPI_Reduce_scatter(data, out, own, MPI_INT, MPI_SUM, WORLD);
    if (IS("scatterv"))
        MPI_Scatterv(data, own, starts, MPI_INT, out, mine, MPI_INT, 0, WORLD); /* scatterv */
}

static void alone(void)
{
    if (IS("crash"))
        *nowhere = 1; /* crash */
    if (IS("library"))
        data[0] = (int)strlen((char *)nowhere); /* library */
    if (IS("assert"))
        assert(rank != 2); /* assert */
    if (IS("stack"))
        recurse(0);
    if (IS("abort"))
        MPI_Abort(WORLD, 9); /* abort */
    if (IS("loop"))
        for (;;) {
        }
    for (int flag = !IS("poll"); !flag;)
        MPI_Iprobe(0, 0, WORLD, &flag, IGNORE); /* poll */
    for (int i = 0; IS("files") && i < 100; i++)
        assert(dup(STDERR_FILENO) >= 0);
    if (IS("pause"))
        pause();
    if (IS("memory"))
        memset(nowhere = malloc(64 << 20), 1, 64 << 20);
}

int main(int argc, char **argv)
{
    mistake = argv[1];
    if (!IS("no init"))
        MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank); /* first */
    in_messages();
    in_collectives();
    in_unequal_blocks();
    if (rank == 2) {
        printf("so far");
        alone();
    }
    if (!IS("no finalize"))
        MPI_Finalize();
    return IS("status") && rank == 3 ? 5 : 0;
}
/* NOLINTEND(clang-analyzer-*,bugprone-infinite-loop) */
