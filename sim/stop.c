/* Ending a run early: misuse, faults and limits. */
#include "sim/engine.h"
#include "sim/units.h"

#include <signal.h>

void psim_stop_with(PsimSimulation *simulation, GError *error)
{
    simulation->error = error;
    /* longjmp must not cross stacks, so a process ends first and the scheduler then jumps. */
    if (simulation->stacks && psim_stacks_are_in_use(simulation->stacks))
        psim_coroutine_end(simulation->stacks);
    longjmp(simulation->stopped, 1);
}

void psim_stop(PsimSimulation *simulation, PsimErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = g_error_new_valist(PSIM_ERROR, (int)code, format, arguments);
    va_end(arguments);
    psim_stop_with(simulation, error);
}

void psim_set_error_time(const PsimGroup *group, PsimTime time)
{
    group->process->simulation->error_time = time;
}

static PsimText show_error_time(const PsimSimulation *simulation)
{
    return psim_show_time(MAX(simulation->now, simulation->error_time));
}

static GError *error_of_process(const PsimProcess *process, const char *site, const char *format,
                                va_list arguments)
{
    GError *error = g_error_new_valist(PSIM_ERROR, PSIM_ERROR_FAILED, format, arguments);
    if (site && process->caller)
        site = process->caller;
    g_prefix_error(&error, "%s%srank %d at %s: ", site ? site : "", site ? ": " : "", process->rank,
                   show_error_time(process->simulation).text);
    return error;
}

void psim_misuse(const PsimProcess *process, const char *site, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = error_of_process(process, site, format, arguments);
    va_end(arguments);
    psim_stop_with(process->simulation, error);
}

void psim_fail_at(const char *site, const PsimGroup *group, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    GError *error = error_of_process(group->process, site, format, arguments);
    va_end(arguments);
    psim_stop_with(group->process->simulation, error);
}

static const char *crash_cause(int signal)
{
    switch (signal) {
    case SIGFPE:
        return "an arithmetic fault: look for a division by zero";
    case SIGILL:
        return "an illegal instruction";
    default:
        return "a bad memory access: look for a null pointer or an index out of range";
    }
}

void psim_stop_for_fault(const PsimProcess *process, PsimCoroutineState state)
{
    PsimSimulation *simulation = process->simulation;
    uint64_t stack_size = simulation->options.stack_size;
    if (state == PSIM_COROUTINE_NO_MEMORY)
        psim_stop_for_memory(simulation, simulation->memory_used);
    if (state == PSIM_COROUTINE_OVERFLOWED)
        psim_stop(simulation, PSIM_ERROR_LIMIT,
                  "rank %d overflowed its stack of %s at %s: raise --stack-size, or look for "
                  "large local arrays and endless recursion",
                  process->rank, psim_show_size(stack_size).text, show_error_time(simulation).text);
    psim_misuse(process, NULL, "crashed with %s",
                crash_cause(psim_stacks_crash_signal(simulation->stacks)));
}

void psim_stop_for_clock(PsimSimulation *simulation)
{
    psim_stop(simulation, PSIM_ERROR_LIMIT,
              "the simulated time passes the clock's range of 106 days: check the units of alpha, "
              "beta and the node's rate, or give the run less work");
}

bool psim_check_memory(const PsimLimits *limits, uint64_t needed, const char *what, GError **error)
{
    if (limits->memory == 0 || needed <= limits->memory)
        return true;
    return psim_refuse(error, PSIM_ERROR_LIMIT,
                       "%s would need %s %s of memory, and the limit is %s: raise --memory-limit, "
                       "or make the run smaller",
                       what, needed == UINT64_MAX ? "more than" : "about",
                       psim_show_size_briefly(needed).text, psim_show_size(limits->memory).text);
}

GError *psim_out_of_memory(uint64_t bytes)
{
    return g_error_new(PSIM_ERROR, PSIM_ERROR_LIMIT,
                       "out of memory: the system would not give this run %s; make the run "
                       "smaller, or allow it more (see ulimit -v)",
                       psim_show_size_briefly(bytes).text);
}

void psim_stop_for_memory(PsimSimulation *simulation, uint64_t wanted)
{
    g_clear_pointer(&simulation->reserve, g_free);
    psim_stop_with(simulation, psim_out_of_memory(wanted));
}

void psim_check_time_limit(PsimSimulation *simulation)
{
    int unfinished = rank_count(simulation) - simulation->finished;
    if (unfinished == 0)
        return;
    simulation->now = simulation->options.limits.time;
    psim_stop(simulation, PSIM_ERROR_LIMIT,
              "%s %s still running at the time limit of %s: raise --time-limit, or look for an "
              "endless loop",
              psim_show_count((uint64_t)unfinished).text, unfinished == 1 ? "rank is" : "ranks are",
              psim_show_time(simulation->now).text);
}

void psim_check_progress(PsimSimulation *simulation)
{
    const PsimRunOptions *options = &simulation->options;
    simulation->effort = 0;
    uint64_t sent = simulation->result.hops + simulation->result.local_messages;
    if (options->limits.messages > 0 && sent > options->limits.messages)
        psim_stop(simulation, PSIM_ERROR_LIMIT,
                  "the run passes the limit of %s messages, counting each hop: raise "
                  "--message-limit, or use fewer nodes or iterations",
                  psim_show_count(options->limits.messages).text);

    PsimProgress progress = {simulation->now, simulation->result.messages, simulation->finished};
    GError *error = NULL;
    if (options->keep_going && !options->keep_going(options->keep_going_data, &progress, &error))
        psim_stop_with(simulation, error);
}

void psim_heed_limits(const PsimGroup *group)
{
    psim_check_progress(group->process->simulation);
}

void psim_abandon(const PsimGroup *group, GError *error)
{
    psim_stop_with(group->process->simulation, error);
}
