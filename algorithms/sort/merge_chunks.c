/* Merge sort in one level. The root cuts its keys into k chunks and sends each rank its share of
 * them. The ranks sort each chunk and send them back, and the root merges all k at once. With a
 * quadratic local sort more chunks mean less sorting, so even one rank gains, until the merge
 * takes over. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/buckets.h"

static size_t chunks_among(uint64_t keys, const PsimSortOptions *options)
{
    return MAX(MIN(keys, options->chunks), 1);
}

/* Where a chunk starts among all keys. */
static size_t chunk_start(const PsimSort *sort, size_t chunk)
{
    return psim_piece_start(sort->total, chunk, chunks_among(sort->total, sort->options));
}

static size_t first_chunk(const PsimGroup *world, const PsimSort *sort, int rank)
{
    return psim_piece_start(chunks_among(sort->total, sort->options), (size_t)rank,
                            (size_t)world->size);
}

/* A rank's part of the root's keys. */
static PsimVector share_of(const PsimGroup *world, const PsimSort *sort, int rank)
{
    size_t first = chunk_start(sort, first_chunk(world, sort, rank));
    return psim_slice(sort->keys, first,
                      chunk_start(sort, first_chunk(world, sort, rank + 1)) - first);
}

static void sort_chunks(const PsimGroup *world, PsimSort *sort)
{
    psim_show_keys(world, sort->keys, "deal");
    psim_phase(world, "local sort");
    size_t end = first_chunk(world, sort, world->rank + 1);
    for (size_t chunk = first_chunk(world, sort, world->rank), at = 0; chunk < end; chunk++) {
        size_t length = chunk_start(sort, chunk + 1) - chunk_start(sort, chunk);
        psim_local_sort(world, sort, psim_slice(sort->keys, at, length));
        at += length;
    }
    psim_show_keys(world, sort->keys, "sort the chunks");
    psim_phase(world, "collect");
}

static void root(const PsimGroup *world, PsimSort *sort)
{
    size_t chunks = chunks_among(sort->total, sort->options);
    int busy = (int)MIN(chunks, (size_t)world->size);
    for (int rank = 1; rank < busy; rank++)
        psim_send(world, rank, share_of(world, sort, rank), 0);
    psim_keep_keys(world, sort, share_of(world, sort, 0));
    sort_chunks(world, sort);

    psim_resize(world, &sort->keys, sort->total);
    for (int rank = 1; rank < busy; rank++)
        psim_recv(world, rank, share_of(world, sort, rank), 0);
    psim_show_keys(world, sort->keys, "collect");

    psim_phase(world, "merge");
    PsimBuckets runs = psim_new_buckets(world, chunks);
    for (size_t chunk = 0; chunk <= chunks; chunk++)
        runs.starts[chunk] = chunk_start(sort, chunk);
    psim_merge_runs(world, sort, runs.starts, chunks);
    psim_free_buckets(world, runs);
    psim_show_keys(world, sort->keys, "merge");
}

static void worker(const PsimGroup *world, PsimSort *sort)
{
    psim_replace_keys(world, sort, psim_recv_new(world, 0, sort->keys, 0));
    sort_chunks(world, sort);
    psim_send(world, 0, sort->keys, 0);
    psim_keep_keys(world, sort, psim_head(sort->keys, 0));
    psim_show_keys(world, sort->keys, "collect");
}

static void merge_sort(const PsimGroup *world, PsimSort *sort)
{
    psim_phase(world, "deal");
    if (world->rank == 0)
        root(world, sort);
    else if ((size_t)world->rank < chunks_among(sort->total, sort->options))
        worker(world, sort);
}

static PsimFormula formula(const PsimJob *job)
{
    PsimSortOptions options = psim_sort_options(job);
    uint64_t keys = job->workload.keys, chunks = chunks_among(keys, &options);
    uint64_t busy = MIN(chunks, (uint64_t)psim_ranks(job));
    uint64_t each = psim_piece_start(chunks, 1, busy), length = psim_piece_start(keys, 1, chunks);
    PsimFormula formula = psim_sort_formula(
        job, "2(p−1)(α + βwn/p) + ⌈k/p⌉ sort(n/k) + merge(n, k)",
        psim_sending_time(job, each * length) * 2 * (busy - 1) +
            each * psim_sorting_time(job, length) + psim_merging_time(job, keys, chunks),
        NULL);
    if (keys % chunks != 0 || chunks % (uint64_t)psim_ranks(job) != 0)
        formula.inexact = "the keys or the chunks do not divide evenly";
    return psim_with_symbols(formula, "k = %s", psim_show_count_of(chunks, "chunk").text);
}

const PsimAlgorithm psim_sort_merge_chunks = {
    .name = "merge-chunks",
    .family = &psim_sort_family,
    .idea = "The nodes sort k chunks of the root's keys, and the root merges them all at once.",
    .cost = "2(p−1)(α + βwn/p) + ⌈k/p⌉ sort(n/k) + γn log k, or + γnk if the merge scans",
    .formula = formula,
    .messages = psim_messages_2p,
    .sort = {.takes = PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_CHUNKS | PSIM_TAKES_MERGE,
             .keys_matter = PSIM_NEVER,
             .ends_on_root = true,
             .first_key = psim_all_on_root},
    .run.sort = merge_sort,
};
