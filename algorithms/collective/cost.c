#include "algorithms/collective/cost.h"

uint64_t psim_grid_steps(const PsimJob *job)
{
    int rows = psim_machine_grid_rows(&job->machine.layout, psim_ranks(job));
    return (uint64_t)(rows + psim_ranks(job) / rows - 2);
}

size_t psim_element_width(const PsimJob *job)
{
    size_t width = job->algorithm->family->reduces || psim_has_values(job) ? sizeof(uint64_t) : 1;
    while ((job->workload.bytes & (width - 1)) != 0)
        width /= 2;
    return width;
}

uint64_t psim_elements(const PsimJob *job)
{
    return job->workload.bytes / psim_element_width(job);
}

PsimFormula psim_formula_in_parts(const PsimJob *job, const char *text, uint64_t startups,
                                  uint64_t parts, uint64_t cut)
{
    PsimFormula formula = {.text = text};
    if (psim_ranks(job) == 1)
        return formula;
    formula.time = psim_cost(job, startups, (PsimWide)parts * job->workload.bytes, cut);
    if (cut > 1 && psim_elements(job) % cut != 0)
        formula.inexact = "the vector does not divide evenly, so some messages are longer";
    return formula;
}

PsimFormula psim_formula(const PsimJob *job, const char *text, uint64_t startups, uint64_t sizes)
{
    return psim_formula_in_parts(job, text, startups, sizes, 1);
}

const char psim_iterations_overlap[] = "an iteration starts before the last has ended everywhere";

PsimFormula psim_may_overlap(const PsimJob *job, PsimFormula formula)
{
    if (!formula.inexact && job->workload.iterations > 1 && psim_ranks(job) > 2)
        formula.inexact = psim_iterations_overlap;
    return formula;
}

PsimFormula psim_formula_linear(const PsimJob *job)
{
    return psim_formula(job, "(p−1)(α + βn)", psim_p_less_1(job), psim_p_less_1(job));
}

PsimFormula psim_formula_tree(const PsimJob *job)
{
    return psim_formula(job, "⌈log₂ p⌉(α + βn)", psim_log_p(job), psim_log_p(job));
}

PsimFormula psim_formula_linear_blocks(const PsimJob *job)
{
    return psim_formula(job, "(p−1)(α + βb)", psim_p_less_1(job), psim_p_less_1(job));
}

PsimFormula psim_formula_tree_blocks(const PsimJob *job)
{
    return psim_formula(job, "⌈log₂ p⌉α + (p−1)βb", psim_log_p(job), psim_p_less_1(job));
}

static PsimFormula bound(const PsimJob *job, const char *text, uint64_t sizes)
{
    PsimFormula latency = psim_formula(job, text, psim_log_p(job), 0);
    PsimFormula transfer = psim_formula(job, text, 0, sizes);

    /* Each message's βn is rounded. With no α to make up for that, only whole picoseconds a byte
     * are certain. */
    PsimRatio beta = job->machine.beta;
    if (psim_startup_time(&job->machine) == 0 && transfer.time > 0)
        transfer.time = psim_time_for((PsimRatio){beta.numerator / beta.denominator, 1},
                                      psim_multiply_counts(sizes, job->workload.bytes));
    return latency.time > transfer.time ? latency : transfer;
}

PsimFormula psim_vector_bound(const PsimJob *job)
{
    return bound(job, "max(⌈log₂ p⌉α, βn)", 1);
}

PsimFormula psim_blocks_bound(const PsimJob *job)
{
    return bound(job, "max(⌈log₂ p⌉α, (p−1)βb)", psim_p_less_1(job));
}

uint64_t psim_messages_grid(const PsimJob *job)
{
    return psim_messages_p(job) * psim_grid_steps(job);
}
