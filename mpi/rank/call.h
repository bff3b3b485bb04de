/* How every MPI function begins, checks its arguments and fails. */
#ifndef PSIM_MPI_RANK_CALL_H
#define PSIM_MPI_RANK_CALL_H

#include "mpi/rank/turns.h"

/* After the jump that returns an error, only `mpi_running` is read. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

/* Declares `rank`. An error ends the run, or under another handler jumps back here, so that no
 * other code needs to pass errors on. */
#define BEGIN_CALL(rank)                                                                           \
    Rank *const rank = mpi_enter(__func__);                                                        \
    if (G_UNLIKELY((rank)->error_return)) {                                                        \
        if (sigsetjmp(*(rank)->error_return, 0) != 0)                                              \
            return mpi_return_error(mpi_running, mpi_running->error_class);                        \
    }                                                                                              \
    (void)0

/* The same for a call that may block; it ends with `return mpi_end_call(rank)`. */
#define BEGIN_COMMUNICATION(rank)                                                                  \
    BEGIN_CALL(rank);                                                                              \
    mpi_begin_communication(rank)

Rank *mpi_enter(const char *call);
void mpi_begin_communication(Rank *rank);

/* For the few functions that may be called before MPI_Init. */
Rank *mpi_enter_at_any_time(const char *call);

G_GNUC_PRINTF(3, 4) _Noreturn void mpi_fail(Rank *rank, int error_class, const char *format, ...);

/* For a call that has ended with an error: tells a handler of the program's own, and returns it. */
int mpi_return_error(Rank *rank, int code);

/* Before a handler other than 0 is put to use, and so before BEGIN_CALL for MPI's files. */
void mpi_allow_returning(Rank *rank);

typedef struct {
    Object object;
    MPI_Comm_errhandler_function *function;
} ErrorHandler;

/* ---- The program's own functions, which may call MPI in the middle of a call ---- */

typedef struct {
    const char *call, *site;
    OnError on_error;
    sigjmp_buf error_return;
} Interrupted;

void mpi_begin_callback(const Rank *rank, Interrupted *saved);
void mpi_end_callback(Rank *rank, const Interrupted *saved);

/* ---- Arguments ---- */

/* Fails the call if a pointer is null. REQUIRE_ARRAY lets an empty array be. */
#define REQUIRE(pointer) (G_LIKELY(pointer) ? (void)0 : mpi_refuse_null(__func__, #pointer))
#define REQUIRE_ARRAY(array, count) ((count) > 0 ? REQUIRE(array) : (void)0)
_Noreturn void mpi_refuse_null(const char *call, const char *argument);

static inline size_t mpi_count(Rank *rank, int count)
{
    if (G_UNLIKELY(count < 0))
        mpi_fail(rank, MPI_ERR_COUNT, "a count cannot be negative, and this one is %d", count);
    return (size_t)count;
}

/* `role` is as in "to send to". */
static inline void mpi_check_member(Rank *rank, int member, int size, int error_class,
                                    const char *role)
{
    if (G_UNLIKELY(member < 0 || member >= size))
        mpi_fail(rank, error_class, "there is no rank %d %s: the ranks are 0 to %d", member, role,
                 size - 1);
}

/* ---- Handles ---- */

/* All but its first member is left for the caller to fill in. */
void *mpi_object_new(Rank *rank, HandleKind kind, size_t size);
void mpi_object_free(Rank *rank, Object *object);

/* Fails the call unless the handle names an object of that kind that the rank has made. */
void *mpi_object(Rank *rank, HandleKind kind, int handle);

/* Errors from here on go to the communicator's handler. */
Communicator *mpi_communicator(Rank *rank, MPI_Comm comm);

/* The same for a call that takes no intercommunicator. */
Communicator *mpi_intracommunicator(Rank *rank, MPI_Comm comm);

#endif
