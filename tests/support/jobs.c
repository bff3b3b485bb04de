#include "tests/support/jobs.h"

bool try_lesson_machine(const char *topology, int nodes, PsimMachine *machine)
{
    *machine = (PsimMachine){
        .layout = {.topology = psim_topology_find(topology), .nodes = nodes},
        .alpha = LESSON_ALPHA,
        .beta = {LESSON_BETA, 1},
    };
    return machine->layout.topology && psim_layout_complete(&machine->layout, NULL);
}

PsimMachine lesson_machine(const char *topology, int nodes)
{
    PsimMachine machine;
    if (!try_lesson_machine(topology, nodes, &machine))
        ck_abort_msg("there is no %s of %d nodes", topology, nodes);
    return machine;
}

PsimJob lesson_job(const char *algorithm, const char *topology, int nodes)
{
    PsimJob job = {
        .algorithm = psim_algorithm_find(algorithm),
        .machine = lesson_machine(topology, nodes),
        .workload = {.keys = 1000, .bytes = 1024, .iterations = 1, .peer = 1, .seed = 1},
    };
    job.workload.sort.samples = 32;
    if (!job.algorithm)
        ck_abort_msg("there is no algorithm %s", algorithm);
    return job;
}

const char *job_text(const PsimJob *job)
{
    const PsimWorkload *work = &job->workload;
    return keep(
        g_strdup_printf("%s on %s, p = %d, root %d, %" G_GUINT64_FORMAT " bytes, %" G_GUINT64_FORMAT
                        " keys, %" G_GUINT64_FORMAT " pieces, seed %" G_GUINT64_FORMAT,
                        job->algorithm->name, job->machine.layout.topology->name, psim_ranks(job),
                        work->root, work->bytes, work->keys, work->pieces, work->seed));
}

PsimOutcome run_job(const PsimJob *job)
{
    PsimOutcome outcome;
    g_autoptr(GError) error = NULL;
    if (!psim_job_run(job, &outcome, &error))
        ck_abort_msg("%s: %s", job_text(job), error->message);
    if (outcome.verdict == PSIM_WRONG)
        ck_abort_msg("%s: %s", job_text(job), outcome.fault);
    if (outcome.verdict == PSIM_UNVERIFIED && !outcome.sizes_only &&
        job->algorithm->family->sized_in != PSIM_UNSIZED)
        ck_abort_msg("%s: nothing was verified", job_text(job));
    if (outcome.result.leftovers)
        ck_abort_msg("%s: a message or a receive was left unmatched", job_text(job));
    return outcome;
}
