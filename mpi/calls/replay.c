#include "mpi/calls/replay.h"

/* A replay that falls this far behind is ended, to bound its memory. */
enum { LONGEST_BACKLOG = 1 << 20, NOT_YET_KNOWN = -1 };

typedef enum {
    FOR_PARTNER, /* to reach the position `awaited` */
    ARRIVAL,     /* at the collective whose operation is `awaited.waits`; it passes at once */
    FOR_ALL,     /* to arrive at that collective */
    DEPARTURE,   /* from it, without waiting */
} WaitKind;

Replay *mpi_replay_new(int rank_count)
{
    Replay *replay = g_new(Replay, 1);
    *replay = (Replay){
        .ranks = g_new0(ReplayedRank, (gsize)rank_count), .used = 1, .rank_count = rank_count};
    return replay;
}

void mpi_replay_free(Replay *replay)
{
    g_free(replay->ranks);
    g_free(replay->operations);
    g_free(replay);
}

/* ---- Operations ---- */

static OperationId new_operation(Replay *replay, WaitKind kind, Position awaited, uint8_t holders)
{
    OperationId id = replay->free;
    if (id) {
        replay->free = replay->operations[id].next;
    } else if ((id = replay->used++) >= replay->capacity) {
        replay->capacity = MAX(64, 2 * replay->capacity);
        replay->operations = g_renew(Operation, replay->operations, replay->capacity);
    }
    replay->operations[id] = (Operation){.kind = kind, .holders = holders, .awaited = awaited};
    return id;
}

static void release(Replay *replay, OperationId id)
{
    if (--replay->operations[id].holders == 0) {
        replay->operations[id].next = replay->free;
        replay->free = id;
    }
}

/* ---- Passing waits ---- */

static bool is_reached(const Replay *replay, Position position)
{
    return position.rank != NOT_YET_KNOWN &&
           (int32_t)(replay->ranks[position.rank].passed - position.waits) >= 0;
}

static void leave_collective(Replay *replay, OperationId collective)
{
    if (--replay->operations[collective].to_leave == 0)
        release(replay, collective);
}

static bool try_to_pass(Replay *replay, const Operation *wait)
{
    if (wait->kind == FOR_PARTNER)
        return is_reached(replay, wait->awaited);
    Operation *collective = &replay->operations[wait->awaited.waits];
    if (wait->kind == ARRIVAL)
        collective->to_arrive--;
    else if (collective->to_arrive == 0 || wait->kind == DEPARTURE)
        leave_collective(replay, wait->awaited.waits);
    else
        return false;
    return true;
}

/* Ranks are not woken: each catches up when it next waits. */
static void catch_up(Replay *replay, ReplayedRank *rank)
{
    while (rank->first && try_to_pass(replay, &replay->operations[rank->first])) {
        OperationId passed = rank->first;
        rank->first = replay->operations[passed].next;
        rank->passed++;
        replay->backlog--;
        release(replay, passed);
    }
}

COLD static void catch_all_up(Replay *replay)
{
    for (uint32_t before = UINT32_MAX; replay->backlog < before;) {
        before = replay->backlog;
        for (int rank = 0; rank < replay->rank_count; rank++)
            catch_up(replay, &replay->ranks[rank]);
        for (int rank = replay->rank_count - 1; rank >= 0; rank--)
            catch_up(replay, &replay->ranks[rank]);
    }
}

/* Ranks that are stuck wait for each other, unless one waits for a receive that may yet come. */
COLD static void give_verdict(Replay *replay, bool receives_may_come)
{
    replay->is_over = true;
    replay->verdict = replay->backlog > 0 ? PSIM_BUFFERING_UNKNOWN : PSIM_BUFFERING_NOT_NEEDED;
    for (int rank = replay->rank_count - 1; rank >= 0; rank--) {
        OperationId first = replay->ranks[rank].first;
        if (!first || !replay->operations[first].is_eager)
            continue;
        replay->stuck_send = replay->operations[first];
        if (receives_may_come && replay->stuck_send.awaited.rank == NOT_YET_KNOWN) {
            replay->verdict = PSIM_BUFFERING_UNKNOWN;
            return;
        }
        replay->verdict = PSIM_BUFFERING_NEEDED;
    }
}

/* Takes over one hold on the operation. */
static void add_wait(Replay *replay, int rank_number, OperationId wait)
{
    if (replay->is_over) {
        release(replay, wait);
        return;
    }
    ReplayedRank *rank = &replay->ranks[rank_number];
    *(rank->first ? &replay->operations[rank->last].next : &rank->first) = wait;
    rank->last = wait;
    rank->waits++;
    replay->backlog++;
    catch_up(replay, rank);
    if (G_UNLIKELY(replay->backlog > LONGEST_BACKLOG)) {
        catch_all_up(replay);
        if (replay->backlog > LONGEST_BACKLOG / 2)
            give_verdict(replay, true);
    }
}

/* ---- What the real run does ---- */

OperationId mpi_replay_post_send(Replay *replay, int rank)
{
    OperationId send = new_operation(replay, FOR_PARTNER, (Position){NOT_YET_KNOWN, 0}, 2);
    replay->operations[send].sent = mpi_replay_position(replay, rank);
    return send;
}

void mpi_replay_end_send(Replay *replay, OperationId send, bool waited)
{
    if (waited)
        add_wait(replay, replay->operations[send].sent.rank, send);
    else
        release(replay, send);
}

void mpi_replay_wait(Replay *replay, int rank, Position awaited)
{
    if (!is_reached(replay, awaited))
        add_wait(replay, rank, new_operation(replay, FOR_PARTNER, awaited, 1));
}

void mpi_replay_end_receive(Replay *replay, OperationId send, Position posted, bool waited)
{
    Position sent = replay->operations[send].sent;
    replay->operations[send].awaited = posted;
    release(replay, send);
    if (waited)
        mpi_replay_wait(replay, posted.rank, sent);
}

OperationId mpi_replay_new_collective(Replay *replay, int members)
{
    OperationId collective = new_operation(replay, FOR_ALL, (Position){0}, 1);
    replay->operations[collective].to_arrive = replay->operations[collective].to_leave = members;
    return collective;
}

void mpi_replay_join_collective(Replay *replay, OperationId collective, int rank)
{
    add_wait(replay, rank, new_operation(replay, ARRIVAL, (Position){0, collective}, 1));
}

void mpi_replay_leave_collective(Replay *replay, OperationId collective, int rank, bool waited)
{
    if (replay->is_over)
        leave_collective(replay, collective);
    else
        add_wait(replay, rank,
                 new_operation(replay, waited ? FOR_ALL : DEPARTURE, (Position){0, collective}, 1));
}

void mpi_replay_conclude(Replay *replay, bool lost_messages, PsimProgramOutcome *outcome)
{
    if (!replay->is_over) {
        catch_all_up(replay);
        give_verdict(replay, !lost_messages);
    }
    outcome->buffering = replay->verdict;
    if (outcome->buffering == PSIM_BUFFERING_NEEDED)
        outcome->buffered_send = g_strdup_printf(
            "rank %d's send at %s", replay->stuck_send.sent.rank, replay->stuck_send.site);
}
