/* A sort written in C++ against psim.h. Every rank sends its keys to rank 0, which puts them into a
 * heap and takes them out in order. */
#include <psim.h>

#include <cmath>
#include <functional>
#include <queue>
#include <vector>

static void through_a_heap(const PsimGroup *world, PsimSort *sort)
{
    if (world->rank > 0) {
        psim_send(world, 0, sort->keys, 0);
        psim_resize(world, &sort->keys, 0);
        return;
    }
    for (int from = 1; from < world->size; from++)
        psim_append_keys(world, sort, psim_recv_new(world, from, sort->keys, 0));

    std::priority_queue<int64_t, std::vector<int64_t>, std::greater<int64_t>> heap;
    size_t n = sort->keys.count;
    for (size_t i = 0; i < n; i++)
        heap.push(psim_key(sort->keys, i));
    for (size_t i = 0; i < n; i++, heap.pop())
        psim_set_key(sort->keys, i, heap.top());
    psim_charge_moves(world, sort->keys, 2 * n * uint64_t(std::log2(n + 1)));
}

/* C++ wants the members in the order in which algorithms/algorithm.h declares them. */
static const PsimAlgorithm my_heap = {
    .name = "my-heap",
    .family = &psim_sort_family,
    .run = {.sort = through_a_heap},
};

PSIM_EXPORT(&my_heap);
