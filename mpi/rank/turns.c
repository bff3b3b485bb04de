#include "mpi/rank/turns.h"

#include "mpi/rank/journal.h"
#include "mpi/rank/streams.h"
#include "sim/units.h"

#include <errno.h>
#include <sys/resource.h>

enum {
    BLOCKS_BETWEEN_CHECKPOINTS = 1 << 22,
    READS_BEFORE_POLLING = 1000,
};

static uint64_t peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (uint64_t)usage.ru_maxrss;
#else
    return (uint64_t)usage.ru_maxrss * 1024;
#endif
}

void mpi_start_counting(ProgramRun *run)
{
    psim_blocks_left = 0;
    run->blocks_left = mpi_host.blocks_left = &psim_blocks_left;
    mpi_host.stack_size = run->job->options.stack_size;
    run->errno_place = &errno;
    run->memory_at_start = peak_memory();
}

COLD static void charge_computing(Rank *rank)
{
    ProgramRun *run = rank->run;
    uint64_t uncharged = mpi_work_count(run) - rank->work_charged;
    psim_phase(mpi_world(rank), "computing");
    if (run->options.compute == PSIM_COMPUTE_HOST)
        psim_compute_for(mpi_world(rank), (PsimTime)uncharged * PSIM_NS);
    else
        psim_compute(mpi_world(rank), uncharged, 0);
    if (run->streams->held_count > 0)
        mpi_streams_release(run->streams, psim_now(mpi_world(rank)));
}

/* ---- Turns ---- */

COLD static void save_getopt(LibcState *state)
{
    state->optarg = optarg;
    state->optind = optind;
    state->optopt = optopt;
    optind = 1; /* for ranks that have yet to parse */
}

COLD static void restore_getopt(const LibcState *state)
{
    optarg = state->optarg;
    optind = state->optind;
    optopt = state->optopt;
}

void mpi_pause(Rank *rank)
{
    if (rank->paused)
        return;
    rank->paused = true;
    rank->frame = (uintptr_t)__builtin_frame_address(0);
    rank->saved_errno = *rank->run->errno_place;
    if (G_UNLIKELY(rank->uses_getopt))
        save_getopt(&rank->libc);
    if (rank->run->options.compute != PSIM_COMPUTE_NONE)
        charge_computing(rank);
}

void mpi_switch_to(Rank *rank)
{
    mpi_running = rank;
    mpi_host.stack_bottom = (uintptr_t)rank->stack_top - mpi_host.stack_size;
    mpi_use_files(rank->files);
    *rank->run->errno_place = rank->saved_errno;
    if (G_UNLIKELY(rank->uses_getopt))
        restore_getopt(&rank->libc);
}

/* Ranks mostly wake in order, and the state of a thousand does not fit in the cache. */
static inline __attribute__((always_inline)) void prefetch_next(const Rank *rank)
{
    for (size_t offset = 0; offset <= offsetof(Rank, self); offset += 64)
        __builtin_prefetch((const char *)&rank[RANKS_PREFETCHED] + offset);
#pragma GCC unroll 8
    for (int line = -5; line <= 2; line++)
        __builtin_prefetch((const void *)(rank[1].frame + (uintptr_t)line * 64));
    /* Its copy of the program has pages of its own, and finding those takes longest. */
    __builtin_prefetch(rank[1].caller);
    __builtin_prefetch(rank[1].host);
}

void mpi_resume(Rank *rank)
{
    prefetch_next(rank);
    rank->paused = false;
    rank->work_charged = mpi_work_count(rank->run);
    mpi_switch_to(rank);
}

bool mpi_idle(PsimTime duration, const char *phase)
{
    Rank *rank = mpi_running;
    if (!mpi_may_yield(rank) || rank->paused)
        return false;
    mpi_pause(rank);
    psim_phase(mpi_world(rank), phase);
    psim_sleep(mpi_world(rank), duration);
    mpi_resume(rank);
    return true;
}

PsimTime mpi_read_clock(Rank *rank)
{
    if (psim_is_uneven(&rank->run->job->machine))
        mpi_idle(0, "computing"); /* only the engine knows how long that took */
    rank->polling.has_read_clock = true;
    PsimTime now = mpi_now(rank);
    PsimTime poll_time = rank->run->options.poll_time;
    if (now - rank->last_clock_read >= poll_time)
        rank->clock_reads = 0;
    if (rank->clock_reads < READS_BEFORE_POLLING)
        rank->clock_reads++;
    else if (mpi_idle(poll_time, "watching the clock"))
        now = mpi_now(rank);
    PsimTime shown = mpi_note_clock(rank, now);
    rank->last_clock_read = now;
    return shown;
}

/* ---- Limits ---- */

bool mpi_has_outgrown_memory(const ProgramRun *run, char message[MEMORY_MESSAGE_SIZE])
{
    /* The peak may be that of whoever started psim. */
    uint64_t limit = run->job->options.limits.memory;
    if (limit == 0 || peak_memory() <= MAX(limit, run->memory_at_start))
        return false;
    g_snprintf(message, MEMORY_MESSAGE_SIZE,
               "the ranks together use more memory than the limit of %s: raise --memory-limit, "
               "use fewer ranks, or look for a leak",
               psim_show_size(limit).text);
    return true;
}

void mpi_check_memory(const Rank *rank)
{
    char message[MEMORY_MESSAGE_SIZE];
    if (mpi_has_outgrown_memory(rank->run, message))
        psim_abandon(mpi_world(rank), g_error_new_literal(PSIM_ERROR, PSIM_ERROR_LIMIT, message));
}

/* Lets limits and Ctrl-C end a loop that makes no calls, what it has printed be seen, and
 * other ranks reach its windows. */
void psim_checkpoint(void)
{
    Rank *rank = mpi_running;
    psim_blocks_left += BLOCKS_BETWEEN_CHECKPOINTS;
    if (!mpi_is_main_thread(rank))
        return;
    ProgramRun *run = rank->run;
    run->blocks_granted += BLOCKS_BETWEEN_CHECKPOINTS;

    int program_errno = errno;
    mpi_check_memory(rank);
    psim_heed_limits(mpi_world(rank));
    mpi_streams_check(rank);
    errno = program_errno;

    PsimTime limit = run->job->options.limits.time;
    if (rank->has_printed || run->has_windows || (limit > 0 && mpi_now(rank) > limit))
        rank->has_printed = !mpi_idle(0, "computing");
}
