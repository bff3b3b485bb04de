/* The engine's containers, against plain arrays. */
#include "sim/containers/heap.h"
#include "sim/containers/ordered_set.h"
#include "tests/sim/processes.h"

#include <string.h>

static bool holds_only(const unsigned char *block, size_t size, unsigned char value)
{
    return size == 0 || (block[0] == value && memcmp(block, block + 1, size - 1) == 0);
}

/* Each block is filled with its own number, so any two that overlap spoil each other. */
START_TEST(blocks_of_a_heap_keep_their_bytes)
{
    enum { BLOCKS = 200, STEPS = 20000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    PsimHeap heap = {0};
    unsigned char *blocks[BLOCKS] = {NULL};
    size_t sizes[BLOCKS] = {0};
    bool is_sound = true;
    for (int step = 0; step < STEPS; step++) {
        int i = g_rand_int_range(random, 0, BLOCKS);
        is_sound &= holds_only(blocks[i], sizes[i], (unsigned char)i);
        if (blocks[i] && g_rand_boolean(random)) {
            psim_heap_free(&heap, g_steal_pointer(&blocks[i]));
            sizes[i] = 0;
        }
        size_t size = (size_t)g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 15));
        blocks[i] = psim_heap_resize(&heap, blocks[i], size);
        is_sound &= holds_only(blocks[i], MIN(size, sizes[i]), (unsigned char)i) &&
                    psim_heap_size_of(blocks[i]) == size &&
                    (uintptr_t)blocks[i] % _Alignof(max_align_t) == 0;
        memset(blocks[i], i, sizes[i] = size);
    }
    ck_assert(is_sound);
    ck_assert_ptr_null(psim_heap_resize(&heap, blocks[0], SIZE_MAX));
    ck_assert(holds_only(blocks[0], sizes[0], 0));
    psim_heap_clear(&heap);
}
END_TEST

START_TEST(an_ordered_set_gives_back_its_least)
{
    enum { BOUND = 5000, STEPS = 20000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    char is_member[BOUND] = {0};
    PsimOrderedSet set;
    psim_ordered_set_init(&set, BOUND);
    int wrong = 0;
    for (int step = 0; step < STEPS; step++) {
        if (g_rand_int_range(random, 0, 10) < (step / 500 % 2 ? 2 : 7)) {
            int member = g_rand_int_range(random, 0, BOUND);
            psim_ordered_set_add(&set, member);
            is_member[member] = true;
            continue;
        }
        char *least = memchr(is_member, true, BOUND);
        wrong += psim_ordered_set_take(&set) != (least ? least - is_member : -1);
        if (least)
            *least = false;
    }
    ck_assert_int_eq(wrong, 0);
    psim_ordered_set_clear(&set);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, blocks_of_a_heap_keep_their_bytes);
    tcase_add_test(tests, an_ordered_set_gives_back_its_least);
}
