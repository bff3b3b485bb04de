/* A study in words. */
#include "mpi/program.h"
#include "report/study/results.h"
#include "study/threshold.h"

#include <math.h>

const PsimFamily *study_family(const PsimStudy *study)
{
    const PsimFamily *family = study->algorithms[0]->family;
    for (size_t i = 1; i < study->algorithm_count; i++)
        if (!g_str_equal(study->algorithms[i]->family->name, family->name))
            return NULL;
    return family;
}

char *study_subject(const PsimStudy *study)
{
    size_t count = study->algorithm_count;
    const PsimAlgorithm *first = study->algorithms[0];
    if (count <= 2)
        return g_strconcat(first->name, count == 2 ? " and " : NULL,
                           study->algorithms[count - 1]->name, NULL);
    const PsimFamily *family = study_family(study);
    if (family == &psim_program_family)
        return g_strdup_printf("%zu programs", count);
    return family ? g_strdup_printf("%zu %s algorithms", count, family->name)
                  : g_strdup_printf("%zu algorithms", count);
}

static bool study_varies_node_link(const PsimStudy *study)
{
    return psim_study_find(study, "node-alpha") || psim_study_find(study, "node-beta") ||
           psim_study_find(study, "node-gap");
}

static void add_machine(GPtrArray *phrases, const PsimStudy *study)
{
    const PsimMachine *machine = &study->job.machine;
    const PsimLayout *layout = &machine->layout;
    bool has_topology = !psim_study_find(study, "topology"), has_nodes = !psim_study_ranks(study);
    bool ranks_vary = psim_study_find(study, "node-ranks");
    g_autofree char *described = psim_machine_describe(machine);
    if (has_topology && has_nodes && !psim_study_find(study, "arity") &&
        !psim_study_find(study, "taper") && !ranks_vary)
        phrases_add(phrases, "%s", described);
    else if (has_topology)
        phrases_add(phrases, "%s topology", layout->topology->name);
    else if (has_nodes && !ranks_vary)
        phrases_add(phrases, "%s nodes", psim_show_count((uint64_t)layout->nodes).text);
    if (!ranks_vary && machine->inside.ranks > 1)
        phrases_add(phrases, "%s ranks a node",
                    psim_show_count((uint64_t)machine->inside.ranks).text);
    if (machine->times.count > 0)
        phrases_add(phrases, "measured times");
    else if (!psim_study_find(study, "alpha"))
        phrases_add(phrases, "α = %s", psim_show_time(machine->alpha).text);
    if (!psim_study_find(study, "beta"))
        phrases_add(phrases, "β = %s", psim_show_time_per_byte(machine->beta).text);
    if (!psim_study_find(study, "switching") && machine->switching == PSIM_CUT_THROUGH)
        phrases_add(phrases, "cut-through");
    if (!psim_study_find(study, "switching") && has_topology && !ranks_vary &&
        machine->switching == PSIM_PIPELINED)
        phrases_add(phrases, "pipelined");
    if (machine->inside.ranks > 1 && !study_varies_node_link(study) &&
        psim_link_is_free(&machine->inside.link))
        phrases_add(phrases, "a node's link is free");
    if (!psim_study_find(study, "hop-latency") && machine->hop_latency > 0)
        phrases_add(phrases, "%s a hop", psim_show_time(machine->hop_latency).text);
}

double study_alpha_over_beta(const PsimStudy *study)
{
    double size = psim_alpha_over_beta(&study->job.machine);
    bool varies = psim_study_find(study, "alpha") || psim_study_find(study, "beta") ||
                  psim_study_find(study, "hop-latency");
    bool has_network = psim_ranks(&study->job) > 1 || psim_study_ranks(study);
    return !varies && study->job.machine.times.count == 0 && has_network && isfinite(size) ? size
                                                                                           : 0;
}

void report_alpha_over_beta(Report *report, const PsimStudy *study)
{
    double size = study_alpha_over_beta(study);
    if (size > 0)
        report_fact(report, "n* = α/β",
                    "%s%s: a longer message spends more on transfer than on latency",
                    psim_show_quantity(PSIM_UNIT_BYTES, size, 4).text,
                    study->job.machine.hop_latency > 0 ? ", with one hop in α" : "");
}

bool study_computes_for_free(const PsimStudy *study)
{
    PsimJob job = study->job;
    job.algorithm = study->algorithms[0];
    if (psim_study_find(study, "node-rate") || psim_study_find(study, "compute") ||
        psim_study_find(study, "node-memory-bandwidth") || psim_has_accelerator(&job.machine))
        return false;
    if (psim_is_program(&job))
        return job.workload.program.compute == PSIM_COMPUTE_NONE;
    return job.algorithm->family->sized_in == PSIM_SIZED_IN_KEYS &&
           psim_computing_is_free(&job.machine);
}

static void add_node(GPtrArray *phrases, const PsimStudy *study)
{
    const PsimProcessor *node = &study->job.machine.node;
    bool cores_vary = psim_study_find(study, "node-cores");
    if (study_computes_for_free(study))
        phrases_add(phrases, "computing is free");
    else if (!psim_study_find(study, "node-rate") && node->op_cost.numerator > 0)
        phrases_add(phrases, "%s a %s", psim_show_rate(node->op_cost).text,
                    cores_vary || node->cores > 1 || study->job.machine.inside.ranks > 1 ? "core"
                                                                                         : "node");
    if (!cores_vary && node->cores > 1)
        phrases_add(phrases, "%s cores a node", psim_show_count((uint64_t)node->cores).text);
}

/* To be freed; NULL if it has none, or that varies. */
static char *size_in_words(const PsimStudy *study, const PsimFamily *family)
{
    const PsimWorkload *workload = &study->job.workload;
    uint64_t shares = study->sizes_grow ? (uint64_t)psim_ranks(&study->job) : 1;
    const char *times_p = study->sizes_grow ? " × p" : "";
    if (family->contract && workload->values.width > 0)
        return g_strconcat(psim_show_count_of(workload->values.count, "number").text, " in all",
                           NULL);
    if (family->sized_in == PSIM_SIZED_IN_BYTES && !psim_study_find(study, "bytes"))
        return g_strconcat("n = ", psim_show_size(workload->bytes / shares).text, times_p, NULL);
    if (family->sized_in == PSIM_SIZED_IN_KEYS && !psim_study_find(study, "keys"))
        return g_strdup_printf("%s%s %s",
                               psim_show_count(psim_keys_for(family, workload) / shares).text,
                               times_p, family->is_kernel ? family->size_meaning : "keys");
    return NULL;
}

static void add_sizes(GPtrArray *phrases, const PsimStudy *study)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < study->algorithm_count; i++) {
        char *size = size_in_words(study, study->algorithms[i]->family);
        if (size && g_hash_table_add(said, size))
            phrases_add(phrases, "%s", size);
    }
}

bool study_states(const char *setting)
{
    static const char *const stated[] = {
        "topology",   "nodes",     "alpha",       "beta",    "bytes", "keys",       "node-rate",
        "node-cores", "switching", "hop-latency", "program", "ranks", "node-ranks", NULL};
    return g_strv_contains(stated, setting);
}

Report *study_report_new(const PsimStudy *study, bool with_size, const GPtrArray *conditions)
{
    g_autoptr(GPtrArray) phrases = phrases_new();
    add_machine(phrases, study);
    add_node(phrases, study);
    if (with_size)
        add_sizes(phrases, study);
    for (guint i = 0; i < conditions->len; i++)
        g_ptr_array_add(phrases, g_strdup(conditions->pdata[i]));
    g_autofree char *text = phrases_join(phrases);
    Report *report = report_new();
    report->subtitle = g_utf8_make_valid(text, -1);
    report->prints_titles = true;
    return report;
}

PsimText study_value(const PsimStudy *study, const PsimVariable *variable, size_t point)
{
    return psim_variable_show(variable, psim_study_index(study, variable, point));
}

char *study_point_name(const PsimStudy *study, size_t point, const PsimVariable *except)
{
    g_autoptr(GPtrArray) phrases = phrases_new();
    for (const PsimVariable *variable = study->variables;
         variable < study->variables + study->variable_count; variable++)
        if (psim_variable_leader(variable) != except)
            phrases_add(phrases, "%s = %s", variable->name,
                        study_value(study, variable, point).text);
    return phrases_join(phrases);
}

void study_add_columns(const PsimStudy *study, Table *table)
{
    for (const PsimVariable *variable = study->variables;
         variable < study->variables + study->variable_count; variable++)
        table_column(table, variable->numbers ? 'r' : 'l', variable->name);
}

void study_add_cells(const PsimStudy *study, size_t point, Table *table)
{
    for (const PsimVariable *variable = study->variables;
         variable < study->variables + study->variable_count; variable++)
        table_cell(table, "%s", study_value(study, variable, point).text);
}
