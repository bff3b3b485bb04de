#include "algorithms/job_limits.h"

#include "algorithms/algorithm.h"
#include "sim/units.h"

/* ---- Data ---- */

static bool has_data(const PsimJob *job)
{
    return job->algorithm->family->data_bytes && !job->workload.no_data;
}

static bool fit_memory(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimLimits *limits = &job->options.limits;
    uint64_t base = psim_simulation_base_memory(&job->machine);
    if (!psim_check_memory(limits, base, "the nodes alone", error))
        return false;
    if (!has_data(job))
        return true;
    uint64_t needed = psim_add_counts(base, job->algorithm->family->data_bytes(job));
    if (psim_job_needs_data(job))
        return psim_check_memory(limits, needed, "the run's data", error);
    if (!psim_check_memory(limits, needed, "", NULL)) {
        outcome->unaffordable = needed;
        job->workload.no_data = true;
    }
    return true;
}

/* Data that fit in memory can still keep the host busy for hours, if they move often enough. */
static bool fit_handling(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    const PsimFamily *family = job->algorithm->family;
    uint64_t limit = job->options.limits.data;
    if (!has_data(job) || limit == 0)
        return true;
    uint64_t each = (family->handled_bytes ? family->handled_bytes : family->data_bytes)(job);
    uint64_t handled = psim_multiply_counts(each, job->workload.iterations);
    if (handled <= limit)
        return true;
    if (psim_job_needs_data(job))
        return psim_refuse(
            error, PSIM_ERROR_LIMIT,
            "%s would work through about %s of data here, and the limit is %s: raise "
            "--data-limit, or use fewer keys, nodes or iterations",
            job->algorithm->name, psim_show_size_briefly(handled).text, psim_show_size(limit).text);
    outcome->too_slow = "working through the data would pass --data-limit";
    job->workload.no_data = true;
    return true;
}

/* ---- Messages ---- */

/* Where nothing is sent, a rank's turn in an iteration takes the host as long as a message. */
static bool fit_iterations(const PsimJob *job, GError **error)
{
    uint64_t limit = job->options.limits.messages;
    uint64_t turns = psim_multiply_counts((uint64_t)psim_ranks(job), job->workload.iterations);
    return turns <= limit ||
           psim_refuse(error, PSIM_ERROR_LIMIT,
                       "%s would run %s times here, counting each rank, and the limit is %s: raise "
                       "--message-limit, or use fewer nodes or iterations",
                       job->algorithm->name, psim_show_count(turns).text,
                       psim_show_count(limit).text);
}

/* It errs on the low side, so that no run is refused that would have kept within the limit. */
static uint64_t fewest_hops(const PsimJob *job, uint64_t messages)
{
    const PsimLayout *layout = &job->machine.layout;
    uint64_t nodes = (uint64_t)layout->nodes;
    if (job->algorithm->default_pieces || messages + nodes < psim_messages_p_log_p(job))
        return messages;
    /* All ranks hear from all others, in stages or directly, and so from far away. */
    bool directly = job->algorithm->shape == PSIM_SHAPE_NONE && messages >= nodes * (nodes - 1);
    uint64_t far = (uint64_t)layout->topology->metrics(layout).diameter / 3;
    return MAX(messages, psim_multiply_counts(directly ? nodes * (nodes - 1) : nodes, far));
}

static bool fit_messages(PsimJob *job, GError **error)
{
    uint64_t limit = job->options.limits.messages;
    uint64_t each = job->algorithm->messages ? job->algorithm->messages(job) : 0;
    uint64_t messages = psim_multiply_counts(each, job->workload.iterations);
    if (job->algorithm->messages)
        job->options.expected_messages = MAX(messages, 1);
    if (limit == 0)
        return true;
    if (job->algorithm->messages && (each == 0 || psim_ranks(job) == 1) &&
        !fit_iterations(job, error))
        return false;
    /* Measuring a topology can take longer than a small run does. */
    bool is_small = psim_multiply_counts(messages, (uint64_t)psim_ranks(job)) <= limit;
    uint64_t hops = psim_multiply_counts(MAX(is_small ? each : fewest_hops(job, each), 1),
                                         job->workload.iterations);
    if (hops > limit)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "%s would send %s %s messages here, counting each hop, and the limit is "
                           "%s: raise --message-limit, or use fewer nodes, pieces or iterations",
                           job->algorithm->name, hops > messages ? "at least" : "about",
                           psim_show_count(hops).text, psim_show_count(limit).text);
    return true;
}

bool psim_job_fit_limits(PsimJob *job, PsimOutcome *outcome, GError **error)
{
    if (!fit_memory(job, outcome, error) || !fit_messages(job, error) ||
        !fit_handling(job, outcome, error))
        return false;
    outcome->sizes_only = job->workload.no_data;
    return true;
}
