#include "cli/output/console.h"

#include "cli/output/output_file.h"
#include "mpi/program.h"
#include "sim/units.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    QUIET_MICROSECONDS = 1000000,
    REFRESH_MICROSECONDS = 200000,
    GRACE_SECONDS = 2,
    LONGEST_PROGRESS = 78, /* a line that wrapped could not be replaced */
};

static const char erase_line[] = "\r\033[K";

static volatile sig_atomic_t interrupted; /* by which signal */
static volatile sig_atomic_t progress_is_shown;
static volatile sig_atomic_t defers_termination;
static bool on_terminal, has_stand_in;
static int64_t next_progress;

/* Fit for a signal handler, and for when no memory is left. */
static _Noreturn void exit_at_once(const char *message, int status)
{
    output_abandon_all();
    if (progress_is_shown)
        (void)!write(STDERR_FILENO, erase_line, strlen(erase_line));
    psim_exit_at_once(status, message);
}

static void on_interrupt(int signal_number)
{
    bool is_deferred = defers_termination && (signal_number == SIGTERM || signal_number == SIGHUP);
    if (interrupted && is_deferred) /* timeout(1) sends its signal twice */
        return;
    if (interrupted)
        exit_at_once("interrupted", PSIM_ERROR_INTERRUPTED);
    if (signal_number != SIGINT && !is_deferred)
        exit_at_once("terminated", 128 + signal_number);
    interrupted = signal_number;
    alarm(GRACE_SECONDS);
}

static void on_glib_message(const char *domain, GLogLevelFlags level, const char *message,
                            void *data)
{
    if ((level & G_LOG_FLAG_FATAL) && strstr(message, "failed to allocate"))
        exit_at_once("out of memory: make the run smaller, or allow it more (see ulimit -v)",
                     PSIM_ERROR_LIMIT);
    g_log_default_handler(domain, level, message, data);
}

void console_init(void)
{
    static char buffer[BUFSIZ]; /* not on the heap, which a user's program may overrun */
    setvbuf(stdout, buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof buffer);
    on_terminal = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    next_progress = g_get_monotonic_time() + QUIET_MICROSECONDS;
    g_log_set_default_handler(on_glib_message, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* or nobody could tell how a worker ended */

    /* Signals that are ignored stay so: that is how nohup and background jobs work. */
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGALRM};
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART | SA_ONSTACK};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        struct sigaction earlier;
        if (sigaction(endings[i], NULL, &earlier) == 0 && earlier.sa_handler != SIG_IGN)
            sigaction(endings[i], &action, NULL);
    }
}

void console_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    console_progress_clear();
    fprintf(stderr, "psim: note: %s\n", text);
}

int console_status(const GError *error)
{
    return error->domain == PSIM_ERROR ? error->code : PSIM_ERROR_FAILED;
}

int console_fail(const GError *error)
{
    console_progress_clear();
    fflush(stdout);
    fprintf(stderr, "psim: %s\n", error->message);
    return console_status(error);
}

int console_finish(int status)
{
    if (has_stand_in) /* which has run a program's destructors */
        _exit(status);
    return status;
}

static bool progress_is_due(void)
{
    return on_terminal && g_get_monotonic_time() >= next_progress;
}

G_GNUC_PRINTF(1, 2) static void show_progress(const char *format, ...)
{
    next_progress = g_get_monotonic_time() + REFRESH_MICROSECONDS;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (g_utf8_strlen(text, -1) > LONGEST_PROGRESS)
        *g_utf8_offset_to_pointer(text, LONGEST_PROGRESS) = '\0';
    progress_is_shown = true;
    fprintf(stderr, "%s%s", erase_line, text);
}

void console_progress_clear(void)
{
    if (progress_is_shown)
        fputs(erase_line, stderr);
    progress_is_shown = false;
}

bool console_check_interrupt(GError **error)
{
    return !interrupted || psim_refuse(error, PSIM_ERROR_INTERRUPTED, "interrupted");
}

static void on_deadline(int signal_number)
{
    if (interrupted)
        on_interrupt(signal_number);
    exit_at_once("the run passed its limit of real time: raise --wall-limit, or look for an "
                 "endless loop or a wait for input",
                 PSIM_ERROR_LIMIT);
}

/* It borrows the alarm, which a sweep's processes have a use of their own for. */
void console_set_deadline(PsimTime wall_limit)
{
    static struct sigaction earlier_action;
    static struct itimerval earlier_timer;
    if (wall_limit == 0) {
        setitimer(ITIMER_REAL, &earlier_timer, NULL);
        sigaction(SIGALRM, &earlier_action, NULL);
        return;
    }
    int64_t span = wall_limit / PSIM_US + REFRESH_MICROSECONDS;
    struct timeval value = {.tv_sec = span / G_USEC_PER_SEC,
                            .tv_usec = (suseconds_t)(span % G_USEC_PER_SEC)};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = value}, &earlier_timer);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_deadline, .sa_flags = SA_ONSTACK},
              &earlier_action);
}

bool console_keep_going(void *data, const PsimProgress *progress, GError **error)
{
    const Watch *watch = data;
    if (watch->wall_limit > 0 &&
        g_get_monotonic_time() - watch->started > watch->wall_limit / PSIM_US)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "the run passed the limit of %s of real time: raise --wall-limit, or "
                           "look for an endless loop",
                           psim_show_time(watch->wall_limit).text);
    if (watch->name && progress_is_due())
        show_progress("%s: at %s, %s messages, ranks done: %d of %d", watch->name,
                      psim_show_time_briefly(progress->now).text,
                      psim_show_count(progress->messages).text, progress->finished, watch->ranks);
    return console_check_interrupt(error);
}

bool console_keep_worker_going(G_GNUC_UNUSED void *data,
                               G_GNUC_UNUSED const PsimBatchProgress *progress, GError **error)
{
    has_stand_in = true;
    defers_termination = true;
    progress_is_shown = interrupted && on_terminal; /* the worker's */
    if (interrupted == SIGTERM || interrupted == SIGHUP)
        return psim_refuse(error, 128 + interrupted, "terminated");
    return console_check_interrupt(error);
}

static void show_batch(const PsimBatchProgress *progress)
{
    double seconds = (double)(g_get_monotonic_time() - progress->started) / G_USEC_PER_SEC;
    double each = seconds / (double)MAX(progress->finished, 1);
    guint64 left = (guint64)(each * (double)(progress->tasks - progress->finished)) + 1;
    g_autofree char *estimate =
        g_strdup_printf(", about %" G_GUINT64_FORMAT " %s left", left < 120 ? left : left / 60,
                        left < 120 ? "s" : "min");
    show_progress("%" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " %s%s",
                  (guint64)progress->finished, (guint64)progress->tasks, progress->noun,
                  progress->finished > 0 ? estimate : "");
}

bool console_keep_ranking_going(G_GNUC_UNUSED void *data, const PsimBatchProgress *progress,
                                GError **error)
{
    bool goes_on = console_check_interrupt(error);
    if (!goes_on || progress->finished == progress->tasks)
        console_progress_clear();
    else if (progress_is_due())
        show_batch(progress);
    return goes_on;
}

bool console_keep_batch_going(void *output, const PsimBatchProgress *progress, GError **error)
{
    defers_termination = true;
    if (output_flush(output, error))
        return console_keep_ranking_going(NULL, progress, error);
    console_progress_clear();
    return false;
}

Terminal console_terminal(int descriptor)
{
    bool is_terminal = descriptor >= 0 && isatty(descriptor);
    struct winsize window = {0};
    guint64 width = PAGE_WIDTH;
    if (is_terminal && ioctl(descriptor, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
        width = window.ws_col;
    else if (g_getenv("COLUMNS"))
        g_ascii_string_to_unsigned(g_getenv("COLUMNS"), 10, 1, G_MAXINT, &width, NULL);
    const char *no_colour = g_getenv("NO_COLOR");
    return (Terminal){(int)width, is_terminal && !(no_colour && *no_colour) &&
                                      g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}
