/* What the output says about sorts. */
#include "algorithms/sort/family/family.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

#include <math.h>

static const double VISIBLY_ABOVE_ONE = 1.005;

/* ---- The workload ---- */

static PsimText local_sort_name(const PsimSortOptions *options)
{
    const char *method = psim_local_sort_names[options->local_sort];
    PsimText name;
    g_snprintf(name.text, sizeof name.text, "%s%s", method,
               g_str_has_suffix(method, "sort") ? "" : " sort");
    return name;
}

/* What differs from the defaults. */
static void workload(GPtrArray *phrases, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    const PsimSortOptions *options = &job->workload.sort;
    if (job->algorithm->family != &psim_sort_family)
        return;
    if (psim_key_width(job) == sizeof(int64_t)) {
        g_autofree char *size = g_ptr_array_steal_index(phrases, 0);
        g_ptr_array_insert(phrases, 0, g_strconcat(size, " of 8 bytes", NULL));
    }
    if (psim_sort_generates_keys(job) && options->distribution != PSIM_KEYS_UNIFORM)
        phrases_add(phrases, "distribution %s", psim_distribution_names[options->distribution]);
    if (psim_sort_generates_keys(job) && options->key_range > 0)
        phrases_add(phrases, "below %s", psim_show_count(options->key_range).text);
    if (options->scatter)
        phrases_add(phrases, "starting and ending on rank 0");
    if (psim_sort_takes(job, PSIM_TAKES_LOCAL_SORT) && options->local_sort != PSIM_LOCAL_QUICK)
        phrases_add(phrases, "local %s", local_sort_name(options).text);
    if (psim_sort_takes(job, PSIM_TAKES_SAMPLES) &&
        psim_sort_options(job).pivot == PSIM_PIVOT_SAMPLED &&
        options->samples != PSIM_DEFAULT_SAMPLES)
        phrases_add(phrases, "s = %s", psim_show_count(options->samples).text);
    if (psim_sort_takes(job, PSIM_TAKES_PIVOT) && options->pivot != PSIM_PIVOT_SAMPLED)
        phrases_add(phrases, "the %s key as pivot", psim_pivot_names[options->pivot]);
    if (psim_sort_takes(job, PSIM_TAKES_EXCHANGE) && options->exchange == PSIM_EXCHANGE_ONE_WAY)
        phrases_add(phrases, "one-way exchanges");
    if (psim_sort_takes(job, PSIM_TAKES_STOP_EARLY) && options->stop_early)
        phrases_add(phrases, "stopping early");
    if (psim_sort_takes(job, PSIM_TAKES_CHUNKS) && options->chunks > 0)
        phrases_add(phrases, "k = %s", psim_show_count(options->chunks).text);
    if (psim_sort_takes(job, PSIM_TAKES_MERGE) && options->merge == PSIM_MERGE_SCAN)
        phrases_add(phrases, "merging by scan");
    if (psim_sort_uses_radix(job) && options->radix_base != PSIM_DEFAULT_RADIX_BASE)
        phrases_add(phrases, "base %s", psim_show_count(options->radix_base).text);
}

/* ---- The run ---- */

/* p nodes cannot do the same work more than p times as fast, so they must have done less. */
static void explain_excess(Report *report, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (psim_efficiency(run, sort->one_node_time) >= VISIBLY_ABOVE_ONE)
        report_fact(report, "",
                    "above 1 is a trick: %s does less work on p short lists than on a long one",
                    local_sort_name(&job->workload.sort).text);
    else if (psim_efficiency(run, sort->sequential_time) >= VISIBLY_ABOVE_ONE)
        report_fact(report, "", "above 1 is no gain from parallelism: %s",
                    run->outcome.result.work.offloads > 0
                        ? "the comparison sort has no accelerator"
                        : "this beats n log₂ n steps on one node too");
}

static void add_measure(Report *report, const char *label, const PsimJobRun *run,
                        double (*measure)(const PsimJobRun *, PsimTime), bool against_itself)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    PsimText against_best = psim_show_number(measure(run, sort->sequential_time), 3);
    if (against_itself)
        report_fact(report, label, "%s against the best, %s against itself", against_best.text,
                    psim_show_number(measure(run, sort->one_node_time), 3).text);
    else
        report_fact(report, label, "%s", against_best.text);
}

static void add_speedups(Report *report, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (psim_computing_is_free(&job->machine))
        report_fact(report, "speed-up", NO_SPEEDUP);
    if (isnan(psim_speedup(run, sort->sequential_time)))
        return;
    PsimText best = psim_show_time_briefly(sort->sequential_time);
    bool against_itself = psim_ranks(job) > 1 && sort->one_node_time > 0 &&
                          sort->one_node_time != sort->sequential_time;
    if (against_itself)
        report_fact(report, "one node", "%s by the best comparison sort, %s by %s itself",
                    best.text, psim_show_time_briefly(sort->one_node_time).text,
                    job->algorithm->name);
    else
        report_fact(report, "one node", "%s by the best comparison sort%s", best.text,
                    sort->one_node_time == sort->sequential_time ? ", and by this one too" : "");
    add_measure(report, "speed-up", run, psim_speedup, against_itself);
    if (psim_ranks(job) > 1) {
        add_measure(report, "efficiency", run, psim_efficiency, against_itself);
        explain_excess(report, run);
    }
}

static void summary(Report *report, const PsimJobRun *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (!sort->is_sort)
        return;
    add_speedups(report, run);
    if (psim_ranks(&run->job) == 1)
        return;
    if (run->job.algorithm->sort.ends_on_root)
        report_fact(report, "balance", "all keys end on rank 0");
    else if (sort->min_keys == sort->max_keys)
        report_fact(report, "balance", "%s on every node; imbalance 0%%",
                    psim_show_count_of(sort->max_keys, "key").text);
    else
        report_fact(report, "balance", "%s to %s on a node; imbalance %s%%",
                    psim_show_count(sort->min_keys).text,
                    psim_show_count_of(sort->max_keys, "key").text,
                    psim_show_number(100 * psim_imbalance(run), 3).text);
}

static void fields(Record *record, const PsimJobRun *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    bool known = !run->error && sort->is_sort;
    record_count_if(record, "min_keys", known, sort->min_keys);
    record_count_if(record, "max_keys", known, sort->max_keys);
    record_real(record, "imbalance", psim_imbalance(run));
}

const Topic sort_topic = {
    .workload = workload,
    .summary = summary,
    .fields = fields,
};
