/* What the output says about a run's computing: the roofline, offloading and memory lines. */
#include "algorithms/kernels/kernel.h"
#include "report/run/topics/topic.h"
#include "sim/units.h"

#include <math.h>

static void workload(GPtrArray *phrases, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    if (job->algorithm->family == &psim_read_family)
        phrases_add(phrases, "%s at stride %s",
                    psim_show_count_of(job->workload.threads, "thread").text,
                    psim_show_count(job->workload.stride).text);
    if (run->outcome.result.work.offloads > 0)
        phrases_add(phrases, "offloaded");
}

static const char *if_summed(const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    bool is_summed = psim_ranks(job) > 1 && job->algorithm->family != &psim_read_family;
    bool shares_nodes = job->machine.inside.ranks > 1;
    return !is_summed ? "" : shares_nodes ? ", summed over the ranks" : ", summed over the nodes";
}

/* "compute" or "memory": the roof that set more of the time; NULL if the work took none. */
static const char *roof_name(const PsimRoofline *roofline)
{
    if (roofline->memory_bound > roofline->compute_bound)
        return "memory";
    return roofline->compute_bound > 0 ? "compute" : NULL;
}

/* Totals stop at the largest count. */
static bool is_counted(uint64_t total)
{
    return total < UINT64_MAX;
}

static void add_roofline(Report *report, const PsimJobRun *run, const PsimRoofline *work)
{
    if (work->ops == 0)
        return;
    if (is_counted(work->ops) && is_counted(work->bytes))
        report_fact(report, "work", "%s and %s%s; %s operations a byte",
                    psim_show_count_of(work->ops, "operation").text,
                    psim_show_size_briefly(work->bytes).text, if_summed(run),
                    psim_show_number((double)work->ops / (double)MAX(work->bytes, 1), 3).text);
    if (roof_name(work))
        report_fact(report, "roofline", "memory %s, compute %s: %s-bound",
                    psim_show_long_time(work->bytes_time).text,
                    psim_show_long_time(work->ops_time).text, roof_name(work));
}

static bool has_lines(const PsimWorkTotals *work)
{
    return work->lines > 0 && is_counted(work->fetched_bytes);
}

static void add_lines(Report *report, const PsimWorkTotals *work)
{
    report_fact(report, "lines", "%s fetched, of %s each; %s useful (%s of %s)",
                psim_show_count(work->lines).text,
                psim_show_size(work->fetched_bytes / work->lines).text,
                psim_show_share(work->useful_bytes, work->fetched_bytes).text,
                psim_show_size_briefly(work->useful_bytes).text,
                psim_show_size_briefly(work->fetched_bytes).text);
}

static PsimWide time_on_accelerator(const PsimWorkTotals *work)
{
    return work->accelerator.compute_bound + work->accelerator.memory_bound;
}

static PsimWide time_offloaded(const PsimWorkTotals *work)
{
    return work->copying_in + time_on_accelerator(work) + work->copying_out;
}

static void add_offload(Report *report, const PsimJobRun *run)
{
    const PsimWorkTotals *work = &run->outcome.result.work;
    PsimWide with = time_offloaded(work), without = work->without_offload;
    report_fact(report, "offload", "copy in %s + kernel %s + copy out %s = %s",
                psim_show_long_time(work->copying_in).text,
                psim_show_long_time(time_on_accelerator(work)).text,
                psim_show_long_time(work->copying_out).text, psim_show_long_time(with).text);
    if (*if_summed(run))
        report_fact(report, "", "these times are%s", if_summed(run) + 1);
    if (psim_computing_is_free(&run->job.machine))
        report_fact(report, "", "it cannot pay while the node computes for free: give --node-rate");
    else
        report_fact(report, "", "it %s: the same work takes %s without it",
                    with < without ? "paid" : "did not pay", psim_show_long_time(without).text);
}

static void add_bound(Report *report, const PsimJobRun *run)
{
    const PsimResult *result = &run->outcome.result;
    PsimBound bound = psim_bound(result);
    if (bound.name)
        report_fact(report, "bound", "by %s, with %s of the critical path", bound.phrase,
                    psim_show_share((uint64_t)bound.time, (uint64_t)result->time).text);
    else if (run->job.algorithm->family->is_kernel && psim_computing_is_free(&run->job.machine))
        report_fact(report, "bound",
                    "by nothing, as computing is free: use the machine 'gpu', or "
                    "give --node-rate and --node-memory-bandwidth");
}

static void summary(Report *report, const PsimJobRun *run)
{
    const PsimJob *job = &run->job;
    const PsimWorkTotals *work = &run->outcome.result.work;
    bool is_kernel = job->algorithm->family->is_kernel;
    add_bound(report, run);
    if (is_kernel)
        add_roofline(report, run, work->offloads > 0 ? &work->accelerator : &work->node);
    if (has_lines(work))
        add_lines(report, work);
    if (work->miss_time > 0)
        report_fact(report, "cache misses", "%s, which take %s%s",
                    psim_show_count(work->misses).text, psim_show_long_time(work->miss_time).text,
                    if_summed(run));
    if (work->offloads > 0)
        add_offload(report, run);
    else if (is_kernel && psim_has_accelerator(&job->machine))
        report_fact(report, "offload", "none: this ran on the node, and --offload would move it");
    if (work->delay > 0)
        report_fact(report, "unevenness", "added %s of computing%s",
                    psim_show_long_time(work->delay).text, if_summed(run));
    else if (psim_is_uneven(&job->machine) && psim_computing_is_free(&job->machine))
        report_fact(report, "unevenness",
                    "has no effect while computing is free: give --node-rate");
}

static void record_total(Record *record, const char *name, bool known, PsimWide time)
{
    record_count_if(record, name, known && time < PSIM_TIME_OVERFLOW, (uint64_t)time);
}

/* Only with --what-if, which all the runs of a command share. */
static void record_what_if(Record *record, const PsimJobRun *run)
{
    for (size_t i = 0; run->what_if.is_asked && i < PSIM_CHANGE_COUNT; i++) {
        const PsimRerun *rerun = &run->what_if.after[i];
        g_autofree char *name = g_strconcat("what_if_", psim_changes[i].name, "_ps", NULL);
        if (psim_changes[i].name)
            record_count_if(record, name, !run->error && rerun->is_known, (uint64_t)rerun->time);
    }
}

static void fields(Record *record, const PsimJobRun *run)
{
    const PsimWorkTotals *work = &run->outcome.result.work;
    PsimRoofline all = psim_all_work(work);
    bool finished = !run->error;
    bool offloaded = finished && work->offloads > 0, has_read = finished && has_lines(work);

    record_text(record, "limited_by", finished ? psim_bound(&run->outcome.result).name : NULL);
    record_text(record, "bound", finished ? roof_name(&all) : NULL);
    record_count_if(record, "ops", finished && is_counted(all.ops), all.ops);
    record_count_if(record, "memory_bytes", finished && is_counted(all.bytes), all.bytes);
    record_total(record, "ops_ps", finished, all.ops_time);
    record_total(record, "memory_ps", finished, all.bytes_time);

    record_total(record, "copy_in_ps", offloaded, work->copying_in);
    record_total(record, "kernel_ps", offloaded, time_on_accelerator(work));
    record_total(record, "copy_out_ps", offloaded, work->copying_out);
    record_total(record, "without_offload_ps", offloaded, work->without_offload);
    record_flag_if(record, "offload_paid", offloaded, time_offloaded(work) < work->without_offload);

    record_count_if(record, "lines", has_read, work->lines);
    record_real(record, "useful_share",
                has_read ? (double)work->useful_bytes / (double)work->fetched_bytes : NAN);
    record_what_if(record, run);

    size_t length = record->len;
    bool has_cache = finished && run->job.machine.node.memory_latency > 0;
    record_count_if(record, "misses", has_cache && is_counted(work->misses), work->misses);
    record_total(record, "miss_ps", has_cache, work->miss_time);
    record_mark_appended(record, length);
}

const Topic work_topic = {
    .workload = workload,
    .summary = summary,
    .fields = fields,
};
