/* One-sided communication. An origin reaches into a target's memory with active messages, so the
 * target's process takes no part. What the ranks of a window share belongs to its communicator. */
#ifndef PSIM_MPI_WINDOWS_WINDOW_H
#define PSIM_MPI_WINDOWS_WINDOW_H

#include "mpi/calls/communicator.h"

/* Bytes of a rank's memory, by the addresses that it knows them by. */
typedef struct {
    uintptr_t start, end;
} Range;

/* Ranges that overlap are equal, which finds any of them in a tree of disjoint ones. */
int mpi_compare_ranges(const void *first, const void *second, void *unused);

/* A call, for an error that names it beside a later one. */
typedef struct {
    const char *call, *site;
} Mention;

static inline Mention mpi_this_call(const Rank *rank)
{
    return (Mention){rank->call, rank->site};
}

/* Those that hold the lock of a target, or of all targets, and those that wait for it in order. */
typedef struct {
    GQueue holders, waiting; /* of Lock */
    PsimReason reason;
    Position released, released_exclusively; /* the latest, for the replay */
} LockQueue;

/* One rank's part of a window. */
typedef struct {
    Rank *owner;
    const char *site; /* where it made the window */
    char *base;
    MPI_Aint size;
    int unit;
    GTree *attached; /* of Range, in a dynamic window */
    LockQueue lock;
    uint64_t exposures; /* that MPI_Win_wait has ended */
    GTree *footprints;  /* see conflicts.c */
    int footprints_kept;
} Target;

typedef struct {
    int size;
    uint64_t fences;   /* that any rank has left */
    GHashTable *links; /* those that have been used */
    GHashTable *parts; /* the targets, by their ranks in MPI_COMM_WORLD */
    LockQueue lock_of_all;
    GQueue exclusive_locks; /* that are held */
    int waiting_locks;
    Target targets[];
} Targets;

typedef struct Lock {
    PsimActive message; /* the request, then the grant, and last the release */
    struct Window *window;
    Target *target; /* NULL for MPI_Win_lock_all */
    int kind;       /* 0 unless it is held or waited for */
    bool is_unchecked;
    Mention taken;
    PsimRequest *signal; /* of what the origin waits for */
    GList in_queue, among_exclusive, among_own;
} Lock;

/* The empty message of MPI_Win_post or MPI_Win_complete. The next comes only once it is taken. */
typedef struct {
    PsimActive message;
    Rank *sender;
    Position sent;
    bool has_arrived;
    PsimRequest *signal; /* while its receiver waits */
} Notice;

/* What is between one origin and one target. */
typedef struct Link {
    gint64 key;
    int origin, target;
    struct Access *first, *last; /* not yet complete, the oldest first */
    struct Access *first_unsettled;
    GList among_busy;
    uint64_t flushes, local_flushes;
    bool is_started;
    Lock lock;
    Notice post, complete;
} Link;

/* An epoch of MPI_Win_start or MPI_Win_post. */
typedef struct {
    Link **links; /* NULL unless it is open */
    int count;
    Mention opened;
} GroupEpoch;

/* A window as one rank sees it. */
typedef struct Window {
    Object object;
    Rank *rank;
    Communicator *communicator; /* a duplicate, for its own use */
    Targets *shared;
    OnError on_error;
    int flavor;
    void *memory; /* that it is to free */

    GQueue busy_links; /* those with accesses that are not complete */
    Mention last_sync;
    uint64_t fences;
    bool is_fenced; /* a fence has opened an epoch, and no other kind has begun since */
    GroupEpoch access, exposure;
    Lock lock_of_all;
    GQueue locks;      /* that it holds on single targets */
    PsimReason reason; /* while it waits for a notice */
} Window;

/* Errors from here on go to the window's handler. */
Window *mpi_window(Rank *rank, MPI_Win win);

static inline const PsimGroup *mpi_window_group(const Window *window)
{
    return &window->communicator->group;
}

static inline Target *mpi_own_part(const Window *window)
{
    return &window->shared->targets[mpi_window_group(window)->rank];
}

Link *mpi_link(const Window *window, int origin, int target);

/* The rank's own to a target that the program has named. */
Link *mpi_link_to(const Window *window, int target);

/* An empty message of the present call, to a rank of the window. */
PsimActive mpi_window_message(const Window *window, int to, void (*arrive)(PsimActive *));

/* Sends a message that has arrived back to its origin. */
void mpi_reply(const Rank *origin, PsimActive *message, size_t bytes, void (*arrive)(PsimActive *));

/* Waits for a request, of which there may be other holders, and gives it up. */
void mpi_await_and_detach(const Rank *rank, PsimRequest *request);

/* For a rank that is ending. */
void mpi_warn_of_windows(Rank *rank);

/* ---- access.c ---- */

/* The first waits until the origin's buffers are free and hold what was fetched. The second also
 * waits until the target has the data. */
void mpi_complete_locally(Link *link);
void mpi_complete_accesses(Window *window, Link *link);
void mpi_complete_all_accesses(Window *window);

/* The oldest of a link's accesses that are not complete. */
Mention mpi_first_access(const Link *link);

/* ---- epochs.c ---- */

/* It lasts for as long as the counter keeps this value. */
typedef struct {
    const uint64_t *counter;
    uint64_t value;
} Span;

/* Fails the call unless an epoch is open for the link. Returns for how long others must keep away
 * from what an access touches. */
Span mpi_span_of_access(Window *window, Link *link, bool fetches);

/* Each fails the call if such an epoch is open, or if accesses wait for a fence. */
void mpi_check_no_start(const Window *window);
void mpi_check_no_epoch(const Window *window);
void mpi_check_assertions(Rank *rank, int assertions);

/* ---- locks.c ---- */

static inline bool mpi_is_locked(const Window *window, const Link *link)
{
    return link->lock.kind || window->lock_of_all.kind;
}

/* One that the rank holds, or NULL. */
const Lock *mpi_any_lock(const Window *window);

/* ---- conflicts.c ---- */

/* What an access has done to a range. */
typedef struct {
    Range range;
    Span span;
    Mention access;
    int origin;
    bool writes, is_atomic;
} Footprint;

/* Warns if it conflicts with an earlier one. */
void mpi_leave_footprint(Target *target, Footprint footprint);

#endif
