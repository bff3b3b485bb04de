/* The generic rules by which MPICH 4.2 chooses an algorithm, in terms of psim's. */
#include "algorithms/collective/collective.h"

typedef struct {
    uint64_t p, bytes, elements;
    unsigned traits;
} Call;

/* Rabenseifner's algorithms give each corner of a hypercube a part of the vector. */
static bool can_halve(Call call)
{
    return call.elements >= UINT64_C(1) << psim_floor_log2(call.p);
}

static const PsimAlgorithm *allgather(Call call)
{
    uint64_t total = psim_multiply_counts(call.p, call.bytes);
    if (psim_is_power_of_two(call.p) && total < 524288)
        return &psim_allgather_doubling;
    return total < 81920 ? &psim_allgather_bruck : &psim_allgather_ring;
}

static const PsimAlgorithm *alltoall(Call call)
{
    if (call.traits & PSIM_PRIVATE_COUNTS)
        return &psim_alltoall_linear;
    if (call.p >= 8 && call.bytes <= 256)
        return &psim_alltoall_bruck;
    return call.bytes <= 32768 ? &psim_alltoall_linear : &psim_alltoall_pairwise;
}

static const PsimAlgorithm *reduce_scatter(Call call)
{
    bool is_short = psim_multiply_counts(call.p, call.bytes) < 524288;
    return is_short && !(call.traits & PSIM_NOT_COMMUTATIVE) ? &psim_reduce_scatter_halving
                                                             : &psim_reduce_scatter_pairwise;
}

const PsimAlgorithm *psim_mpich_collective(const PsimFamily *family, int size, uint64_t bytes,
                                           uint64_t elements, unsigned traits)
{
    Call call = {(uint64_t)size, bytes, elements, traits};
    bool counts_are_known = !(traits & PSIM_PRIVATE_COUNTS);
    if (family == &psim_broadcast_family)
        return size < 8 || bytes <= 12288 ? &psim_broadcast_binomial
                                          : &psim_broadcast_scatter_allgather;
    if (family == &psim_reduce_family)
        return bytes > 2048 && can_halve(call) ? &psim_reduce_rabenseifner : &psim_reduce_binomial;
    if (family == &psim_allreduce_family)
        return bytes > 8 && can_halve(call) ? &psim_allreduce_rabenseifner
                                            : &psim_allreduce_doubling;
    if (family == &psim_scatter_family)
        return counts_are_known ? &psim_scatter_binomial : &psim_scatter_linear;
    if (family == &psim_gather_family)
        return counts_are_known ? &psim_gather_binomial : &psim_gather_linear;
    if (family == &psim_allgather_family)
        return allgather(call);
    if (family == &psim_alltoall_family)
        return alltoall(call);
    if (family == &psim_reduce_scatter_family)
        return reduce_scatter(call);
    return family == &psim_scan_family ? &psim_scan_doubling : &psim_barrier_dissemination;
}
