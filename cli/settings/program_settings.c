/* The settings of users' programs. */
#include "cli/settings/settings.h"
#include "mpi/program.h"

#define OPTION_AT(member) SETTING_AT(job.workload.program.member)

static bool finish(Settings *settings, const Assignments *given, GError **error)
{
    PsimProgramOptions *options = &settings->job.workload.program;
    const Assignment *compute = assignments_find(given, "compute");
    bool has_rate = settings->job.machine.node.op_cost.numerator > 0;
    if (!compute)
        options->compute = has_rate ? PSIM_COMPUTE_COUNTED : PSIM_COMPUTE_NONE;
    else if (options->compute == PSIM_COMPUTE_COUNTED && !has_rate)
        return assignment_refuse(
            error, compute, "%s",
            "the machine does not say how fast it computes: give --node-rate, such as 1Gop/s");
    if (options->poll_time == 0)
        return assignment_refuse(
            error, assignments_find(given, "poll-time"), "%s",
            "a loop of polls that take no time would never end: give 1ns or more");
    options->has_number = assignments_find(given, "argument") != NULL;
    return true;
}

static bool has_number(const PsimJob *job)
{
    return psim_is_program(job) && job->workload.program.has_number;
}

static bool may_be_eager(const PsimJob *job)
{
    return psim_is_program(job) || job->machine.switching == PSIM_PIPELINED;
}

static const char *const compute_modes[] = {"counted", "host", "none", NULL};

static const char *const timed_parts[] = {"run", "wtime", NULL};

static const Setting table[] = {
    {"program", 0, &setting_path, SETTING_AT(program),
     .help = "an MPI program, or algorithms of your own, built with psimcc; or several, with "
             "commas between"},
    {"arguments", 0, &setting_text, OPTION_AT(arguments),
     .help = "the program's arguments; or put them last, after --", .applies = psim_is_program},
    {"argument", 0, &setting_count, OPTION_AT(number),
     .help = "a number for sweeps to vary: it replaces {} in the arguments, or follows them",
     .applies = has_number},
    {"compute", 0, &setting_choice, OPTION_AT(compute),
     .help = "the time between calls, counted from the code that runs if the node has a rate, and "
             "otherwise none",
     .choices = compute_modes, .applies = psim_is_program},
    {"collectives", 0, &setting_list, OPTION_AT(collectives),
     .help = "algorithms to use in place of the cheapest, or mpich for those that MPICH would",
     .applies = psim_is_program},
    {"eager-limit", 0, &setting_size, OPTION_AT(eager_limit), "64KiB",
     "the longest MPI_Send that does not wait for its receive, and with pipelined switching the "
     "longest such message of an algorithm; 0 for none",
     .applies = may_be_eager},
    {"poll-time", 0, &setting_time, OPTION_AT(poll_time), "1us",
     "how long a failed MPI_Test or MPI_Iprobe idles", .applies = psim_is_program},
    {0},
};

const SettingSection program_settings = {
    .title = "Programs",
    .settings = table,
    .finish = finish,
};

static const Setting study_table[] = {
    {"timed", 0, &setting_choice, OPTION_AT(timed), "run",
     "what tables and speed-ups take: the whole run, or the longest time on a rank from its first "
     "MPI_Wtime to its last",
     .choices = timed_parts, .applies = psim_is_program},
    {"schedule", 0, &setting_count, OPTION_AT(schedule), "0",
     "the order of events in which psim check found a race; 0 is the model's own",
     .applies = psim_is_program},
    {0},
};

const SettingSection program_study_settings = {
    .title = "Timing and checking a program",
    .settings = study_table,
    .is_appended = true,
};
