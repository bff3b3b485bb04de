#include "algorithms/algorithm.h"

static bool is_power_of_two(int ranks)
{
    return psim_is_power_of_two((uint64_t)ranks);
}

static bool is_square(int ranks)
{
    uint64_t side = psim_floor_sqrt((PsimWide)ranks);
    return side * side == (uint64_t)ranks;
}

static bool is_one(int ranks)
{
    return ranks == 1;
}

const PsimNodeRule psim_one_node = {"1", is_one};
const PsimNodeRule psim_power_of_two_nodes = {"a power of two", is_power_of_two};
const PsimNodeRule psim_square_nodes = {"a square", is_square};

char *psim_node_rule_advice(const PsimNodeRule *rule, int ranks)
{
    if (rule == &psim_one_node)
        return g_strdup_printf("1, not %d: give -p 1", ranks);
    int below = ranks, above = ranks;
    while (below > 0 && !rule->admits(below))
        below--;
    while (above <= PSIM_MAX_NODES && !rule->admits(above))
        above++;
    if (below > 0 && above <= PSIM_MAX_NODES)
        return g_strdup_printf("%s, not %d: use %d or %d nodes", rule->text, ranks, below, above);
    return g_strdup_printf("%s, not %d: use %d nodes", rule->text, ranks,
                           below > 0 ? below : above);
}

PsimTime psim_cost(const PsimJob *job, uint64_t startups, PsimWide bytes, uint64_t bytes_divisor)
{
    PsimRatio beta = job->machine.beta;
    PsimWide latency = (PsimWide)startups * (uint64_t)psim_startup_time(&job->machine);
    if (beta.numerator == 0)
        return psim_time_clamp(latency);

    /* Whole bytes and the fraction of one go separately, so that no product passes 128 bits.
     * Counting in halves of a picosecond lets the sum be rounded half up. */
    PsimWide whole_bytes = bytes / bytes_divisor;
    if (whole_bytes > INT64_MAX / 2)
        return PSIM_TIME_OVERFLOW;
    PsimWide halves = 2 * whole_bytes * beta.numerator +
                      2 * (bytes % bytes_divisor) * beta.numerator / bytes_divisor;
    PsimWide transfer = (halves / beta.denominator + 1) / 2;
    return psim_time_clamp(latency + transfer);
}

uint64_t psim_messages_p(const PsimJob *job)
{
    return (uint64_t)psim_ranks(job);
}

uint64_t psim_messages_p_log_p(const PsimJob *job)
{
    return psim_messages_p(job) * psim_log_p(job);
}

uint64_t psim_messages_2p(const PsimJob *job)
{
    return 2 * psim_messages_p(job);
}

uint64_t psim_messages_2p_log_p(const PsimJob *job)
{
    return 2 * psim_messages_p_log_p(job);
}

uint64_t psim_messages_p_squared(const PsimJob *job)
{
    return psim_messages_p(job) * psim_messages_p(job);
}

uint64_t psim_messages_p_pieces(const PsimJob *job)
{
    return psim_multiply_counts(psim_messages_p(job), job->workload.pieces);
}

void psim_trial_passed(PsimTrial *trial, const char *checked)
{
    if (trial->outcome->verdict == PSIM_UNVERIFIED) {
        trial->outcome->verdict = PSIM_VERIFIED;
        trial->outcome->checked = checked;
    }
}

void psim_trial_failed(PsimTrial *trial, const char *format, ...)
{
    if (trial->outcome->verdict == PSIM_WRONG)
        return;
    va_list arguments;
    va_start(arguments, format);
    trial->outcome->verdict = PSIM_WRONG;
    trial->outcome->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}
