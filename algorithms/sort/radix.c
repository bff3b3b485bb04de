/* Radix sort in base b, from the lowest of d digits to the highest. In a pass every node counts its
 * keys by one digit. A scan and an allreduce of the counts give each key its position among all
 * keys, and an all-to-all takes it to the node that owns the position. Keys with the same digit
 * keep their order, which is why the work of the earlier passes survives.
 *
 * Cost: d(4n/p + 5b + 2 log₂ p (α + βb + b) + (p−1)(α + βn/p²)); on one node 2d(n + b) */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/buckets.h"
#include "algorithms/sort/steps/counters.h"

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
}

/* Cuts keys that are sorted by a digit into the parts that each rank should get. */
static void cut(const PsimGroup *world, const PsimSort *sort, PsimBuckets digits, PsimBuckets parts)
{
    PsimVector counts = psim_new_counters(world, sort, digits.number);
    PsimVector earlier = psim_new_counters(world, sort, digits.number);
    for (size_t d = 0; d < digits.number; d++)
        psim_add_to_counter(counts, d, digits.starts[d + 1] - digits.starts[d]);
    psim_phase(world, "sum the counts");
    psim_exclusive_scan(world, &psim_scan_doubling, counts, earlier, psim_counter_sum(counts));
    psim_allreduce(world, &psim_allreduce_doubling, counts, counts, psim_counter_sum(counts));

    int rank = 0;
    for (size_t d = 0, end = 0; d < digits.number; d++) {
        size_t own_position = end + psim_counter(earlier, d);
        end += psim_counter(counts, d);
        for (; psim_share_start(world, sort, rank) < end; rank++) {
            size_t skipped = MAX(psim_share_start(world, sort, rank), own_position) - own_position;
            parts.starts[rank] = MIN(digits.starts[d] + skipped, digits.starts[d + 1]);
        }
    }
    for (; rank <= world->size; rank++)
        parts.starts[rank] = sort->keys.count;
    psim_charge_moves(world, sort->keys, digits.number);
    psim_free(world, earlier);
    psim_free(world, counts);
}

static void radix_sort(const PsimGroup *world, PsimSort *sort)
{
    Digit digit = {psim_radix_origin(sort), 1, sort->options->radix_base};
    PsimBuckets digits = psim_new_buckets(world, digit.base);
    PsimBuckets parts = psim_new_buckets(world, (size_t)world->size);
    for (int pass = 1; pass <= psim_radix_passes(sort); pass++, digit.place *= digit.base) {
        sort_by_digit(world, sort, digits, digit);
        if (world->size > 1) {
            cut(world, sort, digits, parts);
            psim_phase(world, "all-to-all");
            psim_send_buckets(world, sort, parts);
            sort_by_digit(world, sort, digits, digit); /* they came in the order of their senders */
        }
        psim_show_keys(world, sort->keys, "digit %d", pass);
    }
    psim_free_buckets(world, parts);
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
        return psim_sort_formula(job, "2d(n + b)", passes_of(job) * counting, NULL);
    PsimWide adding = psim_moving_time(job, base);
    PsimWide round = psim_message_time(job, base * psim_counter_width(job->workload.keys)) + adding;
    return psim_sort_formula(job, "d(4n/p + 5b + 2 log p (α + βb + b) + (p−1)(α + βn/p²))",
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
    .cost = "d(4n/p + 5b + 2 log p (α + βb + b) + (p−1)(α + βn/p²)) for d digits in base b",
    .shape = PSIM_SHAPE_CUBE,
    .formula = formula,
    .messages = messages,
    .sort = {.takes = PSIM_TAKES_RADIX,
             .keys_matter = PSIM_IN_PARALLEL,
             .extra_bytes = extra_bytes,
             .rounds = passes_of},
    .run.sort = radix_sort,
};
