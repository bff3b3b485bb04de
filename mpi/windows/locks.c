/* Epochs that the target takes no part in: locks and flushes. A target grants its lock in the order
 * in which the requests arrive. A lock of all targets sends nothing, as in libraries that lock
 * lazily. */
#include "mpi/windows/window.h"

enum { SYNCS_BEFORE_POLLING = 1000 };

const Lock *mpi_any_lock(const Window *window)
{
    if (window->lock_of_all.kind)
        return &window->lock_of_all;
    return window->locks.head ? window->locks.head->data : NULL;
}

/* ---- Spinning: a loop that only looks at its own memory would never let time pass ---- */

COLD static bool is_spinning(Rank *rank)
{
    if (mpi_now(rank) - rank->last_sync >= rank->run->options.poll_time)
        rank->quick_syncs = 0;
    rank->quick_syncs += rank->quick_syncs <= SYNCS_BEFORE_POLLING;
    return rank->quick_syncs > SYNCS_BEFORE_POLLING;
}

COLD static void note_time(Rank *rank)
{
    rank->last_sync = mpi_now(rank);
}

static int end_sync(Rank *rank)
{
    static const PsimReason for_change = {"see a change in a window", PSIM_NOBODY};
    mpi_give_way(rank);
    if (is_spinning(rank) && mpi_poll_failed(rank))
        mpi_await_and_detach(rank, psim_signal_new(rank->site, mpi_world(rank), &for_change));
    note_time(rank);
    mpi_forget_idling(rank);
    return mpi_end_call(rank);
}

/* ---- At the target ---- */

static LockQueue *queue_of(const Lock *lock)
{
    return lock->target ? &lock->target->lock : &lock->window->shared->lock_of_all;
}

/* One that keeps the lock from being granted, or NULL. */
static const Lock *obstacle_to(const Lock *lock)
{
    Targets *shared = lock->window->shared;
    if (!lock->target)
        return g_queue_peek_head(&shared->exclusive_locks);
    const Lock *holder = g_queue_peek_head(&lock->target->lock.holders);
    if (lock->kind == MPI_LOCK_SHARED)
        return holder && holder->kind == MPI_LOCK_EXCLUSIVE ? holder : NULL;
    return holder ? holder : g_queue_peek_head(&shared->lock_of_all.holders);
}

static void wake_origin(PsimActive *message)
{
    const Lock *lock = (Lock *)message;
    psim_raise(mpi_window_group(lock->window), lock->signal);
}

static void grant(Lock *lock)
{
    Targets *shared = lock->window->shared;
    g_queue_unlink(&queue_of(lock)->waiting, &lock->in_queue);
    g_queue_push_tail_link(&queue_of(lock)->holders, &lock->in_queue);
    shared->waiting_locks--;
    if (lock->kind == MPI_LOCK_EXCLUSIVE)
        g_queue_push_tail_link(&shared->exclusive_locks, &lock->among_exclusive);
    if (lock->target)
        mpi_reply(lock->window->rank, &lock->message, 0, wake_origin);
    else
        wake_origin(&lock->message);
}

static void serve(LockQueue *queue)
{
    for (Lock *lock; (lock = g_queue_peek_head(&queue->waiting)); grant(lock)) {
        const Lock *obstacle = obstacle_to(lock);
        if (obstacle) {
            queue->reason.peer = mpi_world(obstacle->window->rank)->rank;
            return;
        }
    }
}

static void request_arrives(PsimActive *message)
{
    Lock *lock = (Lock *)message;
    lock->window->shared->waiting_locks++;
    g_queue_push_tail_link(&queue_of(lock)->waiting, &lock->in_queue);
    serve(queue_of(lock));
}

static void release_arrives(PsimActive *message)
{
    Lock *lock = (Lock *)message;
    Targets *shared = lock->window->shared;
    g_queue_unlink(&queue_of(lock)->holders, &lock->in_queue);
    if (lock->kind == MPI_LOCK_EXCLUSIVE)
        g_queue_unlink(&shared->exclusive_locks, &lock->among_exclusive);
    serve(&shared->lock_of_all);
    if (lock->target)
        serve(&lock->target->lock);
    for (int i = 0; !lock->target && shared->waiting_locks > 0 && i < shared->size; i++)
        serve(&shared->targets[i].lock);
    wake_origin(message);
}

/* ---- At the origin ---- */

static void tell_target(Lock *lock, void (*arrive)(PsimActive *), const PsimReason *reason)
{
    const Window *window = lock->window;
    const PsimGroup *world = mpi_world(window->rank);
    lock->signal = psim_signal_new(window->rank->site, world, reason);
    if (lock->target) {
        lock->message =
            mpi_window_message(window, (int)(lock->target - window->shared->targets), arrive);
        psim_detach(world, psim_start_active(world, &lock->message));
    } else {
        arrive(&lock->message);
    }
    mpi_await_and_detach(window->rank, lock->signal);
}

static void acquire(Window *window, Lock *lock, Target *target, int kind, int assertions)
{
    Rank *rank = window->rank;
    mpi_check_assertions(rank, assertions);
    mpi_check_no_start(window);
    window->is_fenced = false;
    *lock = (Lock){.window = window,
                   .target = target,
                   .kind = kind,
                   .is_unchecked = assertions & MPI_MODE_NOCHECK,
                   .taken = mpi_this_call(rank),
                   .in_queue.data = lock,
                   .among_exclusive.data = lock,
                   .among_own.data = lock};
    if (lock->is_unchecked)
        return;
    mpi_vary_order(rank);
    LockQueue *queue = queue_of(lock);
    queue->reason.verb = "lock a window held by";
    tell_target(lock, request_arrives, &queue->reason);
    mpi_replay_wait(rank->run->replay, mpi_world(rank)->rank,
                    kind == MPI_LOCK_EXCLUSIVE ? queue->released : queue->released_exclusively);
}

static int release(Window *window, Lock *lock)
{
    Rank *rank = window->rank;
    if (!lock->is_unchecked) {
        LockQueue *queue = queue_of(lock);
        queue->released = mpi_replay_position(rank->run->replay, mpi_world(rank)->rank);
        if (lock->kind == MPI_LOCK_EXCLUSIVE)
            queue->released_exclusively = window->shared->lock_of_all.released_exclusively =
                queue->released;
        tell_target(lock, release_arrives, NULL);
    }
    lock->kind = 0;
    window->last_sync = mpi_this_call(rank);
    return end_sync(rank);
}

static _Noreturn void refuse_second_lock(Rank *rank, const Lock *first)
{
    mpi_fail(rank, MPI_ERR_RMA_SYNC,
             "this rank holds a lock there already, from %s (%s): unlock it first",
             first->taken.call, first->taken.site);
}

static _Noreturn void refuse_without_lock(const Window *window, const char *what,
                                          const char *locker)
{
    const Lock *other = mpi_any_lock(window);
    Mention last = other ? other->taken : window->last_sync;
    mpi_fail(window->rank, MPI_ERR_RMA_SYNC, "%s after %s (%s): call %s first", what, last.call,
             last.site, locker);
}

int MPI_Win_lock(int kind, int target, int assertions, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    if (kind != MPI_LOCK_SHARED && kind != MPI_LOCK_EXCLUSIVE)
        mpi_fail(rank, MPI_ERR_LOCKTYPE,
                 "the kind of lock must be MPI_LOCK_SHARED or MPI_LOCK_EXCLUSIVE, not %d", kind);
    if (target == MPI_PROC_NULL)
        return mpi_end_call(rank);
    Link *link = mpi_link_to(window, target);
    if (mpi_is_locked(window, link))
        refuse_second_lock(rank, link->lock.kind ? &link->lock : &window->lock_of_all);
    acquire(window, &link->lock, &window->shared->targets[target], kind, assertions);
    g_queue_push_tail_link(&window->locks, &link->lock.among_own);
    return mpi_end_call(rank);
}

int MPI_Win_unlock(int target, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    if (target == MPI_PROC_NULL)
        return mpi_end_call(rank);
    Link *link = mpi_link_to(window, target);
    if (!link->lock.kind)
        refuse_without_lock(window, "the target has no lock of its own", "MPI_Win_lock");
    mpi_complete_accesses(window, link);
    g_queue_unlink(&window->locks, &link->lock.among_own);
    return release(window, &link->lock);
}

int MPI_Win_lock_all(int assertions, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    const Lock *held = mpi_any_lock(window);
    if (held)
        refuse_second_lock(rank, held);
    acquire(window, &window->lock_of_all, NULL, MPI_LOCK_SHARED, assertions);
    return mpi_end_call(rank);
}

int MPI_Win_unlock_all(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    if (!window->lock_of_all.kind)
        refuse_without_lock(window, "not all targets are locked", "MPI_Win_lock_all");
    mpi_complete_all_accesses(window);
    return release(window, &window->lock_of_all);
}

/* ---- Flushes ---- */

static int flush(Window *window, int target, bool is_local)
{
    if (target == MPI_PROC_NULL)
        return mpi_end_call(window->rank);
    Link *link = mpi_link_to(window, target);
    if (!mpi_is_locked(window, link))
        refuse_without_lock(window, "the target is not locked", "MPI_Win_lock");
    if (is_local)
        mpi_complete_locally(link);
    else
        mpi_complete_accesses(window, link);
    return end_sync(window->rank);
}

int MPI_Win_flush(int target, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    return flush(mpi_window(rank, win), target, false);
}

int MPI_Win_flush_local(int target, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    return flush(mpi_window(rank, win), target, true);
}

static Window *window_with_lock(Rank *rank, MPI_Win win)
{
    Window *window = mpi_window(rank, win);
    if (!mpi_any_lock(window))
        refuse_without_lock(window, "no target is locked", "MPI_Win_lock_all");
    return window;
}

int MPI_Win_flush_all(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    mpi_complete_all_accesses(window_with_lock(rank, win));
    return end_sync(rank);
}

int MPI_Win_flush_local_all(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = window_with_lock(rank, win);
    for (GList *each = window->busy_links.head; each; each = each->next)
        mpi_complete_locally(each->data);
    return end_sync(rank);
}

/* A window has one copy of its memory, so there is nothing to bring up to date. */
int MPI_Win_sync(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    mpi_window(rank, win);
    return end_sync(rank);
}
