#include "study/batch.h"

#include "mpi/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    WINDOW = 1 << 14, /* how far workers may run ahead of a slow task */
    NAP_MICROSECONDS = 1000,
    POLL_MILLISECONDS = 100,
    SECONDS_TO_FLUSH = 1,
    READ_SIZE = 1 << 16,
};

typedef struct Shared Shared;

struct PsimWorker {
    Shared *shared;
    _Atomic uint64_t task, reserved;
    PsimLastWords last_words;
};

/* The memory that all processes share. */
struct Shared {
    pid_t parent;
    uint64_t memory;
    _Atomic uint64_t next, delivered, reserved;
    PsimWorker workers[PSIM_MOST_WORKERS];
};

/* What precedes a reply in a pipe. */
typedef struct {
    uint64_t task, length;
} Header;

/* ---- In a worker ---- */

static pid_t parent;

/* Ends by the signal as any process would, but with a program's output written. */
static void on_fatal_signal(int number)
{
    signal(number, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    alarm(SECONDS_TO_FLUSH);
    psim_program_flush();
    raise(number);
}

/* Ctrl-C and the like reach the parent too, which decides what is to be done. */
static void on_request_to_end(int number, siginfo_t *details, G_GNUC_UNUSED void *context)
{
    if (details->si_pid == parent || details->si_pid == getpid() || getppid() != parent)
        on_fatal_signal(number);
}

#ifdef __linux__
/* A program may block SIGTERM, which only a worker with output to flush has a use for. */
static void end_with_parent(bool has_output)
{
    prctl(PR_SET_PDEATHSIG, has_output ? SIGTERM : SIGKILL);
}
#else
static void end_if_orphaned(G_GNUC_UNUSED int number)
{
    if (getppid() != parent)
        raise(SIGTERM);
    alarm(1);
}

static void end_with_parent(G_GNUC_UNUSED bool has_output)
{
    struct sigaction action = {.sa_handler = end_if_orphaned, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigaction(SIGALRM, &action, NULL);
    alarm(1);
}
#endif

static void handle_signals(void)
{
    static const int fatal[] = {SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGSYS, SIGQUIT};
    static const int requests[] = {SIGINT, SIGTERM, SIGHUP};
    int flags = SA_RESTART | SA_ONSTACK | SA_NODEFER;
    struct sigaction action = {.sa_handler = on_fatal_signal, .sa_flags = flags};
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaction(fatal[i], &action, NULL);
    action = (struct sigaction){.sa_sigaction = on_request_to_end, .sa_flags = flags | SA_SIGINFO};
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++)
        sigaction(requests[i], &action, NULL);
}

static void detach(const PsimBatch *batch, PsimWorker *worker)
{
    parent = worker->shared->parent;
    psim_leave_last_words_in(&worker->last_words);
    handle_signals();
    end_with_parent(batch->stands_in);
    if (getppid() != parent)
        _exit(1);
    if (batch->stands_in)
        return;
    int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
}

static int pipe_to_parent = -1;

static void close_pipe(void)
{
    close(pipe_to_parent);
    pipe_to_parent = -1;
}

/* The parent learns of a worker's end when the pipe closes, so a program's children must not hold
 * it open. */
static void keep_from_children(int descriptor)
{
    pipe_to_parent = descriptor;
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    pthread_atfork(NULL, NULL, close_pipe);
}

static void release(PsimWorker *worker)
{
    worker->shared->reserved -= atomic_exchange(&worker->reserved, 0);
}

void psim_worker_reserve(PsimWorker *worker, uint64_t bytes)
{
    Shared *shared = worker->shared;
    release(worker);
    bytes = MIN(bytes, shared->memory);
    for (uint64_t others = shared->reserved;; others = shared->reserved) {
        if (others + bytes > shared->memory)
            g_usleep(NAP_MICROSECONDS);
        else if (atomic_compare_exchange_weak(&shared->reserved, &others, others + bytes))
            break;
    }
    worker->reserved = bytes;
}

static bool take_task(PsimWorker *worker, uint64_t tasks)
{
    Shared *shared = worker->shared;
    for (uint64_t next = shared->next; next < tasks; next = shared->next) {
        if (next >= shared->delivered + WINDOW) {
            g_usleep(NAP_MICROSECONDS);
        } else if (atomic_compare_exchange_weak(&shared->next, &next, next + 1)) {
            worker->task = next;
            return true;
        }
    }
    return false;
}

static _Noreturn void serve(const PsimBatch *batch, PsimWorker *worker, int descriptor)
{
    detach(batch, worker);
    keep_from_children(descriptor);
    FILE *pipe = fdopen(descriptor, "w");
    GString *reply = g_string_new(NULL);
    while (pipe && take_task(worker, batch->tasks)) {
        batch->run(batch->data, worker->task, worker, g_string_truncate(reply, 0));
        release(worker);
        Header header = {worker->task, reply->len};
        fwrite(&header, sizeof header, 1, pipe);
        fwrite(reply->str, 1, reply->len, pipe);
        if (fflush(pipe) != 0 || batch->own_process)
            break;
    }
    if (batch->stands_in)
        exit(0);
    _exit(0);
}

/* ---- In the parent ---- */

typedef struct {
    const PsimBatch *batch;
    Shared *shared;
    int workers, alive;
    pid_t ids[PSIM_MOST_WORKERS];
    struct pollfd pipes[PSIM_MOST_WORKERS]; /* -1 where there is no worker */
    GString *unread[PSIM_MOST_WORKERS];
    GString *replies[WINDOW]; /* of the tasks from shared->delivered on, in a ring */
    uint64_t finished;
} Supervisor;

/* Makes do with the workers that the system allows, if there are any. */
static bool start_workers(Supervisor *supervisor, GError **error)
{
    for (int i = 0; i < supervisor->workers && supervisor->shared->next < supervisor->batch->tasks;
         i++) {
        int ends[2] = {-1, -1};
        if (supervisor->pipes[i].fd >= 0)
            continue;
        supervisor->shared->workers[i] = (PsimWorker){supervisor->shared, .task = UINT64_MAX};
        fflush(NULL);
        supervisor->ids[i] = pipe(ends) == 0 ? fork() : -1;
        if (supervisor->ids[i] == 0)
            serve(supervisor->batch, &supervisor->shared->workers[i], ends[1]);
        int failure = errno;
        close(ends[1]);
        if (supervisor->ids[i] < 0) {
            close(ends[0]);
            return supervisor->alive > 0 ||
                   psim_refuse(error, PSIM_ERROR_LIMIT,
                               "cannot start a process (%s): end some others, or see ulimit -a",
                               g_strerror(failure));
        }
        supervisor->pipes[i] = (struct pollfd){.fd = ends[0], .events = POLLIN};
        supervisor->alive++;
    }
    return true;
}

static int reap(Supervisor *supervisor, int index)
{
    int status = 0;
    close(supervisor->pipes[index].fd);
    supervisor->pipes[index].fd = -1;
    waitpid(supervisor->ids[index], &status, 0);
    release(&supervisor->shared->workers[index]);
    g_string_truncate(supervisor->unread[index], 0);
    supervisor->alive--;
    return status;
}

static GError *cause_of_exit(const PsimLastWords *words, int status)
{
    if (words->status != 0) {
        g_autofree char *message = psim_read_last_words(words);
        return g_error_new_literal(PSIM_ERROR, words->status, message);
    }
    if (WIFSIGNALED(status))
        return g_error_new(PSIM_ERROR, PSIM_ERROR_FAILED,
                           "the run's process was ended by a signal (%s)",
                           g_strsignal(WTERMSIG(status)));
    return g_error_new(PSIM_ERROR, PSIM_ERROR_FAILED,
                       "the run's process ended early, with status %d", WEXITSTATUS(status));
}

static void handle_exit(Supervisor *supervisor, int index)
{
    int status = reap(supervisor, index);
    uint64_t task = supervisor->shared->workers[index].task;
    if (task == UINT64_MAX || task < supervisor->shared->delivered ||
        supervisor->replies[task % WINDOW])
        return;
    g_autoptr(GError) cause = cause_of_exit(&supervisor->shared->workers[index].last_words, status);
    supervisor->replies[task % WINDOW] = g_string_new(NULL);
    if (supervisor->batch->crashed)
        supervisor->batch->crashed(supervisor->batch->data, task, cause,
                                   supervisor->replies[task % WINDOW]);
    supervisor->finished++;
}

/* Returns the bytes that it read. */
static size_t read_replies(Supervisor *supervisor, int index)
{
    char bytes[READ_SIZE];
    ssize_t count = read(supervisor->pipes[index].fd, bytes, sizeof bytes);
    if (count <= 0) {
        handle_exit(supervisor, index);
        return sizeof bytes;
    }
    GString *unread = g_string_append_len(supervisor->unread[index], bytes, count);
    size_t at = 0;
    for (Header header; at + sizeof header <= unread->len; at += sizeof header + header.length) {
        memcpy(&header, unread->str + at, sizeof header);
        if (at + sizeof header + header.length > unread->len)
            break;
        supervisor->replies[header.task % WINDOW] =
            g_string_new_len(unread->str + at + sizeof header, (gssize)header.length);
        supervisor->finished++;
    }
    g_string_erase(unread, 0, (gssize)at);
    return (size_t)count;
}

static void poll_workers(Supervisor *supervisor, int milliseconds)
{
    size_t most = 0;
    if (poll(supervisor->pipes, (nfds_t)supervisor->workers, milliseconds) <= 0)
        return;
    for (int i = 0; i < supervisor->workers; i++) {
        size_t bytes = supervisor->pipes[i].fd >= 0 && supervisor->pipes[i].revents
                           ? read_replies(supervisor, i)
                           : 0;
        most = MAX(most, bytes);
    }
    /* Waking for every short reply would take a core from the workers. */
    if (most < READ_SIZE / 4 && !supervisor->batch->own_process)
        g_usleep(NAP_MICROSECONDS);
}

static void deliver(Supervisor *supervisor, bool past_gaps)
{
    const PsimBatch *batch = supervisor->batch;
    for (Shared *shared = supervisor->shared; shared->delivered < shared->next;
         shared->delivered++) {
        g_autoptr(GString) reply =
            g_steal_pointer(&supervisor->replies[shared->delivered % WINDOW]);
        if (!reply && !past_gaps)
            break;
        if (reply)
            batch->deliver(batch->data, shared->delivered, reply);
    }
}

static bool supervise(Supervisor *supervisor, GError **error)
{
    const PsimBatch *batch = supervisor->batch;
    PsimBatchProgress progress = {batch->noun, 0, batch->tasks, g_get_monotonic_time()};
    for (;;) {
        progress.finished = supervisor->finished;
        if (batch->options.keep_going &&
            !batch->options.keep_going(batch->options.keep_going_data, &progress, error))
            return false;
        if (supervisor->shared->delivered == batch->tasks)
            return true;
        if (!start_workers(supervisor, error))
            return false;
        poll_workers(supervisor, POLL_MILLISECONDS);
        deliver(supervisor, false);
    }
}

static void let_flush(Supervisor *supervisor, int index)
{
    kill(supervisor->ids[index], SIGTERM);
    poll(&supervisor->pipes[index], 1, SECONDS_TO_FLUSH * 1000);
}

bool psim_batch_run(const PsimBatch *batch, GError **error)
{
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return psim_refuse(error, PSIM_ERROR_LIMIT, "out of memory: allow more (see ulimit -v)");
    shared->memory = batch->memory;
    shared->parent = getpid();

    g_autofree Supervisor *supervisor = g_new0(Supervisor, 1);
    int wanted = batch->options.workers > 0 ? batch->options.workers : (int)g_get_num_processors();
    supervisor->batch = batch;
    supervisor->shared = shared;
    supervisor->workers = (int)MIN((uint64_t)MIN(wanted, PSIM_MOST_WORKERS), batch->tasks);
    for (int i = 0; i < supervisor->workers; i++) {
        supervisor->pipes[i].fd = -1;
        supervisor->unread[i] = g_string_new(NULL);
    }

    bool completed = supervise(supervisor, error);
    if (supervisor->finished < batch->tasks)
        poll_workers(supervisor, 0);
    for (int i = 0; i < supervisor->workers; i++) {
        if (supervisor->pipes[i].fd >= 0) {
            if (batch->stands_in && !completed)
                let_flush(supervisor, i);
            if (!batch->stands_in || !completed)
                kill(supervisor->ids[i], SIGKILL);
            reap(supervisor, i);
        }
        g_string_free(supervisor->unread[i], true);
    }
    deliver(supervisor, true);
    munmap(shared, sizeof *shared);
    return completed;
}
