/* A rank as a process: ending, its identity, and the C library's parsers. */
#include "mpi/calls/request.h"
#include "mpi/files/file.h"
#include "mpi/libc/libc.h"
#include "mpi/program.h"
#include "mpi/rank/streams.h"
#include "mpi/windows/window.h"

#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Above any real one, so that a signal sent to it can reach no other process. */
enum { FIRST_PROCESS_ID = 5000000 };

/* ---- Ending ---- */

/* A plain function ignores the argument. */
typedef struct ExitHandler {
    PsimDestructor *function;
    void *argument;
    struct ExitHandler *earlier;
} ExitHandler;

int __cxa_atexit(PsimDestructor *destroy, void *object, void *library);

/* Any thread may be the first to use a static of C++. */
static int add_handler(ExitHandler **handlers, PsimDestructor *function, void *argument)
{
    G_LOCK_DEFINE_STATIC(handlers);
    G_LOCK(handlers);
    *handlers = g_memdup2(&(ExitHandler){function, argument, *handlers}, sizeof **handlers);
    G_UNLOCK(handlers);
    return 0;
}

int psim_libc___cxa_atexit(PsimDestructor *destroy, void *object, void *library)
{
    return mpi_running ? add_handler(&mpi_libc()->exit_handlers, destroy, object)
                       : __cxa_atexit(destroy, object, library);
}

int psim_libc_atexit(void (*handler)(void))
{
    return psim_libc___cxa_atexit((PsimDestructor *)handler, NULL, NULL);
}

int psim_libc_at_quick_exit(void (*handler)(void))
{
    return mpi_running
               ? add_handler(&mpi_libc()->quick_exit_handlers, (PsimDestructor *)handler, NULL)
               : -1;
}

int mpi_at_end_of_rank(PsimDestructor *destroy, void *object)
{
    return mpi_is_main_thread(mpi_running) &&
           add_handler(&mpi_libc()->thread_exit_handlers, destroy, object) == 0;
}

static ExitHandler take_handler(ExitHandler **handlers)
{
    ExitHandler latest = **handlers;
    g_free(*handlers);
    *handlers = latest.earlier;
    return latest;
}

static void call_handlers(ExitHandler **handlers)
{
    while (*handlers) {
        ExitHandler handler = take_handler(handlers);
        handler.function(handler.argument);
    }
}

void mpi_drop_exit_handlers(Rank *rank)
{
    ExitHandler **lists[] = {&rank->libc.thread_exit_handlers, &rank->libc.exit_handlers,
                             &rank->libc.quick_exit_handlers};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        while (*lists[i])
            take_handler(lists[i]);
}

void psim_libc__exit(int status)
{
    Rank *rank = mpi_running;
    if (!rank) {
        fflush(stdout);
        mpi_give_up(PSIM_ERROR_FAILED,
                    "exit(%d) was called outside an MPI program's main, so there is no result: "
                    "return instead",
                    status);
    }
    if (rank->run->is_child)
        _exit(status);
    if (!mpi_may_yield(rank))
        mpi_give_up(PSIM_ERROR_FAILED,
                    "rank %d exited with status %d in a second thread or a parallel region, which "
                    "ends all ranks here: exit from the first thread",
                    mpi_world(rank)->rank, status);
    if (rank->in_operator) /* which may be running beside the rank, and so cannot end that */
        psim_fail_at(NULL, mpi_world(rank), "exited with status %d in an operator of a reduction",
                     status);
    mpi_check_memory(rank);
    mpi_pause(rank);
    mpi_streams_end_lines(rank);
    if (rank->lifecycle != FINALIZED)
        mpi_warn_of_requests(rank);
    mpi_warn_of_files(rank);
    mpi_warn_of_windows(rank);
    rank->ended = true;
    rank->exit_status = status & 0xff;
    psim_exit(mpi_world(rank));
}

void psim_libc__Exit(int status)
{
    psim_libc__exit(status);
}

void psim_libc_exit(int status)
{
    Rank *rank = mpi_running;
    call_handlers(&mpi_libc()->thread_exit_handlers);
    call_handlers(&mpi_libc()->exit_handlers);
    if (rank && !rank->is_unloading) {
        rank->is_unloading = true; /* a destructor may call exit */
        mpi_run_destructors(rank->run->image->destructors, rank->base);
    }
    if (mpi_in_forked_child())
        fflush(NULL);
    psim_libc__exit(status);
}

void psim_libc_quick_exit(int status)
{
    call_handlers(&mpi_libc()->quick_exit_handlers);
    psim_libc__exit(status);
}

void psim_libc_verr(int status, const char *format, va_list arguments)
{
    vwarn(format, arguments);
    psim_libc_exit(status);
}

void psim_libc_verrx(int status, const char *format, va_list arguments)
{
    vwarnx(format, arguments);
    psim_libc_exit(status);
}

/* ---- Identity: programs seed with these, so they are the same on every run ---- */

pid_t psim_libc_getpid(void)
{
    return FIRST_PROCESS_ID + (mpi_running ? mpi_world(mpi_running)->rank : 0);
}

int psim_libc_kill(pid_t pid, int number)
{
    return pid == psim_libc_getpid() ? psim_libc_raise(number) : kill(pid, number);
}

int psim_libc_raise(int number)
{
    if (number == SIGKILL) /* no handler will */
        psim_program_flush();
    return raise(number);
}

int psim_libc_gethostname(char *name, size_t room)
{
    char own[MPI_MAX_PROCESSOR_NAME];
    MPI_Get_processor_name(own, &(int){0});
    g_strlcpy(name, own, room);
    return 0;
}

/* ---- Parsers ---- */

char *psim_libc_strtok(char *text, const char *separators)
{
    return strtok_r(text, separators, &mpi_libc()->token);
}

/* Makes the library forget the rank that parsed before. */
static void begin_getopt(void)
{
    if (!mpi_running)
        return;
    mpi_publish_copied_options();
    if (mpi_running->uses_getopt)
        return;
    mpi_running->uses_getopt = true;
#if HAVE_DECL_OPTRESET
    optreset = 1;
#else
    if (optind == 1)
        optind = 0;
#endif
}

static int end_getopt(int option)
{
    mpi_update_copied_variables();
    return option;
}

int psim_libc_getopt(int argc, char *const *argv, const char *letters)
{
    begin_getopt();
    return end_getopt(getopt(argc, argv, letters));
}

/* glibc's name for getopt under strict POSIX, where it stops at the first operand. */
int psim_libc___posix_getopt(int argc, char *const *argv, const char *letters)
{
    g_autofree char *in_order = g_strconcat("+", letters, NULL);
    return psim_libc_getopt(argc, argv, in_order);
}

int psim_libc_getopt_long(int argc, char *const *argv, const char *letters,
                          const struct option *words, int *index)
{
    begin_getopt();
    return end_getopt(getopt_long(argc, argv, letters, words, index));
}

int psim_libc_getopt_long_only(int argc, char *const *argv, const char *letters,
                               const struct option *words, int *index)
{
    begin_getopt();
    return end_getopt(getopt_long_only(argc, argv, letters, words, index));
}
