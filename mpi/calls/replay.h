/* Finds out whether a run relied on buffering.
 *
 * While the program runs, its operations are replayed without time or data, and with no buffers:
 * every standard send waits for its receive and every collective for all its ranks, as MPI allows.
 * A rank passes its waits in order, each once the partner has posted its half. If the replay gets
 * stuck where the run went on, the run relied on buffering.
 *
 * A message carries the OperationId of its send, which also tells the receiver its datatype. */
#ifndef PSIM_MPI_CALLS_REPLAY_H
#define PSIM_MPI_CALLS_REPLAY_H

#include "mpi/rank/rank.h"

typedef uint32_t OperationId; /* 0 is none */

/* A point in a rank's sequence of calls: the number of waits before it, modulo 2³². */
typedef struct {
    int rank;
    uint32_t waits;
} Position;

/* A send, a collective, or a rank's wait for one. */
typedef struct {
    OperationId next; /* among a rank's waits, or the free operations */
    uint8_t kind, holders;
    bool is_eager;
    bool holds_room; /* in the buffer that its sender has attached */
    Position awaited;
    union {
        Position sent;
        struct {
            int to_arrive, to_leave; /* ranks, at a collective */
        };
    };
    uint32_t signature;
    const char *site, *type_name;
} Operation;

typedef struct {
    uint32_t waits, passed;
    OperationId first, last; /* the waits that it has yet to pass */
} ReplayedRank;

typedef struct Replay {
    ReplayedRank *ranks;
    Operation *operations;
    OperationId free, used, capacity;
    uint32_t backlog; /* the waits of all ranks that are not passed yet */
    int rank_count;
    PsimBuffering verdict;
    bool is_over;
    Operation stuck_send;
} Replay;

Replay *mpi_replay_new(int rank_count);
void mpi_replay_free(Replay *replay);

static inline Position mpi_replay_position(const Replay *replay, int rank)
{
    return (Position){rank, replay->ranks[rank].waits};
}

/* The caller fills in what describes the message. An operation may move when another is made. */
OperationId mpi_replay_post_send(Replay *replay, int rank);

/* Each is called once for a message. A rank that only tested, or did not care, has not waited. */
void mpi_replay_end_send(Replay *replay, OperationId send, bool waited);
void mpi_replay_end_receive(Replay *replay, OperationId send, Position posted, bool waited);

/* The first rank at a collective makes its operation, and then every rank joins and leaves it. */
OperationId mpi_replay_new_collective(Replay *replay, int members);
void mpi_replay_join_collective(Replay *replay, OperationId collective, int rank);
void mpi_replay_leave_collective(Replay *replay, OperationId collective, int rank, bool waited);

/* For a rank that has waited for another in some other way, as for a lock. */
void mpi_replay_wait(Replay *replay, int rank, Position awaited);

/* A message that nobody received would have held up its sender for ever. */
void mpi_replay_conclude(Replay *replay, bool lost_messages, PsimProgramOutcome *outcome);

#endif
