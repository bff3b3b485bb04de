/* For a library whose work goes on without its processes: tasks, which run beside a process, and
 * active messages, which act where they arrive. Ranks are those of the whole run. */
#ifndef PSIM_SIM_BACKGROUND_H
#define PSIM_SIM_BACKGROUND_H

#include "sim/psim.h"

/* ---- Signals: requests that the library completes ---- */

/* What a deadlock says of a wait, as in "lock a window held by" and a rank. It is read only then.
 */
typedef struct {
    const char *verb;
    int peer; /* PSIM_NOBODY for none */
} PsimReason;

/* The reason may be NULL if the signal is sure to come. */
PsimRequest *psim_signal_new(const char *site, const PsimGroup *group, const PsimReason *reason);

/* Once for each signal, from anywhere; any group will do. */
void psim_raise(const PsimGroup *group, PsimRequest *signal);

/* Lets a signal or an active send be waited for, or detached, once more. */
PsimRequest *psim_share(PsimRequest *request);

/* ---- Tasks ---- */

/* It gets a copy of the group that started it, and may compute, and send and receive with a
 * library's tags. It must not use the process's stack. */
typedef void PsimTaskFunction(const PsimGroup *group, void *argument);

enum { PSIM_TASK_NUMBERS = 1 << 29 };

/* Returns a signal of its end, once it has first blocked. Tasks exchange messages only with those
 * of the same number, and a rank runs one of a number at a time. */
PsimRequest *psim_start_task(const PsimGroup *group, int number, PsimTaskFunction *function,
                             void *argument);

/* ---- Active messages: eager ones that no receive takes ---- */

/* It must stay where it is until it has arrived. Those between two ranks arrive in order. */
typedef struct PsimActive {
    int from, to;
    size_t bytes;
    const char *site, *phase;
    void (*arrive)(struct PsimActive *message); /* between processes, so it must not block */
} PsimActive;

/* The first is for the process, and returns the send. The second is for an `arrive` function, and
 * any group will do. */
PsimRequest *psim_start_active(const PsimGroup *group, PsimActive *message);
void psim_relay_active(const PsimGroup *group, PsimActive *message);

/* Where the memory that a rank knows as `address` is now; NULL if it ended with the rank. */
void *psim_find_memory(const PsimGroup *group, int rank, void *address);

#endif
