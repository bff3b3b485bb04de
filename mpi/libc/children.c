/* The threads and processes that a rank starts. They run in real time, outside the simulation. */
#include "mpi/rank/streams.h"
#include "mpi/rank/turns.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NAP_MICROSECONDS = 200 };

extern char **environ; /* NOLINT(readability-redundant-declaration): macOS lacks it */

/* ---- Threads ---- */

typedef struct {
    Rank *rank;
    void *(*function)(void *);
    void *argument;
} Thread;

static void end_thread(void *thread)
{
    if (mpi_running) /* or the rank is gone */
        ((Thread *)thread)->rank->threads--;
    g_free(thread);
}

static void *run_thread(void *data)
{
    const Thread *thread = data;
    void *volatile result = NULL;
    pthread_cleanup_push(end_thread, data);
    result = thread->function(thread->argument);
    pthread_cleanup_pop(true);
    return result;
}

int psim_libc_pthread_create(pthread_t *made, const pthread_attr_t *attributes,
                             void *(*function)(void *), void *argument)
{
    if (!mpi_running)
        return pthread_create(made, attributes, function, argument);
    Thread *thread = g_new(Thread, 1);
    *thread = (Thread){mpi_running, function, argument};
    thread->rank->threads++;
    int failure = pthread_create(made, attributes, run_thread, thread);
    if (failure != 0)
        end_thread(thread);
    return failure;
}

/* A process whose first thread has left ends with its last, and with status 0. */
void psim_libc_pthread_exit(void *result)
{
    if (!mpi_is_main_thread(mpi_running))
        pthread_exit(result);
    while (mpi_running->threads > 0)
        g_usleep(NAP_MICROSECONDS);
    psim_libc_exit(0);
}

/* ---- Processes ---- */

/* Lets the lines that come earlier in simulated time go first. */
static void make_way(void)
{
    if (!mpi_running || mpi_running->run->is_child)
        return;
    mpi_idle(0, "computing");
    mpi_streams_hand_over(mpi_running);
}

int psim_libc_system(const char *command)
{
    make_way();
    return system(command); /* NOLINT(cert-env33-c): the program's own call */
}

FILE *psim_libc_popen(const char *command, const char *mode)
{
    make_way();
    return popen(command, mode); /* NOLINT(cert-env33-c): the program's own call */
}

/* The child has a copy of the whole simulation, which it must leave alone. So its clock stops, and
 * it counts as another thread. */
pid_t psim_libc_fork(void)
{
    static int64_t blocks_left;
    make_way();
    pid_t child = fork();
    if (child == 0 && mpi_running) {
        ProgramRun *run = mpi_running->run;
        blocks_left = *run->blocks_left;
        run->blocks_left = &blocks_left;
        run->is_child = true;
    }
    return child;
}

pid_t psim_libc_vfork(void)
{
    return psim_libc_fork();
}

/* A real exec would replace all ranks. The new program runs as a child instead, and the rank ends
 * with its status. */
static int run_in_place(const char *file, bool searches, char *const *argv, char *const *variables)
{
    pid_t child;
    int status = 0;
    make_way();
    errno = (searches ? posix_spawnp : posix_spawn)(&child, file, NULL, NULL, argv, variables);
    if (errno != 0)
        return -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    psim_libc__exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
    return -1;
}

int psim_libc_execve(const char *path, char *const *argv, char *const *variables)
{
    return mpi_in_forked_child() ? execve(path, argv, variables)
                                 : run_in_place(path, false, argv, variables);
}

int psim_libc_execv(const char *path, char *const *argv)
{
    return psim_libc_execve(path, argv, environ);
}

int psim_libc_execvp(const char *file, char *const *argv)
{
    return mpi_in_forked_child() ? execvp(file, argv) : run_in_place(file, true, argv, environ);
}

int psim_exec_list(char kind, const char *file, const char *first, va_list rest)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const char *word = first; word; word = va_arg(rest, const char *))
        g_ptr_array_add(words, (void *)word);
    g_ptr_array_add(words, NULL);
    char *const *argv = (char *const *)words->pdata;
    if (kind == 'p')
        return psim_libc_execvp(file, argv);
    return psim_libc_execve(file, argv, kind == 'e' ? va_arg(rest, char *const *) : environ);
}
