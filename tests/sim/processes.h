/* Running a test's own process function on the lesson's network. */
#ifndef PSIM_TESTS_SIM_PROCESSES_H
#define PSIM_TESTS_SIM_PROCESSES_H

#include "tests/support/jobs.h"

/* α + βn for the eight bytes of a PSIM_VALUE. */
enum { ONE_WORD = LESSON_ALPHA + 8 * LESSON_BETA };

typedef struct {
    PsimResult result;
    int status; /* as psim would exit */
    const char *message;
} Ending;

static inline Ending simulate_on(PsimMachine machine, PsimRunOptions options,
                                 PsimProcessFunction function, void *argument)
{
    Ending ending = {.message = ""};
    g_autoptr(GError) error = NULL;
    g_autoptr(PsimSimulation) simulation = psim_simulation_new(&machine, NULL, &options, &error);
    if (simulation)
        psim_simulation_run(simulation, function, argument, &ending.result, &error);
    psim_result_clear(&ending.result);
    if (error) {
        ending.status = error->code;
        ending.message = keep(g_strdup(error->message));
    }
    return ending;
}

enum { STACK_MODES = 3 };

/* A loop test from 0 to STACK_MODES tries every kind of stack. */
static inline PsimRunOptions stacks_by_turn(int turn)
{
    return (PsimRunOptions){.stacks = PSIM_STACKS_PRIVATE + turn % STACK_MODES};
}

static inline Ending simulate(int turn, int nodes, PsimProcessFunction function)
{
    return simulate_on(lesson_machine("full", nodes), stacks_by_turn(turn), function, NULL);
}

#define PROCESS(name) static void name(const PsimGroup *world, G_GNUC_UNUSED void *argument)

/* For a process: Check's own assertions would longjmp across stacks. */
#define expect(world, condition)                                                                   \
    ((condition) ? (void)0 : psim_fail(world, "this is false: %s", #condition))

/* Takes a kilobyte of stack for each level, and returns 0 if `above` is empty. */
static inline int descend(const volatile char *above, int levels)
{
    volatile char frame[1000];
    frame[0] = *above;
    return levels == 0 ? 0 : descend(frame, levels - 1) + frame[0];
}

#define assert_takes(ending, expected)                                                             \
    do {                                                                                           \
        Ending ended = (ending);                                                                   \
        ck_assert_str_eq(ended.message, "");                                                       \
        ck_assert_int_eq(ended.result.time, expected);                                             \
    } while (0)

#endif
