/* What the output says about sorts. */
#include "algorithms/sort/family/family.h"
#include "cli/output/layout.h"
#include "cli/report/sort_measures.h"
#include "cli/report/topic.h"
#include "sim/units.h"

#include <math.h>

static const double VISIBLY_ABOVE_ONE = 1.005;

/* ---- The workload ---- */

static const char *choice(const char *setting, unsigned index)
{
    return setting_find(setting)->choices[index];
}

static bool applies(const char *setting, const Run *run)
{
    return setting_find(setting)->applies(&run->settings.job);
}

/* What differs from the defaults. */
static void workload(GString *phrases, const Run *run)
{
    const PsimSortOptions *options = &run->settings.job.workload.sort;
    if (run->settings.job.algorithm->family == &psim_sort_family &&
        psim_key_width(&run->settings.job) == sizeof(int64_t))
        g_string_append(phrases, " of 8 bytes");
    if (applies("distribution", run) && options->distribution != PSIM_KEYS_UNIFORM)
        g_string_append_printf(phrases, ", distribution %s",
                               choice("distribution", options->distribution));
    if (applies("key-range", run) && options->key_range > 0)
        g_string_append_printf(phrases, ", below %s", psim_show_count(options->key_range).text);
    if (applies("scatter", run) && options->scatter)
        g_string_append(phrases, ", starting and ending on rank 0");
    if (applies("local-sort", run) && options->local_sort != PSIM_LOCAL_QUICK)
        g_string_append_printf(phrases, ", local %s sort",
                               choice("local-sort", options->local_sort));
    if (applies("samples", run) && options->samples != PSIM_DEFAULT_SAMPLES)
        g_string_append_printf(phrases, ", s = %s", psim_show_count(options->samples).text);
    if (applies("exchange", run) && options->exchange == PSIM_EXCHANGE_ONE_WAY)
        g_string_append(phrases, ", one-way exchanges");
    if (applies("stop-early", run) && options->stop_early)
        g_string_append(phrases, ", stopping early");
    if (applies("chunks", run) && options->chunks > 0)
        g_string_append_printf(phrases, ", k = %s", psim_show_count(options->chunks).text);
    if (applies("merge", run) && options->merge == PSIM_MERGE_SCAN)
        g_string_append(phrases, ", merging by scan");
    if (applies("radix-base", run) && options->radix_base != PSIM_DEFAULT_RADIX_BASE)
        g_string_append_printf(phrases, ", base %s", psim_show_count(options->radix_base).text);
}

/* ---- The run ---- */

/* p nodes cannot do the same work more than p times as fast, so they must have done less. */
static void explain_excess(GString *page, const Run *run)
{
    const PsimJob *job = &run->settings.job;
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (sort_efficiency(run, sort->one_node_time) >= VISIBLY_ABOVE_ONE)
        append_labelled(
            page, "",
            "above 1 is a trick: %s sort does less work on p short lists than on a long one",
            choice("local-sort", job->workload.sort.local_sort));
    else if (sort_efficiency(run, sort->sequential_time) >= VISIBLY_ABOVE_ONE)
        append_labelled(page, "", "above 1 is no gain from parallelism: %s",
                        run->outcome.result.work.offloads > 0
                            ? "the comparison sort has no accelerator"
                            : "this beats n log₂ n steps on one node too");
}

static void append_measure(GString *page, const char *label, const Run *run,
                           double (*measure)(const Run *, PsimTime), bool against_itself)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    PsimText against_best = psim_show_number(measure(run, sort->sequential_time), 3);
    if (against_itself)
        append_labelled(page, label, "%s against the best, %s against itself", against_best.text,
                        psim_show_number(measure(run, sort->one_node_time), 3).text);
    else
        append_labelled(page, label, "%s", against_best.text);
}

static void append_speedups(GString *page, const Run *run)
{
    const PsimJob *job = &run->settings.job;
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (psim_computing_is_free(&job->machine))
        append_lack_of_speedup(page);
    if (isnan(sort_speedup(run, sort->sequential_time)))
        return;
    PsimText best = psim_show_time_briefly(sort->sequential_time);
    bool against_itself = psim_ranks(job) > 1 && sort->one_node_time > 0 &&
                          sort->one_node_time != sort->sequential_time;
    if (against_itself)
        append_labelled(page, "one node", "%s by the best comparison sort, %s by %s itself",
                        best.text, psim_show_time_briefly(sort->one_node_time).text,
                        job->algorithm->name);
    else
        append_labelled(page, "one node", "%s by the best comparison sort%s", best.text,
                        sort->one_node_time == sort->sequential_time ? ", and by this one too"
                                                                     : "");
    append_measure(page, "speed-up", run, sort_speedup, against_itself);
    if (psim_ranks(job) > 1) {
        append_measure(page, "efficiency", run, sort_efficiency, against_itself);
        explain_excess(page, run);
    }
}

static void summary(GString *page, const Run *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    if (!has_sorted(run))
        return;
    append_speedups(page, run);
    if (psim_ranks(&run->settings.job) == 1)
        return;
    if (run->settings.job.algorithm->sort.ends_on_root)
        append_labelled(page, "balance", "all keys end on rank 0");
    else if (sort->min_keys == sort->max_keys)
        append_labelled(page, "balance", "%s on every node; imbalance 0%%",
                        psim_show_count_of(sort->max_keys, "key").text);
    else
        append_labelled(page, "balance", "%s to %s on a node; imbalance %s%%",
                        psim_show_count(sort->min_keys).text,
                        psim_show_count_of(sort->max_keys, "key").text,
                        psim_show_number(100 * sort_imbalance(run), 3).text);
}

static void fields(Record *record, const Run *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    bool known = has_sorted(run);
    record_count_if(record, "min_keys", known, sort->min_keys);
    record_count_if(record, "max_keys", known, sort->max_keys);
    record_real(record, "imbalance", sort_imbalance(run));
    record_count_if(record, "sequential_ps", known && sort->sequential_time > 0,
                    (uint64_t)sort->sequential_time);
    record_real(record, "speedup", sort_speedup(run, sort->sequential_time));
    record_real(record, "efficiency", sort_efficiency(run, sort->sequential_time));
    record_count_if(record, "one_node_ps", known && sort->one_node_time > 0,
                    (uint64_t)sort->one_node_time);
    record_real(record, "relative_speedup", sort_speedup(run, sort->one_node_time));
    record_real(record, "relative_efficiency", sort_efficiency(run, sort->one_node_time));
}

const Topic sort_topic = {
    .workload = workload,
    .summary = summary,
    .fields = fields,
};
