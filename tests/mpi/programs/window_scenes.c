/* One scene with a window for each first argument: mistakes, on four ranks, and scenes whose times
 * follow from the model. Comments name the lines that messages cite. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define NO_INFO MPI_INFO_NULL
#define IS(name) (strcmp(scene, name) == 0)

enum { LENGTH = 2500 };

static const char *scene;
static int rank, size, cells[LENGTH], data[LENGTH];
static MPI_Win win;

static void put(int target, MPI_Aint place, int count)
{
    MPI_Put(data, count, MPI_INT, target, place, count, MPI_INT, win); /* put */
}

static void get(int target, MPI_Aint place, int count)
{
    MPI_Get(data, count, MPI_INT, target, place, count, MPI_INT, win); /* get */
}

static void fence(int assertions)
{
    MPI_Win_fence(assertions, win); /* fence */
}

static void lock(int kind, int target)
{
    MPI_Win_lock(kind, target, 0, win); /* lock */
}

static MPI_Group only(int member)
{
    MPI_Group all, one;
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 1, &member, &one);
    return one;
}

static void start(int target)
{
    MPI_Win_start(only(target), 0, win); /* start */
}

/* ---- Mistakes ---- */

static void in_accesses(void)
{
    MPI_Request request;
    MPI_Datatype mixed;
    MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, 4},
                           (MPI_Datatype[]){MPI_INT, MPI_FLOAT}, &mixed);
    MPI_Type_commit(&mixed);
    if (IS("outside"))
        put(2, LENGTH - 1, 2);
    if (IS("far outside"))
        put(2, (MPI_Aint)1 << 62, 1);
    if (IS("counts"))
        MPI_Get(data, 1, MPI_INT, 2, 0, 2, MPI_INT, win);
    if (IS("types"))
        MPI_Put(data, 1, MPI_FLOAT, 2, 0, 1, MPI_INT, win);
    if (IS("mixed"))
        MPI_Accumulate(data, 1, mixed, 2, 0, 1, mixed, MPI_SUM, win);
    if (IS("operator"))
        MPI_Accumulate(data, 1, MPI_INT, 2, 0, 1, MPI_INT, MPI_OP_NULL, win);
    if (IS("derived"))
        MPI_Fetch_and_op(data, data + 2, mixed, 2, 0, MPI_REPLACE, win);
    if (IS("swap"))
        MPI_Compare_and_swap(data, data + 1, data + 2, MPI_FLOAT, 2, 0, win);
    if (IS("request"))
        MPI_Rput(data, 1, MPI_INT, 2, 0, 1, MPI_INT, win, &request);
    if (IS("precede") || IS("lock in fence") || IS("unfenced") || IS("changed"))
        put(2, 0, 1);
    if (IS("precede"))
        fence(MPI_MODE_NOPRECEDE);
    if (IS("lock in fence"))
        lock(MPI_LOCK_SHARED, 2);
    if (IS("after lock")) {
        lock(MPI_LOCK_SHARED, 2);
        MPI_Win_unlock(2, win);
        put(2, 0, 1);
    }
    if (IS("unfenced"))
        MPI_Win_free(&win);
    data[0]++;
}

static void conflicts(void)
{
    if (IS("two puts") && rank % 2 == 1)
        put(0, rank, 3);
    if (IS("put and get") && rank == 0)
        get(2, 0, 250);
    if (IS("put and get") && rank == 1)
        get(2, 0, 5);
    if (IS("put and get") && rank == 3) {
        usleep(1000);
        put(2, 7, 1);
    }
    /* So many that those of past epochs are looked for, and the first must outlast that. */
    for (int i = 0; IS("many") && rank == 0 && i <= LENGTH; i++)
        put(2, i % LENGTH, 1);
}

static void in_epochs(void)
{
    if (IS("no epoch"))
        put(2, 0, 1);
    if (IS("assertion"))
        fence(MPI_MODE_RDONLY);
    if (IS("kind"))
        lock(2 * MPI_LOCK_SHARED, 1);
    if (IS("no flush"))
        MPI_Win_flush(2, win);
    if (IS("no post"))
        MPI_Win_wait(win);
    if (IS("never posted"))
        start(2);
    lock(MPI_LOCK_SHARED, MPI_PROC_NULL); /* no mistake, though Open MPI refuses it */
    MPI_Win_flush(MPI_PROC_NULL, win);
    MPI_Win_unlock(MPI_PROC_NULL, win);
    lock(MPI_LOCK_SHARED, 3);
    if (IS("other target"))
        put(2, 0, 1);
    if (IS("twice"))
        MPI_Win_lock_all(0, win);
    if (IS("locked"))
        MPI_Win_free(&win);
    if (IS("unflushed")) {
        put(3, 0, 1);
        get(3, 0, 1);
    }
    MPI_Win_unlock(3, win); /* unlock */
    if (IS("unlocked"))
        put(3, 0, 1);
    MPI_Win_post(only(rank), 0, win);
    start(rank);
    if (IS("not started"))
        put(2, 0, 1);
    if (!IS("never completed"))
        MPI_Win_complete(win);
    MPI_Win_wait(win); /* wait */
}

static void in_other_windows(void)
{
    MPI_Win other;
    void *base;
    if (IS("unit"))
        MPI_Win_create(cells, 4, 0, NO_INFO, WORLD, &other);
    if (IS("null"))
        MPI_Win_create(NULL, 4, 1, NO_INFO, WORLD, &other);
    if (IS("flavor"))
        MPI_Win_attach(win, data, 4);
    if (IS("across nodes"))
        MPI_Win_allocate_shared(4, 1, NO_INFO, WORLD, (void *)&base, &other);
    MPI_Win_create_dynamic(NO_INFO, MPI_COMM_SELF, &other); /* dynamic */
    MPI_Win_attach(other, data, 8);
    if (IS("attached"))
        MPI_Win_attach(other, data + 1, 8);
    if (IS("detach"))
        MPI_Win_detach(other, data + 1);
    if (IS("stranger"))
        MPI_Win_post(only(3), 0, other);
    MPI_Win_fence(0, other);
    if (IS("unattached"))
        MPI_Put(cells, 3, MPI_INT, 0, (MPI_Aint)data, 3, MPI_INT, other);
    MPI_Win_free(&other);
}

static void stalls(void)
{
    if (IS("two locks") && rank < 2) {
        lock(MPI_LOCK_EXCLUSIVE, rank);
        usleep(1);
        lock(MPI_LOCK_EXCLUSIVE, 1 - rank);
    }
    if (IS("lock of all") && rank == 1)
        MPI_Win_lock_all(0, win);
    if (IS("lock of all") && rank == 2)
        lock(MPI_LOCK_EXCLUSIVE, 0);
    while (IS("spin") && rank == 1 && *(volatile int *)cells == 0)
        MPI_Win_sync(win); /* sync */
    if (IS("left open") && rank == 1) {
        lock(MPI_LOCK_SHARED, 2);
        put(2, 0, 1);
    }
    if (IS("missing fence") && rank > 0)
        fence(0);
    if (IS("held send") && rank < 2) {
        usleep(100 * (unsigned)rank);
        lock(MPI_LOCK_EXCLUSIVE, 2);
        if (rank == 0)
            MPI_Send(data, 1, MPI_INT, 1, 0, WORLD); /* send */
        else
            MPI_Recv(data, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
        MPI_Win_unlock(2, win);
    }
}

/* The last writer wins. With "counter", the order makes no difference. */
static void race(void)
{
    lock(MPI_LOCK_EXCLUSIVE, 0);
    MPI_Accumulate(&rank, 1, MPI_INT, 0, 0, 1, MPI_INT, IS("race") ? MPI_REPLACE : MPI_SUM, win);
    MPI_Win_unlock(0, win);
    MPI_Barrier(WORLD);
    if (rank == 0)
        printf("%d\n", cells[0]);
}

/* Right by the standard, but not under Open MPI 4.1. */
static void facts(void)
{
    char value[8];
    int flag;
    MPI_Info info;
    MPI_Win_set_info(win, MPI_INFO_ENV);
    MPI_Win_get_info(win, &info);
    MPI_Info_get(info, "maxprocs", sizeof value - 1, value, &flag);
    cells[0] = 7;
    MPI_Barrier(WORLD);
    lock(MPI_LOCK_SHARED, 1);
    get(1, 0, 1);
    int early = data[0];
    MPI_Win_flush_local(1, win);
    MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
    if (rank == 0)
        printf("%s, %d then %d, %d\n", value, early, data[0],
               MPI_Win_attach(win, data, 4) == MPI_ERR_RMA_FLAVOR);
    MPI_Win_unlock(1, win);
}

/* ---- Times ---- */

static void passive(void)
{
    int target = size - 1;
    if (IS("lock") || IS("queue"))
        lock(IS("lock") ? MPI_LOCK_SHARED : MPI_LOCK_EXCLUSIVE, target);
    else
        MPI_Win_lock_all(0, win);
    if (IS("get"))
        get(target, 0, 250);
    else if (IS("fetch"))
        MPI_Get_accumulate(data, 250, MPI_INT, cells, 250, MPI_INT, target, 0, 250, MPI_INT,
                           MPI_SUM, win);
    else
        put(target, 0, 250);
    if (IS("local"))
        MPI_Win_flush_local(target, win);
    else if (IS("lock") || IS("queue"))
        MPI_Win_unlock(target, win);
    else
        MPI_Win_flush(target, win);
}

static void timed(void)
{
    double began = MPI_Wtime();
    if (IS("ring")) {
        fence(0);
        put((rank + 1) % size, 0, 250);
        fence(0);
    } else if (IS("groups") && rank == 0) {
        start(1);
        put(1, 0, 250);
        MPI_Win_complete(win);
    } else if (IS("groups")) {
        MPI_Win_post(only(0), 0, win);
        MPI_Win_wait(win);
    } else if (rank == 0 || (IS("queue") && rank == 1)) {
        passive();
    } else {
        sleep(1); /* a target takes no part */
    }
    if (rank < 2 && MPI_Wtime() < 1)
        printf("%d %.4f\n", rank, (MPI_Wtime() - began) * 1e6);
    if (IS("local") && rank == 0)
        MPI_Win_unlock_all(win);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    scene = argv[1];
    MPI_Win_create(cells, sizeof cells, sizeof(int), NO_INFO, WORLD, &win); /* create */
    if (argc > 2) {
        timed();
    } else if (IS("facts")) {
        facts();
    } else if (IS("race") || IS("counter")) {
        race();
    } else {
        if (rank == 1)
            in_epochs();
        in_other_windows();
        fence(0);
        if (rank == 1)
            in_accesses();
        conflicts();
        fence(MPI_MODE_NOSUCCEED);
        if (IS("closed"))
            get(2, 0, 1);
        stalls();
    }
    MPI_Finalize();
    return 0;
}
