/* One-sided communication: every kind of window, of access and of epoch. */
#include "show.h"

enum { LENGTH = 8 };

#define NO_INFO MPI_INFO_NULL

static int cells[LENGTH], sent[LENGTH], got[LENGTH];
static MPI_Datatype every_other;

static void reset(MPI_Win win)
{
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, rank, 0, win);
    fill(cells, LENGTH, 100 * rank, 1);
    MPI_Win_unlock(rank, win);
    fill(sent, LENGTH, 10 * rank + 1, 1);
    fill(got, LENGTH, -1, 0);
    MPI_Barrier(WORLD);
}

static void show_cells(const char *label, MPI_Win win)
{
    MPI_Barrier(WORLD);
    MPI_Win_lock(MPI_LOCK_SHARED, rank, 0, win);
    say_ints(cells, LENGTH);
    MPI_Win_unlock(rank, win);
    show(label);
}

static MPI_Group group_of(MPI_Win win, int member)
{
    MPI_Group all, one;
    MPI_Win_get_group(win, &all);
    MPI_Group_incl(all, 1, &member, &one);
    MPI_Group_free(&all);
    return one;
}

static void fences(MPI_Win win)
{
    reset(win);
    MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
    MPI_Put(sent, 2, MPI_INT, next, 0, 2, MPI_INT, win);
    MPI_Put(sent, 0, MPI_INT, next, LENGTH, 0, MPI_INT, win);
    MPI_Put(sent, 2, MPI_INT, MPI_PROC_NULL, 0, 2, MPI_INT, win);
    MPI_Get(got, 2, MPI_INT, previous, 2, 2, MPI_INT, win);
    MPI_Get(NULL, 0, MPI_INT, previous, 0, 0, MPI_INT, win);
    MPI_Accumulate(sent, 2, MPI_INT, 0, 4, 2, MPI_INT, MPI_SUM, win);
    MPI_Accumulate(sent, 1, MPI_INT, 0, 6, 1, MPI_INT, MPI_MAX, win);
    MPI_Accumulate(sent, 1, MPI_INT, rank, 7, 1, MPI_INT, MPI_REPLACE, win);
    MPI_Win_fence(0, win);
    say_ints(cells, LENGTH);
    show_ints("fence", got, 3);

    MPI_Datatype brief;
    MPI_Type_dup(every_other, &brief);
    MPI_Win_fence(0, win);
    MPI_Put(sent, 3, MPI_INT, next, 0, 1, every_other, win);
    MPI_Get(got + 1, 1, brief, next, 1, 1, every_other, win);
    MPI_Type_free(&brief);
    MPI_Win_fence(MPI_MODE_NOSTORE, win);
    MPI_Accumulate(sent, 1, every_other, next, 3, 1, every_other, MPI_PROD, win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED | MPI_MODE_NOPUT, win);
    say_ints(cells, LENGTH);
    show_ints("with gaps", got, LENGTH);
}

static void groups(MPI_Win win)
{
    MPI_Group ahead = group_of(win, next), behind = group_of(win, previous);
    for (int assertions = 0; assertions <= MPI_MODE_NOCHECK; assertions += MPI_MODE_NOCHECK) {
        reset(win);
        MPI_Win_post(behind, assertions, win);
        if (assertions)
            MPI_Barrier(WORLD);
        MPI_Win_start(ahead, assertions, win);
        MPI_Put(sent, 3, MPI_INT, next, 1, 3, MPI_INT, win);
        MPI_Get(got, 2, MPI_INT, next, 6, 2, MPI_INT, win);
        MPI_Win_complete(win);
        if (!assertions)
            MPI_Win_wait(win);
        for (int flag = !assertions; !flag;)
            MPI_Win_test(win, &flag);
        say_ints(cells, 5);
        show_ints("post and start", got, 2);
    }
    MPI_Win_post(MPI_GROUP_EMPTY, 0, win);
    MPI_Win_start(MPI_GROUP_EMPTY, 0, win);
    MPI_Win_complete(win);
    MPI_Win_wait(win);
    MPI_Group_free(&ahead);
    MPI_Group_free(&behind);
}

/* Each rank adds to a counter by reading and writing it, which only the lock makes safe. */
static void locks(MPI_Win win)
{
    reset(win);
    for (int turn = 0; turn < 3; turn++) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
        MPI_Get(got, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
        MPI_Win_flush(0, win);
        got[0] += rank + 1;
        MPI_Put(got, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
        MPI_Win_flush_local(0, win);
        got[0] = -1;
        MPI_Win_unlock(0, win);

        MPI_Win_lock_all(0, win);
        MPI_Accumulate(sent, 1, MPI_INT, 0, 1, 1, MPI_INT, MPI_SUM, win);
        MPI_Win_flush_local_all(win);
        MPI_Win_unlock_all(win);
    }
    show_cells("locks", win);

    MPI_Win_lock(MPI_LOCK_SHARED, next, MPI_MODE_NOCHECK, win);
    MPI_Put(sent, 1, MPI_INT, next, 2, 1, MPI_INT, win);
    MPI_Win_flush(next, win);
    MPI_Get(got, 2, MPI_INT, next, 2, 2, MPI_INT, win);
    MPI_Win_unlock(next, win);
    show_ints("flush", got, 2);
}

static void atomics(MPI_Win win)
{
    int one = 1, ticket, tickets, none = 1, mine = rank + 50, won, winners;
    reset(win);
    MPI_Win_lock_all(0, win);
    MPI_Fetch_and_op(&one, &ticket, MPI_INT, 0, 0, MPI_SUM, win);
    MPI_Compare_and_swap(&mine, &none, got, MPI_INT, 0, 1, win);
    MPI_Fetch_and_op(NULL, got + 1, MPI_INT, next, 2, MPI_NO_OP, win);
    MPI_Get_accumulate(sent, 3, MPI_INT, got + 2, 3, MPI_INT, next, 3, 1, every_other, MPI_SUM,
                       win);
    MPI_Get_accumulate(sent, 1, MPI_INT, got + 5, 1, MPI_INT, next, 4, 1, MPI_INT, MPI_REPLACE,
                       win);
    MPI_Get_accumulate(NULL, 0, MPI_DATATYPE_NULL, got + 6, 2, MPI_INT, next, 3, 2, MPI_INT,
                       MPI_NO_OP, win);
    MPI_Win_flush_all(win);
    ticket = 1 << ticket;
    won = got[0] == none;
    MPI_Win_unlock_all(win);
    MPI_Allreduce(&ticket, &tickets, 1, MPI_INT, MPI_SUM, WORLD);
    MPI_Allreduce(&won, &winners, 1, MPI_INT, MPI_SUM, WORLD);
    say(" tickets %x, %d winner,", tickets, winners);
    show_ints("atomics", got + 1, LENGTH - 1);
}

static void requests(MPI_Win win)
{
    MPI_Request pending[5];
    MPI_Status statuses[4];
    reset(win);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
    MPI_Rget(got, 2, MPI_INT, next, 0, 2, MPI_INT, win, &pending[0]);
    MPI_Wait(&pending[0], MPI_STATUS_IGNORE);
    say_ints(got, 2);
    MPI_Rput(got, 2, MPI_INT, next, 1, 2, MPI_INT, win, &pending[0]);
    MPI_Raccumulate(sent, 1, MPI_INT, 0, 3, 1, MPI_INT, MPI_BXOR, win, &pending[1]);
    MPI_Rget_accumulate(sent, 1, MPI_INT, got + 2, 1, MPI_INT, next, 4, 1, MPI_INT, MPI_MIN, win,
                        &pending[2]);
    MPI_Rput(sent, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, win, &pending[3]);
    MPI_Rget(got + 3, 1, MPI_INT, rank, 7, 1, MPI_INT, win, &pending[4]);
    for (int flag = 0; !flag;)
        MPI_Testall(4, pending, &flag, statuses);
    say_ints(got + 2, 1);
    MPI_Win_unlock_all(win);
    say_ints(got + 3, 1);
    MPI_Wait(&pending[4], MPI_STATUS_IGNORE);
    show_cells("requests", win);
}

/* ---- The other kinds of window ---- */

static void say_attributes(MPI_Win win, const void *own)
{
    void *base;
    MPI_Aint *bytes;
    int flag, *unit, *flavor, *model;
    MPI_Win_get_attr(win, MPI_WIN_BASE, (void *)&base, &flag);
    MPI_Win_get_attr(win, MPI_WIN_SIZE, (void *)&bytes, &flag);
    MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, (void *)&unit, &flag);
    MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, (void *)&flavor, &flag);
    MPI_Win_get_attr(win, MPI_WIN_MODEL, (void *)&model, &flag);
    say(" %d %d %d %s %d", base == own, (int)*bytes, *unit,
        *flavor == MPI_WIN_FLAVOR_CREATE     ? "created"
        : *flavor == MPI_WIN_FLAVOR_ALLOCATE ? "allocated"
        : *flavor == MPI_WIN_FLAVOR_DYNAMIC  ? "dynamic"
                                             : "shared",
        *model == MPI_WIN_UNIFIED);
}

static void allocated(void)
{
    struct {
        double value;
        int index;
    } * best, own = {rank % 3, rank};
    MPI_Win win;
    MPI_Win_allocate(sizeof own, 1, NO_INFO, WORLD, (void *)&best, &win);
    say_attributes(win, best);
    *best = own;
    MPI_Win_fence(0, win);
    MPI_Accumulate(&own, 1, MPI_DOUBLE_INT, 0, 0, 1, MPI_DOUBLE_INT, MPI_MAXLOC, win);
    MPI_Win_fence(0, win);
    say(" %g at %d", best->value, best->index);
    MPI_Win_free(&win);
    say(" %d", win == MPI_WIN_NULL);
    show("allocated");
}

/* On the stack of one rank, in a communicator of the reverse order. */
static void lopsided(void)
{
    int ranks[MOST_RANKS] = {0}, place;
    MPI_Comm reversed;
    MPI_Win win;
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    MPI_Comm_rank(reversed, &place);
    MPI_Win_create(rank == 0 ? ranks : NULL, rank == 0 ? sizeof ranks : 0, sizeof(int), NO_INFO,
                   reversed, &win);
    MPI_Comm_free(&reversed);
    MPI_Win_lock(MPI_LOCK_SHARED, size - 1, 0, win);
    MPI_Put(&rank, 1, MPI_INT, size - 1, place, 1, MPI_INT, win);
    MPI_Win_unlock(size - 1, win);
    MPI_Win_free(&win);
    show_ints("lopsided", ranks, rank == 0 ? size : 0);
}

static void dynamic(void)
{
    int on_stack[2] = {0}, *on_heap = calloc(2, sizeof(int));
    MPI_Aint own[2], theirs[2];
    MPI_Datatype both;
    MPI_Win win;
    MPI_Win_create_dynamic(NO_INFO, WORLD, &win);
    say_attributes(win, MPI_BOTTOM);
    MPI_Win_attach(win, on_stack, sizeof on_stack);
    MPI_Win_attach(win, on_heap, 2 * sizeof(int));
    MPI_Get_address(on_stack, &own[0]);
    MPI_Get_address(on_heap, &own[1]);
    MPI_Sendrecv(own, 2, MPI_AINT, previous, 0, theirs, 2, MPI_AINT, next, 0, WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Type_create_hindexed_block(2, 1, theirs, MPI_INT, &both);
    MPI_Type_commit(&both);
    MPI_Win_fence(0, win);
    MPI_Put(sent, 2, MPI_INT, next, 0, 1, both, win);
    MPI_Put(sent + 2, 1, MPI_INT, next, MPI_Aint_add(theirs[1], sizeof(int)), 1, MPI_INT, win);
    MPI_Win_fence(0, win);
    MPI_Win_detach(win, on_stack);
    MPI_Win_detach(win, on_heap);
    MPI_Win_free(&win);
    MPI_Type_free(&both);
    say_ints(on_stack, 2);
    show_ints("dynamic", on_heap, 2);
    free(on_heap);
}

/* The nodes differ between machines, so it shows only whether each check holds. */
static void shared(void)
{
    int place, count, unit, *own, *first, *last;
    MPI_Aint bytes;
    MPI_Comm node;
    MPI_Win win;
    MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, NO_INFO, &node);
    MPI_Comm_rank(node, &place);
    MPI_Comm_size(node, &count);
    MPI_Win_allocate_shared(sizeof(int), sizeof(int), NO_INFO, node, (void *)&own, &win);
    say_attributes(win, own);
    MPI_Win_shared_query(win, MPI_PROC_NULL, &bytes, &unit, (void *)&first);
    MPI_Win_shared_query(win, count - 1, &bytes, &unit, (void *)&last);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
    *own = 0;
    MPI_Win_sync(win);
    MPI_Barrier(node);
    while (place > 0 && *(volatile int *)&own[-1] == 0)
        MPI_Win_sync(win);
    *own = place + 1;
    MPI_Win_sync(win);
    MPI_Barrier(node);
    MPI_Win_sync(win);
    say(" %d %d %d %d", (int)bytes, unit, own == first + place, *last == count);
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    MPI_Comm_free(&node);
    show("shared");
}

/* ---- Labels and errors ---- */

static int on_delete(MPI_Win win, int keyval, void *value, void *extra)
{
    (void)win, (void)keyval, (void)extra;
    say(" deleted %s", (const char *)value);
    return MPI_SUCCESS;
}

static void on_error(MPI_Win *win, int *code, ...)
{
    (void)win;
    say(" handled %d", *code == MPI_ERR_OTHER);
}

static void say_class(int code, int wanted)
{
    int found;
    MPI_Error_class(code, &found);
    say(" %d", found == wanted);
}

static void labels_and_errors(MPI_Win win)
{
    char name[MPI_MAX_OBJECT_NAME], *value;
    int length, key, flag;
    MPI_Info info;
    MPI_Errhandler handler;
    say_attributes(win, cells);
    MPI_Win_set_name(win, "cells");
    MPI_Win_get_name(win, name, &length);
    MPI_Info_create(&info);
    MPI_Info_set(info, "accumulate_ordering", "none");
    MPI_Win_set_info(win, info);
    MPI_Info_free(&info);
    MPI_Win_get_info(win, &info);
    say(" %s %d", name, length);
    MPI_Info_free(&info);
    MPI_Win_create_keyval(MPI_WIN_NULL_COPY_FN, on_delete, &key, NULL);
    MPI_Win_set_attr(win, key, "first");
    MPI_Win_get_attr(win, key, (void *)&value, &flag);
    say(" %s", value);
    MPI_Win_delete_attr(win, key);
    MPI_Win_set_attr(win, key, "second");
    MPI_Win_free_keyval(&key);
    show("labels");

    MPI_Win_create_errhandler(on_error, &handler);
    MPI_Win_set_errhandler(win, handler);
    MPI_Errhandler_free(&handler);
    MPI_Win_call_errhandler(win, MPI_ERR_OTHER);
    MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
    MPI_Win_get_errhandler(win, &handler);
    say(" %d", handler == MPI_ERRORS_RETURN);
    say_class(MPI_Put(sent, 1, MPI_INT, size, 0, 1, MPI_INT, win), MPI_ERR_RANK);
    say_class(MPI_Put(sent, 1, MPI_INT, 0, -1, 1, MPI_INT, win), MPI_ERR_DISP);
    say_class(MPI_Put(sent, 1, MPI_INT, 0, 0, 1, MPI_INT, win), MPI_ERR_RMA_SYNC);
    say_class(MPI_Win_unlock(0, win), MPI_ERR_RMA_SYNC);
    say_class(MPI_Win_complete(win), MPI_ERR_RMA_SYNC);
    show("errors");
}

int main(int argc, char **argv)
{
    MPI_Win win;
    MPI_Init(&argc, &argv);
    start();
    MPI_Type_vector(3, 1, 2, MPI_INT, &every_other);
    MPI_Type_commit(&every_other);
    MPI_Win_create(cells, sizeof cells, sizeof(int), NO_INFO, WORLD, &win);
    fences(win);
    groups(win);
    locks(win);
    atomics(win);
    requests(win);
    allocated();
    lopsided();
    dynamic();
    shared();
    labels_and_errors(win);
    MPI_Win_free(&win);
    show("freed");
    MPI_Type_free(&every_other);
    MPI_Finalize();
    return 0;
}
