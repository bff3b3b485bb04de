/* Running a program in another legal order than the model's; mpi/journal.h explains the numbers.
 *
 * Every choice is put off until the run stands still. A receive from any rank is held by the
 * engine, and a probe, a Test or a Waitany waits with a question. The schedule then settles one of
 * them. */
#ifndef PSIM_MPI_CALLS_SCHEDULE_H
#define PSIM_MPI_CALLS_SCHEDULE_H

#include "mpi/rank/rank.h"
#include "sim/wildcards.h"

typedef struct Schedule Schedule;

/* NULL for the model's own order. */
Schedule *mpi_schedule_new(ProgramRun *run);
void mpi_schedule_free(Schedule *schedule);

PsimDecider mpi_decide;

/* For every send. `to` is a rank of the group. */
void mpi_schedule_sees_send(const Rank *rank, const PsimGroup *group, int to, int tag);

/* It is about requests if it has any, and otherwise about messages. */
typedef struct {
    PsimRequest **requests; /* on the heap; some may be NULL */
    int count;
    bool needs_all, takes_several;

    const PsimGroup *group;
    int from, tag;

    bool is_poll; /* it may find nothing, though there is something */
} Question;

enum { FOUND_NOTHING = -1, FOUND_SEVERAL = -2 };

/* Returns the index of a request that is complete, the rank in the group whose message is there, or
 * one of the above. */
int mpi_ask(Rank *rank, Question question);

#endif
