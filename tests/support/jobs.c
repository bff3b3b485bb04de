#include "tests/support/jobs.h"

bool try_lesson_machine(const char *topology, int nodes, PsimMachine *machine)
{
    *machine = (PsimMachine){
        .layout = {.topology = psim_topology_find(topology), .nodes = nodes},
        .alpha = LESSON_ALPHA,
        .beta = {LESSON_BETA, 1},
    };
    if (!machine->layout.topology)
        return false;
    if (machine->layout.topology->is_switched)
        machine->switching = PSIM_PIPELINED;
    if (machine->layout.topology->sized_by & PSIM_SIZED_BY_EDGES)
        machine->layout.graph = sample_graph(nodes);
    return psim_layout_complete(&machine->layout, NULL);
}

const PsimGraph *sample_graph(int nodes)
{
    enum { MOST_NODES = 100, SWITCHES = 3 };
    static const char *const switches[] = {"s0", "s1", "s2", NULL};
    static PsimGraph *graphs[MOST_NODES];
    if (nodes >= MOST_NODES || graphs[nodes])
        return nodes < MOST_NODES ? graphs[nodes] : NULL;
    PsimEdge edges[2 * MOST_NODES] = {{{"s0", "s1"}, true, {300, 1}}, {.ends = {"s1", "s2"}}};
    size_t count = 2;
    for (int node = 0; node < nodes; node++) {
        const char *name = keep(g_strdup_printf("n%d", node));
        edges[count++] = (PsimEdge){.ends = {name, switches[node % SWITCHES]}};
        if (node % 5 == 2)
            edges[count++] = (PsimEdge){.ends = {name, keep(g_strdup_printf("n%d", node - 2))}};
    }
    return graphs[nodes] = psim_graph_new(edges, count, switches, NULL);
}

void make_cluster(PsimJob *job, int ranks_per_node, PsimMapping map_by)
{
    PsimMachine *machine = &job->machine;
    int ranks = psim_ranks(job);
    machine->switching = PSIM_PIPELINED;
    machine->gap = PSIM_US;
    machine->overhead = ranks % 2 * PSIM_US;
    machine->inside = (PsimNodeInside){ranks_per_node,
                                       2,
                                       {.alpha = PSIM_US, .beta = {10, 1}},
                                       true,
                                       {.alpha = 300 * PSIM_NS, .overhead = ranks % 3 * PSIM_NS}};
    machine->node.byte_cost = (PsimRatio){20, 1};
    machine->ranks = ranks;
    machine->map_by = map_by;
    machine->layout = (PsimLayout){psim_topology_find("fat-tree"), (ranks - 1) / ranks_per_node + 1,
                                   .cards = 2, .taper = {2, 1}};
    ck_assert(psim_layout_complete(&machine->layout, NULL));
    job->workload.program.eager_limit = 100;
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
