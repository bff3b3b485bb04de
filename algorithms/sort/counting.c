/* Counting sort, for keys from a range of m values. Every rank counts how often it has each value,
 * and an allreduce sums the counts. Their running sum says where each value starts in the output,
 * so every rank can write out its own share of it. Only counts travel, and no keys. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/counters.h"

#define COST "2γ(n/p + m) + 2α log p + (2βw + γ)m(p−1)/p"

/* Each rank's counters, and the parts of others' that it is receiving. */
enum { TABLES_ON_A_RANK = 2 };

static void count(const PsimSort *sort, PsimVector counts)
{
    for (size_t i = 0; counts.data && i < sort->keys.count; i++)
        psim_add_to_counter(counts, psim_key_distance(sort->least, psim_key(sort->keys, i)), 1);
}

/* Overwrites the rank's keys with those of the output from position `first` on. */
static void write_out(const PsimSort *sort, PsimVector counts, size_t first)
{
    if (!counts.data || sort->keys.count == 0)
        return;
    size_t value = 0, position = 0;
    while (position + psim_counter(counts, value) <= first)
        position += psim_counter(counts, value++);
    for (size_t written = 0; written < sort->keys.count; value++) {
        position += psim_counter(counts, value);
        while (written < sort->keys.count && first + written < position)
            psim_set_key(sort->keys, written++, sort->least + (int64_t)value);
    }
}

static void show_counts(const PsimGroup *world, const PsimSort *sort, PsimVector counts)
{
    PsimNote note = {0};
    for (size_t value = 0; counts.data && value < counts.count && !note.is_full; value++)
        if (psim_counter(counts, value) > 0)
            psim_note(&note, "%s×%zu", psim_spell_key(sort, sort->least + (int64_t)value).text,
                      psim_counter(counts, value));
    psim_show_keys(world, sort->keys, "count (value×count%s)", note.text);
}

static void counting_sort(const PsimGroup *world, PsimSort *sort)
{
    psim_phase(world, "count");
    PsimVector counts = psim_new_counters(world, sort, psim_key_values(sort));
    count(sort, counts);
    psim_charge_moves(world, sort->keys, counts.count + sort->keys.count);
    psim_access_table(world, sort->keys.count, psim_bytes(counts));

    psim_phase(world, "sum the counts");
    psim_allreduce(world, &psim_allreduce_rabenseifner, counts, counts, psim_counter_sum(counts));
    show_counts(world, sort, counts);

    psim_phase(world, "write out");
    write_out(sort, counts, psim_share_start(world, sort, world->rank));
    psim_charge_moves(world, sort->keys, counts.count + sort->keys.count);
    psim_free(world, counts);
    psim_show_keys(world, sort->keys, "write out");
}

static uint64_t values_of(const PsimJob *job)
{
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(job, &options);
    return psim_key_values(&sort);
}

static PsimFormula formula(const PsimJob *job)
{
    uint64_t values = values_of(job), traded = values - values / (uint64_t)psim_ranks(job);
    PsimWide network = (PsimWide)psim_cost(
        job, 2 * psim_log_p(job), (PsimWide)2 * traded * psim_counter_width(job->workload.keys), 1);
    PsimFormula cost =
        psim_sort_formula(job, COST,
                          2 * psim_moving_time(job, psim_block_keys(job) + values) + network +
                              psim_moving_time(job, traded),
                          "the formula assumes that the counts halve evenly, log p times");
    return psim_with_symbols(cost, "m = %s", psim_show_count_of(values, "value").text);
}

static uint64_t tables(const PsimJob *job)
{
    return TABLES_ON_A_RANK * (uint64_t)psim_ranks(job);
}

static bool check(const PsimJob *job, GError **error)
{
    return psim_check_counters(job, tables(job), error);
}

static uint64_t extra_bytes(const PsimJob *job)
{
    return tables(job) * values_of(job) * psim_counter_width(job->workload.keys);
}

const PsimAlgorithm psim_sort_counting = {
    .name = "counting",
    .family = &psim_sort_family,
    .idea = "Nodes count each of the m possible values, sum the counts and write the keys out.",
    .cost = COST,
    .shape = PSIM_SHAPE_CUBE,
    .check = check,
    .restriction = "every node's m counters must fit in memory",
    .formula = formula,
    .messages = psim_messages_2p_log_p,
    .sort = {.keys_matter = PSIM_NEVER, .extra_bytes = extra_bytes},
    .run.sort = counting_sort,
};
