/* Stackful coroutines, resumed one at a time by the thread that made them.
 * Frames may be moved off a shared stack, so others must ask where they are. */
#ifndef PSIM_SIM_COROUTINE_COROUTINE_H
#define PSIM_SIM_COROUTINE_COROUTINE_H

#include "sim/coroutine/stack_mode.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros until it first runs. */
typedef struct {
    void *context;
    void *saved; /* its part of the shared stack while another is using that */
} PsimCoroutine;

typedef enum {
    PSIM_COROUTINE_SUSPENDED,
    PSIM_COROUTINE_ENDED,
    PSIM_COROUTINE_OVERFLOWED,
    PSIM_COROUTINE_CRASHED,
    PSIM_COROUTINE_NO_MEMORY, /* it could not be resumed */
} PsimCoroutineState;

typedef struct PsimStacks PsimStacks;

/* Room for `count` coroutines that each call body(argument); NULL if the system has none. */
PsimStacks *psim_stacks_new(int count, size_t stack_size, PsimStackMode mode, void (*body)(void *),
                            void *argument);
void psim_stacks_free(PsimStacks *stacks);

/* Runs coroutine number `index`, and those that it passes on to, until one suspends or can go no
 * further. The state is that of the last. */
PsimCoroutineState psim_coroutine_resume(PsimStacks *stacks, PsimCoroutine *coroutine, int index);
PsimCoroutine *psim_stacks_last_run(const PsimStacks *stacks);
bool psim_stacks_are_in_use(const PsimStacks *stacks);

/* For the running coroutine: goes straight on in `next`. If that is NULL, has yet to start or
 * must be copied in, it suspends instead, and the caller of resume must see to it. */
void psim_coroutine_pass(PsimStacks *stacks, PsimCoroutine *next);
_Noreturn void psim_coroutine_end(PsimStacks *stacks);

/* Starts to fetch the frames of a coroutine that is likely to run soon. */
void psim_coroutine_prefetch(const PsimStacks *stacks, const PsimCoroutine *coroutine);

/* The signal behind PSIM_COROUTINE_CRASHED. */
int psim_stacks_crash_signal(const PsimStacks *stacks);

/* Where the memory that a coroutine knows as `address` is now; NULL if it ended with it. */
void *psim_coroutine_locate(PsimStacks *stacks, PsimCoroutine *coroutine, void *address);

#endif
