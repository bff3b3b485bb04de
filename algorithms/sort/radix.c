/* Radix sort in base b, from the lowest of d digits to the highest. Each pass is a counting sort by
 * one digit across all ranks. A key's position among all keys is the sum of three counts:
 *
 *     the keys with a smaller digit, on any rank       from an allreduce
 *     the keys with the same digit on earlier ranks    from a scan
 *     those before it on its own rank
 *
 * An all-to-all then takes each key to the rank that owns its position. Keys with the same digit
 * keep their order, which is why the work of the earlier passes survives. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/buckets.h"
#include "algorithms/sort/steps/counters.h"

#define COST "d(4γn/p + 5γb + 2 log p (α + βwb + γb) + (p−1)(α + βwn/p²))"

typedef struct {
    int64_t origin;
    uint64_t place, base;
} Digit;

static size_t digit_of(const void *rule, int64_t key, G_GNUC_UNUSED size_t index)
{
    const Digit *digit = rule;
    return psim_key_distance(digit->origin, key) / digit->place % digit->base;
}

static void sort_by_digit(const PsimGroup *world, PsimSort *sort, PsimBuckets digits, Digit digit)
{
    psim_phase(world, "count");
    psim_fill_buckets(world, sort, digits, digit_of, &digit);
    psim_charge_moves(world, sort->keys, psim_counting_steps(sort->keys.count, digit.base));
    psim_charge_misses(world, psim_counting_misses(world, sort->keys, digit.base));
}

/* For each digit, the position of this rank's first key with that digit. */
static PsimVector first_positions(const PsimGroup *world, const PsimSort *sort, PsimBuckets digits)
{
    PsimVector counts = psim_new_counters(world, sort, digits.number);
    PsimVector positions = psim_new_counters(world, sort, digits.number);
    for (size_t d = 0; d < digits.number; d++)
        psim_add_to_counter(counts, d, digits.starts[d + 1] - digits.starts[d]);

    psim_phase(world, "sum the counts");
    psim_exclusive_scan(world, &psim_scan_doubling, counts, positions, psim_counter_sum(counts));
    psim_allreduce(world, &psim_allreduce_doubling, counts, counts, psim_counter_sum(counts));
    for (size_t d = 0, smaller = 0; d < digits.number; smaller += psim_counter(counts, d++))
        psim_add_to_counter(positions, d, smaller);
    psim_charge_moves(world, sort->keys, digits.number);
    psim_free(world, counts);
    return positions;
}

/* The rank's keys are in order of position, so each owner gets one stretch of them. */
static void send_to_owners(const PsimGroup *world, PsimSort *sort, PsimBuckets digits,
                           PsimVector positions)
{
    PsimBuckets parts = psim_new_buckets(world, (size_t)world->size);
    int owner = 0;
    for (size_t d = 0; d < digits.number; d++) {
        /* The keys with this digit have the positions from `first` up to `end`. */
        size_t first = psim_counter(positions, d);
        size_t end = first + digits.starts[d + 1] - digits.starts[d];
        for (; psim_share_start(world, sort, owner) < end; owner++) {
            size_t owners_first = MAX(psim_share_start(world, sort, owner), first);
            parts.starts[owner] = digits.starts[d] + (owners_first - first);
        }
    }
    while (owner <= world->size)
        parts.starts[owner++] = sort->keys.count;

    psim_phase(world, "all-to-all");
    psim_send_buckets(world, sort, parts);
    psim_free_buckets(world, parts);
}

static void radix_sort(const PsimGroup *world, PsimSort *sort)
{
    Digit digit = {psim_radix_origin(sort), 1, sort->options->radix_base};
    PsimBuckets digits = psim_new_buckets(world, digit.base);
    for (int pass = 1; pass <= psim_radix_passes(sort); pass++, digit.place *= digit.base) {
        sort_by_digit(world, sort, digits, digit);
        if (world->size > 1) {
            PsimVector positions = first_positions(world, sort, digits);
            send_to_owners(world, sort, digits, positions);
            psim_free(world, positions);
            sort_by_digit(world, sort, digits, digit); /* they came in the order of their senders */
        }
        psim_show_keys(world, sort->keys, "digit %d", pass);
    }
    psim_free_buckets(world, digits);
}

static uint64_t passes_of(const PsimJob *job)
{
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(job, &options);
    return (uint64_t)psim_radix_passes(&sort);
}

static PsimFormula cost(const PsimJob *job)
{
    uint64_t base = psim_sort_options(job).radix_base, block = psim_block_keys(job);
    PsimWide counting = psim_moving_time(job, psim_counting_steps(block, base));
    if (psim_ranks(job) == 1)
        return psim_sort_formula(job, "2γd(n + b)", passes_of(job) * counting, NULL);
    PsimWide adding = psim_moving_time(job, base);
    PsimWide round = psim_message_time(job, base * psim_counter_width(job->workload.keys)) + adding;
    return psim_sort_formula(job, COST,
                             passes_of(job) *
                                 (2 * counting + adding + round * 2 * psim_log_p(job) +
                                  psim_spreading_time(job, block * psim_key_width(job))),
                             "the formula assumes that keys spread evenly over the nodes");
}

static PsimFormula formula(const PsimJob *job)
{
    return psim_with_symbols(cost(job), "d = %s in base b = %s",
                             psim_show_count_of(passes_of(job), "digit").text,
                             psim_show_count(psim_sort_options(job).radix_base).text);
}

static uint64_t messages(const PsimJob *job)
{
    return passes_of(job) * (psim_messages_p_squared(job) + 2 * psim_messages_p_log_p(job));
}

static uint64_t extra_bytes(const PsimJob *job)
{
    uint64_t for_a_digit = sizeof(size_t) + (uint64_t)4 * psim_counter_width(job->workload.keys);
    return psim_all_to_all_bytes(job) +
           psim_messages_p(job) * psim_sort_options(job).radix_base * for_a_digit;
}

const PsimAlgorithm psim_sort_radix = {
    .name = "radix",
    .family = &psim_sort_family,
    .idea = "A stable counting sort across all nodes for each digit, from the lowest up.",
    .cost = COST " for d digits in base b",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_RADIX,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = extra_bytes,
             .rounds = passes_of},
    .run.sort = radix_sort,
};
