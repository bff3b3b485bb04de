/* Quicksort with a pool of work. The master holds all keys and a queue of sublists that are not
 * sorted yet, and deals them out to idle workers. A worker sorts a sublist of at most n/k keys;
 * a longer one it partitions, and both sides go back into the queue. The sort is over when the
 * queue is empty and every worker is idle: an empty queue alone is not enough. */
#include "algorithms/sort/family/family.h"
#include "algorithms/sort/steps/pivot.h"

enum { MASTER = 0 };
enum { SUBLIST, STOP, SORTED, LOW_SIDE, HIGH_SIDE }; /* tags */

static void worker(const PsimGroup *world, PsimSort *sort)
{
    PsimGroup alone = psim_alone(world);
    size_t longest_to_sort = psim_piece_start(sort->total, 1, sort->options->chunks);
    while (psim_probe(world, MASTER, PSIM_ANY).tag == SUBLIST) {
        psim_replace_keys(world, sort, psim_recv_new(world, MASTER, sort->keys, SUBLIST));
        if (sort->keys.count <= longest_to_sort) {
            psim_phase(world, "local sort");
            psim_local_sort(world, sort, sort->keys);
            psim_phase(world, "reply");
            psim_send_eager(world, MASTER, sort->keys, SORTED);
        } else {
            psim_phase(world, "partition");
            size_t cut =
                psim_partition_own_keys(&alone, sort, psim_agree_on_pivot(&alone, sort, 1, 2));
            psim_phase(world, "reply");
            psim_send_eager(world, MASTER, psim_head(sort->keys, cut), LOW_SIDE);
            psim_send_eager(world, MASTER, psim_tail(sort->keys, cut), HIGH_SIDE);
        }
        psim_keep_keys(world, sort, psim_head(sort->keys, 0));
    }
    psim_recv(world, MASTER, PSIM_EMPTY, STOP);
}

/* Sublists are slices of the master's keys. */
typedef struct {
    PsimVector queue; /* of sublists; those from `dealt` up to `queued` are waiting */
    size_t dealt, queued;
    PsimVector *held_by; /* each worker */
    int *idle, idle_count;
} Pool;

static void add_to_queue(const PsimGroup *world, Pool *pool, PsimVector sublist)
{
    if (sublist.count < 2)
        return;
    if (pool->queued == pool->queue.count)
        psim_resize(world, &pool->queue, 2 * pool->queued);
    ((PsimVector *)pool->queue.data)[pool->queued++] = sublist;
}

static void deal(const PsimGroup *world, Pool *pool)
{
    while (pool->idle_count > 0 && pool->dealt < pool->queued) {
        int worker = pool->idle[--pool->idle_count];
        pool->held_by[worker] = ((PsimVector *)pool->queue.data)[pool->dealt++];
        psim_send(world, worker, pool->held_by[worker], SUBLIST);
    }
}

static void take_reply(const PsimGroup *world, PsimSort *sort, Pool *pool, size_t number)
{
    PsimStatus reply = psim_probe(world, PSIM_ANY, PSIM_ANY);
    PsimVector sublist = pool->held_by[reply.source];
    psim_recv(world, reply.source, sublist, reply.tag);
    if (reply.tag == LOW_SIDE) {
        size_t cut = reply.bytes / sublist.width;
        psim_recv(world, reply.source, psim_tail(sublist, cut), HIGH_SIDE);
        add_to_queue(world, pool, psim_head(sublist, cut));
        add_to_queue(world, pool, psim_tail(sublist, cut));
    }
    pool->idle[pool->idle_count++] = reply.source;

    size_t first = (size_t)((char *)sublist.data - (char *)sort->keys.data) / sublist.width;
    psim_show_keys(world, sort->keys, "reply %zu (rank %d has %s positions %zu to %zu)", number,
                   reply.source, reply.tag == SORTED ? "sorted" : "partitioned", first,
                   first + sublist.count - 1);
}

static void master(const PsimGroup *world, PsimSort *sort)
{
    int workers = world->size - 1;
    PsimVector held_by = psim_alloc(world, (size_t)world->size, sizeof(PsimVector));
    PsimVector idle = psim_alloc(world, (size_t)workers, sizeof(int));
    Pool pool = {psim_alloc(world, 1, sizeof(PsimVector)), .held_by = held_by.data,
                 .idle = idle.data};
    for (int worker = workers; worker > 0; worker--)
        pool.idle[pool.idle_count++] = worker;
    add_to_queue(world, &pool, sort->keys);

    psim_phase(world, "deal");
    for (size_t reply = 1; pool.dealt < pool.queued || pool.idle_count < workers; reply++) {
        deal(world, &pool);
        take_reply(world, sort, &pool, reply);
    }
    psim_phase(world, "stop");
    for (int worker = 1; worker <= workers; worker++)
        psim_send(world, worker, PSIM_EMPTY, STOP);
    psim_free(world, pool.queue);
    psim_free(world, idle);
    psim_free(world, held_by);
}

static void quicksort(const PsimGroup *world, PsimSort *sort)
{
    if (world->size == 1)
        psim_sort_own_keys(world, sort);
    else if (world->rank == MASTER)
        master(world, sort);
    else
        worker(world, sort);
}

/* About 2k sublists are sorted, at two messages each, and as many partitioned, at three. */
static uint64_t messages(const PsimJob *job)
{
    return psim_messages_p(job) + 10 * MIN(psim_sort_options(job).chunks, job->workload.keys);
}

/* If each partition takes off only one key, the others pass through the master again and again. */
static uint64_t rounds(const PsimJob *job)
{
    const PsimSortOptions *options = &job->workload.sort;
    bool is_ordered =
        psim_sort_generates_keys(job) &&
        (options->distribution == PSIM_KEYS_SORTED || options->distribution == PSIM_KEYS_REVERSED ||
         options->distribution == PSIM_KEYS_STAGGERED);
    bool takes_an_end = options->pivot == PSIM_PIVOT_FIRST || options->pivot == PSIM_PIVOT_LAST;
    return is_ordered && takes_an_end && psim_ranks(job) > 1 ? job->workload.keys / 2
                                                             : psim_log_p(job);
}

const PsimAlgorithm psim_sort_quicksort_farm = {
    .name = "quicksort-farm",
    .family = &psim_sort_family,
    .idea = "A master deals sublists to idle workers, who partition long ones and sort short ones.",
    .cost = "at least 2γn for the first partitions, and 2βwn(log k + 1) through the master",
    .messages = messages,
    .sort = {.takes =
                 PSIM_TAKES_LOCAL_SORT | PSIM_TAKES_SAMPLES | PSIM_TAKES_PIVOT | PSIM_TAKES_CHUNKS,
             .keys_matter = PSIM_IN_PARALLEL,
             .ends_on_root = true,
             .first_key = psim_all_on_root,
             .rounds = rounds},
    .run.sort = quicksort,
};
