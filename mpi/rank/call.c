#include "mpi/rank/call.h"

#include "mpi/journal.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

void psim_mpi_at(G_GNUC_UNUSED const char *site)
{
}

/* An observer copies a site's text when it is told of a step, so that must be the line by then. */
COLD static const Site *find_site(const ProgramRun *run, size_t offset)
{
    const Site *site = mpi_site(run->image, offset);
    int program_errno = errno;
    if (run->job->options.observer)
        mpi_name_sites(run->image);
    errno = program_errno;
    return site;
}

static inline const char *site_of_call(const Rank *rank)
{
    /* The byte before the return address belongs to the call. */
    size_t offset = (uintptr_t)rank->caller - 1 - (uintptr_t)rank->base;
    const Site *_Atomic *recent = &rank->run->recent_sites[offset % RECENT_SITES];
    const Site *site = atomic_load_explicit(recent, memory_order_acquire);
    if (G_UNLIKELY(!site || site->offset != offset))
        *recent = site = find_site(rank->run, offset);
    return site->text;
}

Rank *mpi_enter_at_any_time(const char *call)
{
    Rank *rank = mpi_running;
    if (G_UNLIKELY(!rank))
        mpi_give_up(PSIM_ERROR_FAILED,
                    "%s was called outside an MPI program: only those may call it", call);
    rank->call = call;
    rank->caller = mpi_host.caller;
    rank->site = site_of_call(rank);
    rank->on_error = (OnError){0};
    return rank;
}

Rank *mpi_enter(const char *call)
{
    Rank *rank = mpi_enter_at_any_time(call);
    if (G_UNLIKELY(rank->lifecycle != INITIALIZED))
        mpi_fail(rank, MPI_ERR_OTHER, "%s",
                 rank->lifecycle == BEFORE_INIT
                     ? "MPI_Init has not been called: call it first"
                     : "MPI_Finalize has been called: move it to the end");
    rank->on_error = rank->world.on_error;
    return rank;
}

/* For a thread or a child process, which cannot end the run in the engine's way. */
COLD static _Noreturn void fail_at_once(const Rank *rank, const char *message)
{
    mpi_name_sites(rank->run->image);
    mpi_give_up(PSIM_ERROR_FAILED, "%s: rank %d: %s: %s", rank->site, mpi_world(rank)->rank,
                rank->call, message);
}

void mpi_begin_communication(Rank *rank)
{
    if (G_UNLIKELY(!mpi_may_yield(rank)))
        fail_at_once(rank,
                     rank->run->is_child
                         ? "a forked process may not communicate"
                         : "only the first thread may communicate, and outside parallel regions: "
                           "psim lacks MPI_THREAD_MULTIPLE");
    if (G_UNLIKELY(rank->in_operator))
        mpi_fail(rank, MPI_ERR_OTHER, "an operator may not communicate: move this call out of it");
    mpi_pause(rank);
    rank->clock_reads = 0;
    psim_phase(mpi_world(rank), rank->call);
}

COLD void mpi_fail(Rank *rank, int error_class, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (rank->on_error.handler == WARN_AND_RETURN) {
        mpi_warn(rank->run, rank->site, "rank %d: %s returned an error: %s", mpi_world(rank)->rank,
                 rank->call, message);
        rank->on_error.handler = MPI_ERRORS_RETURN;
    }
    if (rank->on_error.handler) {
        rank->error_class = error_class;
        psim_called_from(mpi_world(rank), NULL);
        if (rank->paused)
            mpi_resume(rank);
        siglongjmp(*rank->error_return, 1);
    }
    if (rank->run->options.journal)
        rank->run->options.journal->is_misuse = !g_str_equal(rank->call, "MPI_Abort");
    if (!mpi_may_yield(rank))
        fail_at_once(rank, message);
    mpi_pause(rank);
    psim_fail_at(rank->site, mpi_world(rank), "%s: %s", rank->call, message);
}

COLD int mpi_return_error(Rank *rank, int code)
{
    OnError on_error = rank->on_error;
    if (on_error.handler && on_error.handler != MPI_ERRORS_RETURN) {
        const ErrorHandler *own = mpi_object(rank, ERROR_HANDLER, on_error.handler);
        own->function(&on_error.handle, &(int){code});
    }
    return code;
}

void mpi_allow_returning(Rank *rank)
{
    if (!rank->error_return)
        rank->error_return = mpi_alloc(rank, 1, sizeof(sigjmp_buf));
}

void mpi_begin_callback(const Rank *rank, Interrupted *saved)
{
    saved->call = rank->call;
    saved->site = rank->site;
    saved->on_error = rank->on_error;
    if (saved->on_error.handler)
        memcpy(saved->error_return, *rank->error_return, sizeof(sigjmp_buf));
}

void mpi_end_callback(Rank *rank, const Interrupted *saved)
{
    rank->call = saved->call;
    rank->site = saved->site;
    rank->on_error = saved->on_error;
    if (saved->on_error.handler)
        memcpy(*rank->error_return, saved->error_return, sizeof(sigjmp_buf));
}

COLD void mpi_refuse_null(const char *call, const char *argument)
{
    Rank *rank = mpi_running;
    if (!rank || rank->call != call) /* one of the few that need no rank otherwise */
        rank = mpi_enter_at_any_time(call);
    mpi_fail(rank, MPI_ERR_ARG, "the argument '%s' is null: pass the address of a variable",
             argument);
}

/* ---- Handles ---- */

/* A handle's top five bits are its kind plus one. Its lowest indexes are for predefined objects. */
enum { KIND_SHIFT = 27, PREDEFINED_HANDLES = 256 };

static const struct {
    const char *noun, *null;
    int error_class;
} kinds[] = {
    [COMMUNICATOR] = {"communicator", "MPI_COMM_NULL", MPI_ERR_COMM},
    [GROUP] = {"group", "MPI_GROUP_NULL", MPI_ERR_GROUP},
    [DATATYPE] = {"datatype", "MPI_DATATYPE_NULL", MPI_ERR_TYPE},
    [OPERATOR] = {"operator", "MPI_OP_NULL", MPI_ERR_OP},
    [REQUEST] = {"request", "MPI_REQUEST_NULL", MPI_ERR_REQUEST},
    [INFO] = {"info object", "MPI_INFO_NULL", MPI_ERR_INFO},
    [KEYVAL] = {"key value", "MPI_KEYVAL_INVALID", MPI_ERR_KEYVAL},
    [MESSAGE] = {"message", "MPI_MESSAGE_NULL", MPI_ERR_ARG},
    [WINDOW] = {"window", "MPI_WIN_NULL", MPI_ERR_WIN},
    [OPEN_FILE] = {"file", "MPI_FILE_NULL", MPI_ERR_FILE},
    [ERROR_HANDLER] = {"error handler", "MPI_ERRHANDLER_NULL", MPI_ERR_ARG},
};

static int first_handle(HandleKind kind)
{
    return (((int)kind + 1) << KIND_SHIFT) + PREDEFINED_HANDLES;
}

COLD static Object *add_slot(Rank *rank, HandleKind kind, size_t size)
{
    HandleTable *table = &rank->tables[kind];
    if (table->count == (1 << KIND_SHIFT) - PREDEFINED_HANDLES)
        mpi_fail(rank, MPI_ERR_OTHER, "there are too many %ss: free some", kinds[kind].noun);
    if (table->count == table->capacity) {
        table->capacity = MAX(4, 2 * table->capacity);
        PsimVector slots =
            psim_vector(table->slots ? table->slots : mpi_alloc(rank, 0, 1), 0, sizeof(Object *));
        psim_resize(mpi_world(rank), &slots, (size_t)table->capacity);
        table->slots = slots.data;
    }
    Object *object = mpi_alloc(rank, 1, size);
    *object = (Object){.handle = first_handle(kind) + table->count};
    return table->slots[table->count++] = object;
}

void *mpi_object_new(Rank *rank, HandleKind kind, size_t size)
{
    HandleTable *table = &rank->tables[kind];
    Object *object = table->free ? table->free : add_slot(rank, kind, size);
    table->free = object->next_free;
    object->named = true;
    return object;
}

void mpi_object_free(Rank *rank, Object *object)
{
    HandleTable *table = &rank->tables[(object->handle >> KIND_SHIFT) - 1];
    object->named = false;
    object->next_free = table->free;
    table->free = object;
}

COLD static _Noreturn void refuse_handle(Rank *rank, HandleKind kind, int handle, bool was_made)
{
    const char *noun = kinds[kind].noun;
    int error_class = kinds[kind].error_class;
    unsigned other = ((unsigned)handle >> KIND_SHIFT) - 1;
    if (handle == 0)
        mpi_fail(rank, error_class, "the %s is %s: it was freed, or never made on this rank", noun,
                 kinds[kind].null);
    if (was_made)
        mpi_fail(rank, error_class, "the %s has been %s already", noun,
                 kind == REQUEST ? "completed" : "freed");
    if (other < HANDLE_KINDS && kinds[other].noun && other != kind && (handle & 0x07ff0000) == 0)
        mpi_fail(rank, error_class,
                 "a%s %s stands where the %s should: check the order of the arguments",
                 strchr("eio", kinds[other].noun[0]) ? "n" : "", kinds[other].noun, noun);
    mpi_fail(rank, error_class,
             "the %s is not valid: look for a variable that was never set, or arguments in the "
             "wrong order",
             noun);
}

void *mpi_object(Rank *rank, HandleKind kind, int handle)
{
    const HandleTable *table = &rank->tables[kind];
    unsigned index = (unsigned)handle - (unsigned)first_handle(kind);
    if (G_UNLIKELY(index >= (unsigned)table->count || !table->slots[index]->named))
        refuse_handle(rank, kind, handle, index < (unsigned)table->count);
    return table->slots[index];
}

static Communicator *made_communicator(Rank *rank, MPI_Comm comm)
{
    Communicator *communicator = mpi_object(rank, COMMUNICATOR, comm);
    if (G_UNLIKELY(communicator->group.context == NO_CONTEXT))
        mpi_fail(rank, MPI_ERR_COMM, "the communicator is not ready: wait for MPI_Comm_idup first");
    return communicator;
}

Communicator *mpi_communicator(Rank *rank, MPI_Comm comm)
{
    Communicator *communicator = comm == MPI_COMM_WORLD  ? &rank->world
                                 : comm == MPI_COMM_SELF ? &rank->self
                                                         : made_communicator(rank, comm);
    rank->on_error = communicator->on_error;
    return communicator;
}

Communicator *mpi_intracommunicator(Rank *rank, MPI_Comm comm)
{
    Communicator *communicator = mpi_communicator(rank, comm);
    if (communicator->sides)
        mpi_fail(rank, MPI_ERR_COMM,
                 "it takes no intercommunicator: join the two sides with MPI_Intercomm_merge");
    return communicator;
}
