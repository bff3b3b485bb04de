/* Scenes for psim check, right and wrong. Usage: orders SCENE */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define ANY MPI_ANY_SOURCE
#define IGNORE MPI_STATUS_IGNORE
#define IS(name) (strcmp(scene, name) == 0)

enum { MOST = 64 };

static int rank, size;
static const char *scene;
static int *volatile nowhere;

static void send(int value, int to, int tag)
{
    MPI_Send(&value, 1, MPI_INT, to, tag, WORLD); /* send */
}

static int receive(int from, int tag)
{
    int value;
    MPI_Recv(&value, 1, MPI_INT, from, tag, WORLD, IGNORE); /* receive */
    return value;
}

/* ---- Rank 0 collects a number from each other rank, in one of many ways ---- */

static int take_by_probe(void)
{
    MPI_Status status;
    int flag = 0;
    if (strstr(scene, "iprobe"))
        while (!flag)
            MPI_Iprobe(ANY, 0, WORLD, &flag, &status); /* iprobe */
    else
        MPI_Probe(ANY, 0, WORLD, &status); /* probe */
    return receive(status.MPI_SOURCE, 0);
}

static int take_by_request(MPI_Request *requests, const int *values)
{
    int index, flag = 0;
    if (strstr(scene, "testany"))
        while (!flag)
            MPI_Testany(size - 1, requests, &index, &flag, IGNORE); /* testany */
    else
        MPI_Waitany(size - 1, requests, &index, IGNORE); /* waitany */
    return values[index];
}

static void collect(void)
{
    MPI_Request requests[MOST];
    int values[MOST] = {0}, sum = 0, is_posted = strstr(scene, "any") || strstr(scene, "irecv");
    double start = MPI_Wtime();
    if (rank > 0) {
        usleep(100 * (unsigned)rank);
        send(rank, 0, 0);
        return;
    }
    for (int i = 0; is_posted && i < size - 1; i++) {
        int from = strstr(scene, "any") ? i + 1 : ANY;
        MPI_Irecv(&values[i], 1, MPI_INT, from, 0, WORLD, &requests[i]); /* irecv */
    }
    if (strstr(scene, "irecv"))
        MPI_Waitall(size - 1, requests, MPI_STATUSES_IGNORE);
    for (int i = 0; i < size - 1; i++) {
        int value = strstr(scene, "probe")   ? take_by_probe()
                    : strstr(scene, "any")   ? take_by_request(requests, values)
                    : strstr(scene, "irecv") ? values[i]
                                             : receive(ANY, 0);
        usleep(10 * (unsigned)value);
        sum = (strstr(scene, "digits") ? 10 : 1) * sum + value;
    }
    printf("sum %d\n", sum); /* print */
    if (strstr(scene, "timed"))
        printf("took %.9f s\n", MPI_Wtime() - start);
}

static void waitsome(void)
{
    MPI_Request requests[2];
    int values[2], indices[2], done;
    if (rank > 0) {
        send(rank, 0, 0);
        return;
    }
    for (int i = 0; i < 2; i++)
        MPI_Irecv(&values[i], 1, MPI_INT, i + 1, 0, WORLD, &requests[i]);
    usleep(1000);
    MPI_Waitsome(2, requests, &done, indices, MPI_STATUSES_IGNORE); /* waitsome */
    printf("%d\n", done);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

/* ---- Other patterns ---- */

static void ring(void)
{
    int got;
    for (int turn = 0; turn < 5; turn++)
        MPI_Sendrecv(&rank, 1, MPI_INT, (rank + 1) % size, 0, &got, 1, MPI_INT, ANY, 0, WORLD,
                     IGNORE);
    printf("%d got %d\n", rank, got);
}

/* Workers print which tasks they did, but not who they are. */
static void farm(void)
{
    enum { TASKS = 12 };
    MPI_Status status;
    int sum = 0;
    for (int result = 0, task = 0; rank > 0 && task >= 0; result = task * task) {
        send(result, 0, 0);
        if ((task = receive(0, 0)) >= 0)
            printf("task %d\n", task);
    }
    for (int task = 0, result; rank == 0 && task < TASKS + size - 1; task++) {
        MPI_Recv(&result, 1, MPI_INT, ANY, 0, WORLD, &status);
        sum += result;
        send(task < TASKS ? task : -1, status.MPI_SOURCE, 0);
    }
    if (rank == 0)
        printf("sum %d\n", sum);
}

/* A harmless wildcard comes first. */
static void farm_then_race(void)
{
    farm();
    MPI_Barrier(WORLD);
    usleep(100 * (unsigned)rank);
    int last = 0;
    for (int i = 1; i < size && rank == 0; i++)
        MPI_Recv(&last, 1, MPI_INT, ANY, 1, WORLD, IGNORE); /* last */
    if (rank > 0)
        send(rank, 0, 1);
    printf("%d\n", last == size - 1);
}

/* The wildcard can take the message that the second receive needs. Rank 2 sends only after a
 * wildcard of its own. */
static void steal(void)
{
    if (rank == 0) {
        MPI_Request request;
        int value;
        MPI_Irecv(&value, 1, MPI_INT, ANY, 0, WORLD, &request); /* thief */
        receive(2, 0);
        MPI_Wait(&request, IGNORE);
    } else if (rank == 1) {
        send(1, 0, 0);
        send(1, 2, 0);
    } else {
        send(receive(ANY, 0), 0, 0);
    }
}

/* Rank 2's message can come only once rank 0 has taken rank 1's. */
static void chain(void)
{
    if (rank == 0) {
        printf("%d\n", receive(ANY, 0));
        send(0, 2, 0);
        printf("%d\n", receive(ANY, 0));
    } else {
        send(rank == 1 ? 1 : 2 + receive(ANY, 0), 0, 0);
    }
}

/* Messages of one sender keep their order, also behind a wildcard that is still open. */
static void in_order(void)
{
    MPI_Request request;
    MPI_Status status;
    int first;
    if (rank == 1) {
        for (int tag = 1; tag <= 3; tag++)
            send(tag, 0, tag);
        return;
    }
    MPI_Irecv(&first, 1, MPI_INT, ANY, MPI_ANY_TAG, WORLD, &request);
    MPI_Probe(1, MPI_ANY_TAG, WORLD, &status);
    int second = receive(1, MPI_ANY_TAG), third = receive(ANY, MPI_ANY_TAG);
    MPI_Wait(&request, IGNORE);
    printf("%d %d %d %d\n", first, status.MPI_TAG, second, third);
}

static void test(void)
{
    MPI_Request request;
    int value = 0, flag = 0, polls = 0;
    if (rank == 1) {
        send(7, 0, 0);
        return;
    }
    MPI_Irecv(&value, 1, MPI_INT, 1, 0, WORLD, &request);
    usleep(IS("test once") ? 1000 : 0);
    for (; !flag && !(IS("test once") && polls > 0); polls++)
        MPI_Test(&request, &flag, IGNORE); /* test */
    printf("%d\n", IS("test counts") ? polls : flag ? value : 0);
    MPI_Wait(&request, IGNORE);
}

/* Both send first. With Waitany, only a run without buffers shows it. */
static void head_to_head(void)
{
    MPI_Request request;
    int index;
    MPI_Isend(&rank, 1, MPI_INT, 1 - rank, 0, WORLD, &request); /* head */
    if (IS("buffered waitany"))
        MPI_Waitany(1, &request, &index, IGNORE);
    else
        MPI_Wait(&request, IGNORE);
    receive(1 - rank, 0);
}

/* With buffers, rank 0 takes rank 2's message first, which it could not without them. Either way
 * all goes well. */
static void safe_without_buffers(void)
{
    if (rank == 0) {
        receive(ANY, 0);
        send(0, 3, 0);
        receive(ANY, 0);
    } else if (rank == 1) {
        usleep(1000);
        send(1, 0, 0);
    } else if (rank == 2) {
        send(2, 3, 0);
        send(2, 0, 0);
    } else {
        receive(0, 0);
        receive(2, 0);
    }
}

static void buffers(void)
{
    MPI_Request requests[2];
    MPI_Datatype evens;
    int values[4] = {0}, other[2];
    MPI_Type_vector(2, 1, 2, MPI_INT, &evens);
    MPI_Type_commit(&evens);
    if (rank == 0) {
        MPI_Isend(values, 1, evens, 1, 0, WORLD, &requests[0]); /* gaps */
        MPI_Isend(other, 2, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[1]);
        MPI_Type_free(&evens);
        values[IS("changes gaps") ? 2 : 1] = other[0] = 1;
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        MPI_Isend(values, 2, MPI_INT, 1, 0, WORLD, &requests[0]); /* dense */
        values[IS("changes") ? 1 : 2]++;
        MPI_Wait(&requests[0], IGNORE); /* wait */
        return;
    }
    MPI_Irecv(values, 2, MPI_INT, 0, 0, WORLD, &requests[0]); /* pending */
    int *second = values + (IS("overlaps") ? 1 : 2);
    MPI_Recv(second, 2, MPI_INT, 0, 0, WORLD, IGNORE); /* overlap */
    MPI_Wait(&requests[0], IGNORE);
}

static void reduce(void)
{
    int sum = rank;
    if (IS("reduce"))
        MPI_Reduce(&rank, &sum, 1, MPI_INT, MPI_SUM, 0, WORLD); /* reduce */
    for (int step = 1; IS("tree") && step < size && rank % step == 0; step *= 2) {
        if (rank % (2 * step))
            send(sum, rank - step, 0);
        else if (rank + step < size)
            sum += receive(rank + step, 0);
    }
    if (IS("line") && rank + 1 < size)
        sum += receive(rank + 1, 0);
    if (IS("line") && rank > 0)
        send(sum, rank - 1, 0);
    if (rank == 0)
        printf("sum %d\n", sum);
}

static void surroundings(void)
{
    char word[16] = "", data[16] = "";
    FILE *file = fopen("data/in.txt", "r");
    if (rank == 0 && file && scanf("%15s", word) == 1 && fscanf(file, "%15s", data) == 1)
        printf("%s %s %s\n", word, data, access("left", F_OK) == 0 ? "dirty" : "clean");
    if (rank == 0)
        fclose(fopen("left", "w"));
    if (file)
        fclose(file);
}

static void endings(void)
{
    if (IS("aborts")) {
        fputs("no input\n", stderr);
        MPI_Abort(WORLD, 2); /* abort */
    }
    if (IS("crashes"))
        *nowhere = 1; /* crash */
    if (IS("bad rank"))
        send(0, size, 0);
    if (IS("lost") && rank == 0)
        send(0, 1, 0);
    if (IS("waits"))
        receive((rank + 1) % size, 0);
    while (IS("hangs"))
        pause();
    while (IS("floods"))
        printf("%100000d\n", 0);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    scene = argv[1];
    if (strstr(scene, "sum") || strstr(scene, "digits"))
        collect();
    if (IS("waitsome"))
        waitsome();
    if (IS("ring"))
        ring();
    if (IS("farm"))
        farm();
    if (IS("farm then race"))
        farm_then_race();
    if (IS("steal"))
        steal();
    if (IS("chain"))
        chain();
    if (IS("in order"))
        in_order();
    if (strncmp(scene, "test", 4) == 0)
        test();
    if (strncmp(scene, "buffered", 8) == 0)
        head_to_head();
    if (IS("safe"))
        safe_without_buffers();
    if (IS("apart") || IS("changes") || IS("changes gaps") || IS("overlaps"))
        buffers();
    if (IS("reduce") || IS("tree") || IS("line"))
        reduce();
    if (strstr(scene, "surroundings"))
        surroundings();
    endings();
    MPI_Finalize();
    return 0;
}
