/* Epochs that the target takes part in: fences, and post, start, complete and wait. */
#include "mpi/windows/window.h"

/* ---- Which epoch is open ---- */

static Span span_of(const uint64_t *counter)
{
    return (Span){counter, *counter};
}

Span mpi_span_of_access(Window *window, Link *link, bool fetches)
{
    Rank *rank = window->rank;
    const Lock *lock = mpi_any_lock(window);
    if (mpi_is_locked(window, link))
        return span_of(fetches ? &link->local_flushes : &link->flushes);
    if (link->is_started)
        return span_of(&window->shared->targets[link->target].exposures);
    if (window->access.links)
        mpi_fail(rank, MPI_ERR_RMA_SYNC,
                 "rank %d is not in the group of MPI_Win_start (%s): add it there", link->target,
                 window->access.opened.site);
    if (lock)
        mpi_fail(rank, MPI_ERR_RMA_SYNC,
                 "rank %d is not the one that MPI_Win_lock (%s) locked: lock it too", link->target,
                 lock->taken.site);
    if (!window->is_fenced)
        mpi_fail(rank, MPI_ERR_RMA_SYNC,
                 "no epoch has been open since %s (%s): open one with MPI_Win_fence, MPI_Win_lock "
                 "or MPI_Win_start",
                 window->last_sync.call, window->last_sync.site);
    return span_of(&window->shared->fences);
}

static _Noreturn void refuse_open_epoch(Rank *rank, Mention opened, const char *closer)
{
    mpi_fail(rank, MPI_ERR_RMA_SYNC, "the epoch of %s (%s) is still open: call %s first",
             opened.call, opened.site, closer);
}

static void check_no_lock(const Window *window)
{
    const Lock *lock = mpi_any_lock(window);
    if (lock)
        refuse_open_epoch(window->rank, lock->taken,
                          lock->target ? "MPI_Win_unlock" : "MPI_Win_unlock_all");
}

static void check_no_post(const Window *window)
{
    if (window->exposure.links)
        refuse_open_epoch(window->rank, window->exposure.opened, "MPI_Win_wait");
}

void mpi_check_no_start(const Window *window)
{
    if (window->access.links)
        refuse_open_epoch(window->rank, window->access.opened, "MPI_Win_complete");
    if (window->busy_links.head && !mpi_any_lock(window))
        refuse_open_epoch(window->rank, mpi_first_access(window->busy_links.head->data),
                          "MPI_Win_fence");
}

void mpi_check_no_epoch(const Window *window)
{
    check_no_lock(window);
    mpi_check_no_start(window);
    check_no_post(window);
}

void mpi_check_assertions(Rank *rank, int assertions)
{
    if (assertions & ~(2 * MPI_MODE_NOSUCCEED - MPI_MODE_NOCHECK))
        mpi_fail(rank, MPI_ERR_ASSERT,
                 "%d is no assertion: give 0, or flags such as MPI_MODE_NOCHECK", assertions);
}

/* ---- Fences ---- */

int MPI_Win_fence(int assertions, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    mpi_check_assertions(rank, assertions);
    if (window->busy_links.head && !window->access.links && !mpi_any_lock(window)) {
        Mention access = mpi_first_access(window->busy_links.head->data);
        if (assertions & MPI_MODE_NOPRECEDE)
            mpi_fail(rank, MPI_ERR_RMA_SYNC,
                     "%s (%s) precedes this fence: leave out MPI_MODE_NOPRECEDE", access.call,
                     access.site);
        mpi_complete_all_accesses(window);
    }
    mpi_check_no_epoch(window);
    mpi_synchronize(rank, window->communicator, NULL);
    window->shared->fences = ++window->fences;
    window->is_fenced = !(assertions & MPI_MODE_NOSUCCEED);
    window->last_sync = mpi_this_call(rank);
    return mpi_end_call(rank);
}

/* ---- Notices ---- */

static void notice_arrives(PsimActive *message)
{
    Notice *notice = (Notice *)message;
    notice->has_arrived = true;
    if (notice->signal)
        psim_raise(mpi_world(notice->sender), g_steal_pointer(&notice->signal));
}

static void give_notice(const Window *window, Notice *notice, int to, bool sends)
{
    Rank *rank = window->rank;
    const PsimGroup *world = mpi_world(rank);
    notice->message = mpi_window_message(window, to, notice_arrives);
    notice->sender = rank;
    notice->sent = mpi_replay_position(rank->run->replay, world->rank);
    if (sends)
        psim_detach(world, psim_start_active(world, &notice->message));
    else
        notice_arrives(&notice->message);
}

static void await_notice(Window *window, Notice *notice, int from, const char *verb)
{
    const Rank *rank = window->rank;
    if (notice->has_arrived)
        return;
    window->reason = (PsimReason){verb, psim_world_rank(mpi_window_group(window), from)};
    notice->signal = psim_signal_new(rank->site, mpi_world(rank), &window->reason);
    mpi_await_and_detach(rank, notice->signal);
}

static void take_notice(const Rank *rank, Notice *notice, bool waited)
{
    notice->has_arrived = false;
    if (waited)
        mpi_replay_wait(rank->run->replay, mpi_world(rank)->rank, notice->sent);
}

/* ---- Post, start, complete and wait ---- */

static int place_in_window(const Window *window, int world_rank)
{
    const Target *part = g_hash_table_lookup(window->shared->parts, GINT_TO_POINTER(world_rank));
    if (!part)
        mpi_fail(window->rank, MPI_ERR_GROUP,
                 "the group holds rank %d of MPI_COMM_WORLD, which is not in the window: make the "
                 "group from that of MPI_Win_get_group",
                 world_rank);
    return (int)(part - window->shared->targets);
}

static void open_epoch(Window *window, GroupEpoch *epoch, MPI_Group handle)
{
    Rank *rank = window->rank;
    const Group *group = mpi_group(rank, handle);
    Link **links = mpi_alloc(rank, (size_t)group->size, sizeof(Link *));
    int own = mpi_window_group(window)->rank;
    for (int i = 0; i < group->size; i++) {
        int other = place_in_window(window, group->members[i]);
        links[i] =
            epoch == &window->access ? mpi_link(window, own, other) : mpi_link(window, other, own);
    }
    *epoch = (GroupEpoch){links, group->size, mpi_this_call(rank)};
}

static void check_is_open(const Window *window, const GroupEpoch *epoch, const char *opener)
{
    if (!epoch->links)
        mpi_fail(window->rank, MPI_ERR_RMA_SYNC,
                 "%s has not been called since %s (%s): call it first", opener,
                 window->last_sync.call, window->last_sync.site);
}

static void close_epoch(Window *window, GroupEpoch *epoch)
{
    mpi_free(window->rank, (void *)g_steal_pointer(&epoch->links));
    window->last_sync = mpi_this_call(window->rank);
}

int MPI_Win_post(MPI_Group origins, int assertions, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    mpi_check_assertions(rank, assertions);
    check_no_post(window);
    open_epoch(window, &window->exposure, origins);
    for (int i = 0; i < window->exposure.count; i++) {
        Link *link = window->exposure.links[i];
        give_notice(window, &link->post, link->origin, !(assertions & MPI_MODE_NOCHECK));
    }
    return mpi_end_call(rank);
}

int MPI_Win_start(MPI_Group targets, int assertions, MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    mpi_check_assertions(rank, assertions);
    check_no_lock(window);
    mpi_check_no_start(window);
    open_epoch(window, &window->access, targets);
    window->is_fenced = false;
    for (int i = 0; i < window->access.count; i++) {
        Link *link = window->access.links[i];
        await_notice(window, &link->post, link->target, "hear of an MPI_Win_post from");
        take_notice(rank, &link->post, true);
        link->is_started = true;
    }
    return mpi_end_call(rank);
}

int MPI_Win_complete(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    check_is_open(window, &window->access, "MPI_Win_start");
    mpi_complete_all_accesses(window);
    for (int i = 0; i < window->access.count; i++) {
        Link *link = window->access.links[i];
        link->is_started = false;
        give_notice(window, &link->complete, link->target, true);
    }
    close_epoch(window, &window->access);
    return mpi_end_call(rank);
}

static void await_origins(Window *window)
{
    for (int i = 0; i < window->exposure.count; i++) {
        Link *link = window->exposure.links[i];
        await_notice(window, &link->complete, link->origin, "hear of an MPI_Win_complete from");
    }
}

static void end_exposure(Window *window, bool waited)
{
    for (int i = 0; i < window->exposure.count; i++)
        take_notice(window->rank, &window->exposure.links[i]->complete, waited);
    mpi_own_part(window)->exposures++;
    close_epoch(window, &window->exposure);
}

int MPI_Win_wait(MPI_Win win)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    check_is_open(window, &window->exposure, "MPI_Win_post");
    await_origins(window);
    end_exposure(window, true);
    return mpi_end_call(rank);
}

int MPI_Win_test(MPI_Win win, int *flag)
{
    BEGIN_COMMUNICATION(rank);
    Window *window = mpi_window(rank, win);
    REQUIRE(flag);
    check_is_open(window, &window->exposure, "MPI_Win_post");
    mpi_give_way(rank);
    *flag = true;
    for (int i = 0; i < window->exposure.count; i++)
        *flag &= window->exposure.links[i]->complete.has_arrived;
    if (*flag)
        end_exposure(window, false);
    else if (mpi_poll_failed(rank))
        await_origins(window);
    return mpi_end_call(rank);
}
