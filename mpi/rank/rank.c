#include "mpi/rank/rank.h"

#include "sim/units.h"

Rank *mpi_running;
PsimHost mpi_host;
_Thread_local int64_t psim_blocks_left;

LibcState *mpi_libc(void)
{
    static _Thread_local LibcState spare;
    return mpi_running ? &mpi_running->libc : &spare;
}

void *mpi_alloc(const Rank *rank, size_t count, size_t width)
{
    size_t bytes = psim_multiply_counts(count, width);
    return psim_alloc(mpi_world(rank), bytes, 1).data;
}

void mpi_free(const Rank *rank, const void *memory)
{
    psim_free(mpi_world(rank), psim_vector((void *)memory, 0, 1));
}

/* ---- The clock ---- */

COLD static uint64_t host_nanoseconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

uint64_t mpi_work_count(const ProgramRun *run)
{
    if (run->options.compute == PSIM_COMPUTE_NONE)
        return 0;
    if (run->options.compute == PSIM_COMPUTE_COUNTED)
        return run->blocks_granted - (uint64_t)*run->blocks_left;
    return host_nanoseconds();
}

PsimTime mpi_now(const Rank *rank)
{
    const ProgramRun *run = rank->run;
    uint64_t uncharged = rank->paused ? 0 : mpi_work_count(run) - rank->work_charged;
    PsimRatio cost = run->options.compute == PSIM_COMPUTE_HOST ? (PsimRatio){PSIM_NS, 1}
                                                               : run->job->machine.node.op_cost;
    return psim_time_clamp((PsimWide)psim_now(mpi_world(rank)) + psim_time_for(cost, uncharged));
}

/* ---- Warnings ---- */

void mpi_warn(ProgramRun *run, const char *site, const char *format, ...)
{
    mpi_name_sites(run->image); /* one line may have been compiled into several calls */
    Warning *warning = run->warnings;
    for (; warning < run->warnings + run->warning_count; warning++) {
        if (warning->format == format && g_strcmp0(warning->site, site) == 0) {
            warning->repeats++;
            return;
        }
    }
    if (run->warning_count == MOST_WARNINGS) {
        run->warnings_dropped++;
        return;
    }
    run->warning_count++;
    *warning = (Warning){.site = site, .format = format};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(warning->text, sizeof warning->text, format, arguments);
    va_end(arguments);
}

char *mpi_describe_warnings(const ProgramRun *run)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < run->warning_count; i++) {
        const Warning *warning = &run->warnings[i];
        if (i > 0)
            g_string_append_c(text, '\n');
        if (warning->site)
            g_string_append_printf(text, "%s: ", warning->site);
        g_string_append(text, warning->text);
        if (warning->repeats > 0)
            g_string_append_printf(text, " (and %s more like it)",
                                   psim_show_count(warning->repeats).text);
    }
    if (run->warnings_dropped > 0)
        g_string_append_printf(text, "\nand %s more", psim_show_count(run->warnings_dropped).text);
    return g_string_free(text, text->len == 0);
}
