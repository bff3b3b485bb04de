#include "algorithms/alltoall/stripes.h"

static int count_in(int blocks, PsimStripes stripes)
{
    int period = 2 * stripes.bit;
    int set = blocks / period * stripes.bit + MAX(blocks % period - stripes.bit, 0);
    return stripes.set ? set : blocks - set;
}

static void copy_stripes(const PsimBlocks *blocks, PsimStripes stripes, PsimVector packed,
                         bool pack)
{
    size_t at = 0;
    int first = stripes.set ? stripes.bit : 0;
    for (; psim_has_data(packed) && first < blocks->number; first += 2 * stripes.bit) {
        size_t count = (size_t)MIN(stripes.bit, blocks->number - first) * blocks->each;
        PsimVector stripe = psim_slice(blocks->vector, psim_block_start(blocks, first), count);
        PsimVector place = psim_slice(packed, at, count);
        psim_copy(pack ? place : stripe, pack ? stripe : place);
        at += count;
    }
}

void psim_exchange_stripes(const PsimGroup *group, const PsimBlocks *blocks, PsimStripes stripes,
                           int to, int from)
{
    size_t count = (size_t)count_in(blocks->number, stripes) * blocks->each;
    PsimVector outgoing = psim_alloc_like(group, blocks->vector, count);
    PsimVector incoming = psim_alloc_like(group, blocks->vector, count);
    copy_stripes(blocks, stripes, outgoing, true);
    psim_exchange(group, to, outgoing, from, incoming, PSIM_COLLECTIVE_TAG);
    copy_stripes(blocks, stripes, incoming, false);
    psim_free(group, outgoing);
    psim_free(group, incoming);
}

PsimFormula psim_stripes_formula(const PsimJob *job)
{
    uint64_t blocks = 0;
    for (int bit = 1; bit < psim_ranks(job); bit *= 2)
        blocks += (uint64_t)count_in(psim_ranks(job), (PsimStripes){bit, true});
    const char *text = psim_p_is_power_of_two(job) ? "log₂ p·(α + βbp/2)"
                                                   : "⌈log₂ p⌉α + βb·(the 1 bits in 0 to p−1)";
    return psim_formula(job, text, psim_log_p(job), blocks);
}
