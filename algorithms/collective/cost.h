/* The formulas of collectives. L is ⌈log₂ p⌉; n, a whole vector, or b, a block, is --bytes. */
#ifndef PSIM_ALGORITHMS_COLLECTIVE_COST_H
#define PSIM_ALGORITHMS_COLLECTIVE_COST_H

#include "algorithms/algorithm.h"

G_BEGIN_DECLS

static inline uint64_t psim_p_less_1(const PsimJob *job)
{
    return (uint64_t)psim_ranks(job) - 1;
}

static inline bool psim_p_is_power_of_two(const PsimJob *job)
{
    return psim_is_power_of_two((uint64_t)psim_ranks(job));
}

/* rows + columns − 2, in the grid of psim_machine_grid_rows. */
uint64_t psim_grid_steps(const PsimJob *job);

/* The bytes of one element of a job's vectors, and how many of them make up --bytes. */
size_t psim_element_width(const PsimJob *job);
uint64_t psim_elements(const PsimJob *job);

/* startups·α + sizes·βn. On one rank, this and the next are 0. */
PsimFormula psim_formula(const PsimJob *job, const char *text, uint64_t startups, uint64_t sizes);

/* startups·α + parts·βn/cut, which is exact only if the vector can be cut evenly. */
PsimFormula psim_formula_in_parts(const PsimJob *job, const char *text, uint64_t startups,
                                  uint64_t parts, uint64_t cut);

/* For an algorithm in which no rank is busy throughout, so that its iterations overlap. The formula
 * is then marked as inexact, with that text. */
extern const char psim_iterations_overlap[];
PsimFormula psim_may_overlap(const PsimJob *job, PsimFormula formula);

/* Formulas that several algorithms have. */
PsimFormula psim_formula_linear(const PsimJob *job);        /* (p−1)(α + βn) */
PsimFormula psim_formula_tree(const PsimJob *job);          /* L(α + βn) */
PsimFormula psim_formula_linear_blocks(const PsimJob *job); /* (p−1)(α + βb) */
PsimFormula psim_formula_tree_blocks(const PsimJob *job);   /* Lα + (p−1)βb */

/* Lower bounds. The number of ranks that have heard from a rank at most doubles with each α, and
 * some port must pass the whole vector, or p − 1 blocks. */
PsimFormula psim_vector_bound(const PsimJob *job);
PsimFormula psim_blocks_bound(const PsimJob *job);

/* p for each step of a grid. */
uint64_t psim_messages_grid(const PsimJob *job);

G_END_DECLS

#endif
