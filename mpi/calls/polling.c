/* Telling ranks that poll for ever from ranks that poll for a while.
 *
 * Every so many failed polls, the network is looked at. While it stays silent, a rank is stuck if
 * it comes back to a poll with the same stack and globals, has not read a clock, and runs no other
 * thread. If all ranks are stuck or blocked, that is a deadlock. Ranks whose state keeps changing
 * may be counting up to a limit of their own, so they get a warning and go on. */
#include "mpi/calls/request.h"
#include "mpi/journal.h"
#include "mpi/rank/streams.h"
#include "sim/units.h"

#include <string.h>

enum {
    POLLS_BETWEEN_LOOKS = 1 << 21,
    LEAST_POLLS_OF_A_RANK = 1 << 10,
    LOOKS_BEFORE_WARNING = 8,
    WORDS_WIPED = 256,
    COMPARISONS = 64, /* and two for each rank, since a loop may poll for each in turn */
};

__attribute__((no_sanitize("address"))) static uint64_t hash(const char *start, size_t size)
{
    typedef uint64_t __attribute__((may_alias, aligned(1))) Word;
    uint64_t sum = 0;
    size_t at = 0;
    for (; at + sizeof(Word) <= size; at += sizeof(Word))
        sum = (sum ^ sum >> 32 ^ *(const Word *)(start + at)) * UINT64_C(0x9e3779b97f4a7c15);
    for (; at < size; at++)
        sum = (sum ^ sum >> 32 ^ (uint8_t)start[at]) * UINT64_C(0x9e3779b97f4a7c15);
    return sum;
}

COLD static uint64_t hash_callers(const Rank *rank)
{
    const char *frame = __builtin_frame_address(0);
    return hash(frame, (size_t)(rank->stack_top - frame));
}

COLD static uint64_t hash_stack(const Rank *rank)
{
    __builtin_unwind_init(); /* puts the registers on it */
    uint64_t sum = hash_callers(rank);
    __asm__ volatile(""); /* or the call would be a jump, after they were taken off again */
    return sum;
}

COLD __attribute__((no_sanitize("address"))) static void wipe_stack(void)
{
    volatile uint64_t below[WORDS_WIPED];
    for (size_t i = 0; i < G_N_ELEMENTS(below); i++)
        below[i] = 0;
}

void mpi_forget_idling(const Rank *rank)
{
    if (rank && rank->run->quiet_looks > 0)
        wipe_stack();
}

static uint64_t hash_globals(const Rank *rank)
{
    Extent globals = rank->run->image->globals;
    return hash(rank->base + globals.start, globals.size) +
           hash((const char *)&rank->libc, sizeof rank->libc);
}

/* Its first poll after a look may hold leftovers from before it, so the second is the model. */
static void compare_state(Rank *rank)
{
    Polling *polling = &rank->polling;
    uint64_t stack = hash_stack(rank);
    if (polling->comparisons++ < 2) {
        polling->first_stack = stack;
        polling->first_globals = hash_globals(rank);
    } else {
        polling->repeats =
            stack == polling->first_stack && hash_globals(rank) == polling->first_globals;
    }
}

static bool all_poll_in_vain(const Rank *rank, bool must_repeat)
{
    const ProgramRun *run = rank->run;
    for (int i = 0; i < run->rank_count; i++) {
        const Polling *polling = &run->ranks[i].polling;
        bool polls = polling->look == run->looks && !polling->has_read_clock &&
                     run->ranks[i].threads == 0 && (polling->repeats || !must_repeat);
        if (!polls && !psim_is_stalled(mpi_world(rank), i))
            return false;
    }
    return true;
}

static void warn(const Rank *rank)
{
    mpi_name_sites(rank->run->image);
    g_autofree char *line = g_strdup_printf(
        "psim: warning: %s: at %s, all ranks have long been polling or waiting, and no message is "
        "on its way: no rank can go on, unless one gives up polling\n",
        rank->site, psim_show_time(mpi_now(rank)).text);
    mpi_streams_tell(rank, line);
}

COLD static void look(Rank *rank)
{
    ProgramRun *run = rank->run;
    uint64_t earlier = run->traffic;
    bool is_quiet = psim_network_is_idle(mpi_world(rank), &run->traffic) && run->traffic == earlier;
    run->quiet_looks = is_quiet && all_poll_in_vain(rank, false) ? run->quiet_looks + 1 : 0;
    if (run->quiet_looks > 0 && all_poll_in_vain(rank, true))
        run->polls_are_hopeless = true;
    else if (run->quiet_looks == LOOKS_BEFORE_WARNING)
        warn(rank);
    run->failed_polls = 0;
    run->looks++;
}

bool mpi_poll_failed(Rank *rank)
{
    ProgramRun *run = rank->run;
    Polling *polling = &rank->polling;
    const PsimJournal *journal = run->options.journal;
    uint64_t least = journal && journal->expects_deadlock ? 0 : POLLS_BETWEEN_LOOKS;
    if (++run->failed_polls >=
        MAX(least, (uint64_t)LEAST_POLLS_OF_A_RANK * (unsigned)run->rank_count))
        look(rank);
    if (polling->look != run->looks)
        *polling = (Polling){.look = run->looks};
    if (run->quiet_looks > 0 && psim_is_power_of_two(run->quiet_looks) && !polling->repeats &&
        polling->comparisons < COMPARISONS + 2 * run->rank_count &&
        run->image->globals.size != SIZE_MAX)
        compare_state(rank);
    if (run->polls_are_hopeless)
        return true;
    psim_sleep(mpi_world(rank), run->options.poll_time);
    mpi_forget_idling(rank);
    return false;
}
