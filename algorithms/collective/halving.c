#include "algorithms/collective/halving.h"

PsimVector psim_part_held(PsimVector vector, int corner, int bit)
{
    for (int earlier = 1; earlier <= bit; earlier *= 2)
        vector = psim_piece(vector, (corner & earlier) != 0, 2);
    return vector;
}

void psim_halve_and_add(const PsimGroup *group, const PsimFold *fold, const PsimOperator *op,
                        PsimVector sum)
{
    for (int bit = 1; !fold->rests && bit < fold->corners; bit *= 2) {
        int partner = psim_across(fold, bit);
        bool is_upper = (fold->corner & bit) != 0;
        PsimVector given = psim_piece(sum, !is_upper, 2);
        sum = psim_piece(sum, is_upper, 2);
        psim_exchange_and_add(group, op, partner, given, partner, sum);
    }
}

PsimFormula psim_rabenseifner_formula(const PsimJob *job, const char *folded_text, uint64_t folds)
{
    uint64_t rounds = (uint64_t)psim_floor_log2((uint64_t)psim_ranks(job));
    uint64_t corners = UINT64_C(1) << rounds;
    if (psim_p_is_power_of_two(job))
        return psim_formula_in_parts(job, "2α log₂ p + 2βn(p−1)/p", 2 * rounds, 2 * (corners - 1),
                                     corners);
    return psim_formula_in_parts(job, folded_text, 2 * rounds + folds,
                                 2 * (corners - 1) + folds * corners, corners);
}
