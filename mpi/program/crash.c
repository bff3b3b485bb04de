/* Finding the line at which a program crashed or got stuck. */
#include "mpi/program.h"
#include "mpi/program/ending.h"
#include "mpi/rank/turns.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>

#ifdef HAVE_BACKTRACE
#include <execinfo.h>
#endif

enum { MOST_FRAMES = 64, TICK_MICROSECONDS = 10000, STUCK_TICKS = 20, EMPTY_LOOP_BYTES = 4 };

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
static struct sigaction engine_actions[NSIG];

/* Global, because a signal handler takes no argument of ours. */
static struct {
    volatile sig_atomic_t count;
    const Rank *rank;
    int rank_number;
    char *frames[MOST_FRAMES];
    int depth;
    bool lacked_memory;
} crash;

/* A second fault, or one outside the ranks, means that psim's own memory has been written over. */
static _Noreturn void give_up(void)
{
    const Rank *rank = mpi_running;
    mpi_give_up(PSIM_ERROR_FAILED,
                "%s%srank %d crashed, or memory was overwritten: look for an index out of range, a "
                "count larger than its buffer or a second free",
                rank && rank->site ? rank->site : "",
                rank && rank->site ? ": after this line, " : "", crash.rank_number);
}

/* Callers' frames hold return addresses, which may belong to the next line. Returns the address
 * at which the signal came, or 0. */
static uintptr_t note_frames(G_GNUC_UNUSED const void *signal_frame)
{
    uintptr_t interrupted = 0;
#ifdef HAVE_BACKTRACE
    crash.depth = backtrace((void **)crash.frames, MOST_FRAMES);
    for (int i = crash.depth - 1; i > 0; i--) {
        if (crash.frames[i - 1] == signal_frame)
            interrupted = (uintptr_t)crash.frames[i];
        else
            crash.frames[i]--;
    }
#endif
    return interrupted;
}

static void note_rank(const Rank *rank)
{
    crash.rank = rank;
    crash.rank_number = mpi_world(rank)->rank;
    psim_set_error_time(mpi_world(rank), mpi_now(rank));
}

/* Inside a call that has waited, the program's code that ran last may be another rank's. */
static Rank *rank_at_fault(void)
{
    Rank *last = mpi_running;
    int running = psim_running_rank(mpi_world(last));
    bool has_begun = running != PSIM_NOBODY && last->run->ranks[running].run;
    return has_begun ? &last->run->ranks[running] : last;
}

static bool runs_own_code(const Rank *rank)
{
    return !rank->paused || rank->in_operator;
}

static void on_crash(int number, siginfo_t *details, void *context)
{
    if (crash.count > 2) { /* even giving up crashes, so the signal must end the process */
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        return;
    }
    if (crash.count++ > 0 || !mpi_running)
        give_up();
    crash.lacked_memory = errno == ENOMEM;
    const Rank *rank = mpi_running = rank_at_fault();
    note_rank(rank);
    if (!mpi_is_main_thread(rank))
        give_up();
    note_frames(__builtin_return_address(0));
    if (number != SIGABRT && number != SIGTRAP)
        engine_actions[number].sa_sigaction(number, details, context);
    else if (runs_own_code(rank))
        psim_fail_at(
            NULL, mpi_world(rank), "%s",
            "aborted: look for a failed assertion, a second free or an index out of range");
    give_up();
}

static bool is_in_program(const Rank *rank, const void *address)
{
    Dl_info place;
    return dladdr(address, &place) && place.dli_fbase == rank->base;
}

/* gcc counts no block in `while (1);`, so no time limit would end it. It shows as a rank that
 * stays on one jump of its own code for tick after tick. */
static void check_for_empty_loop(const Rank *rank, const void *signal_frame)
{
    static int64_t blocks_left;
    static uintptr_t address;
    static int ticks;
    if (!mpi_is_main_thread(rank) || rank->paused || blocks_left != psim_blocks_left) {
        blocks_left = psim_blocks_left;
        ticks = 0;
        return;
    }
    uintptr_t earlier = address;
    address = note_frames(signal_frame);
    ticks = address - earlier + EMPTY_LOOP_BYTES <= 2 * (uintptr_t)EMPTY_LOOP_BYTES ? ticks + 1 : 0;
    if (ticks < STUCK_TICKS || !is_in_program(rank, (void *)address))
        return;
    note_rank(rank);
    psim_abandon(mpi_world(rank),
                 g_error_new(PSIM_ERROR, PSIM_ERROR_LIMIT,
                             "rank %d is in an endless loop, and so would pass any --time-limit",
                             crash.rank_number));
}

/* A few blocks can fill any amount of memory, so checkpoints alone would come too late. */
static void on_tick(G_GNUC_UNUSED int number)
{
    const Rank *rank = mpi_running;
    char message[MEMORY_MESSAGE_SIZE];
    if (!rank)
        return;
    if (mpi_has_outgrown_memory(rank->run, message))
        psim_exit_at_once(PSIM_ERROR_LIMIT, message);
    if (rank->run->job->options.limits.time > 0)
        check_for_empty_loop(rank, __builtin_return_address(0));
}

void mpi_watch_for_runaways(bool watch)
{
    struct sigaction action = {.sa_handler = on_tick,
                               .sa_flags = SA_RESTART | SA_NODEFER | SA_ONSTACK};
    sigaction(SIGPROF, &action, NULL);
    struct timeval tick = {.tv_usec = watch ? TICK_MICROSECONDS : 0};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

void mpi_catch_crashes(void)
{
    static bool installed;
    if (installed)
        return;
    installed = true;
    atexit(psim_program_flush); /* for a library that calls the real exit */
    note_frames(NULL);          /* the first use loads a library, which a crash might not survive */
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &engine_actions[fatal_signals[i]]);
}

/* The innermost frame in the program's own source, or NULL. */
static const Site *site_of_crash(void)
{
    Image *image = crash.rank->run->image;
    const Site *sites[MOST_FRAMES];
    int count = 0;
    for (int i = 0; i < crash.depth; i++)
        if (is_in_program(crash.rank, crash.frames[i]))
            sites[count++] = mpi_site(image, (size_t)(crash.frames[i] - crash.rank->base));
    mpi_name_sites(image);
    for (int i = 0; i < count; i++)
        if (sites[i]->has_line)
            return sites[i];
    return NULL;
}

void mpi_end_with_exception(const char *type, const char *what)
{
    const Rank *rank = mpi_running;
    g_autofree char *text = what ? g_utf8_make_valid(what, -1) : NULL;
    char message[1024] = "std::terminate was called: look for a std::thread that was never joined, "
                         "or a throw; outside a catch block";
    if (type)
        g_snprintf(message, sizeof message, "uncaught exception of type %s%s%.900s", type,
                   text ? ": " : "", text ? text : "");
    if (!rank)
        mpi_give_up(PSIM_ERROR_FAILED, "%s", message);
    note_frames(NULL);
    crash.rank = rank;
    if (!mpi_may_yield(rank)) {
        const Site *site = site_of_crash();
        mpi_give_up(PSIM_ERROR_FAILED, "%s%sa thread of rank %d: %s", site ? site->text : "",
                    site ? ": " : "", mpi_world(rank)->rank, message);
    }
    note_rank(rank);
    psim_fail_at(NULL, mpi_world(rank), "%s", message);
}

bool mpi_explain_crash(GError **error)
{
    if (!crash.rank)
        return false;
    const Site *site = runs_own_code(crash.rank) ? site_of_crash() : NULL;
    if (site)
        g_prefix_error(error, "%s: ", site->text);
    else if (crash.rank->paused && crash.rank->site)
        g_prefix_error(error, "%s: in %s: ", crash.rank->site, crash.rank->call);
    else if (crash.rank->site)
        g_prefix_error(error, "after %s: ", crash.rank->site);
    if (crash.lacked_memory) {
        g_autofree char *message = (*error)->message;
        (*error)->message = g_strconcat(
            message, "\n  the system had refused it memory: check what malloc returns", NULL);
    }
    crash.rank = NULL;
    return true;
}
