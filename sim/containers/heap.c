#include "sim/containers/heap.h"

#include "sim/containers/sanitizers.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    HEADER = sizeof(uint64_t), /* a block's size lies just before it */
    GRAIN = 16,
    FIRST_CHUNK = 16 << 10,
    LARGEST_CHUNK = 32 << 20,
    HUGE_PAGE = 2 << 20,
};

typedef struct PsimLargeBlock {
    struct PsimLargeBlock *next, **link_to_it;
    uint64_t padding, size;
} LargeBlock;

G_STATIC_ASSERT(sizeof(LargeBlock) % GRAIN == 0);

void psim_prefer_huge_pages(G_GNUC_UNUSED void *start, G_GNUC_UNUSED size_t size)
{
#ifdef MADV_HUGEPAGE
    size_t lead = -(uintptr_t)start % HUGE_PAGE;
    if (start && size >= lead + HUGE_PAGE)
        madvise((char *)start + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

/* ---- Large blocks ---- */

G_GNUC_NO_INLINE static void *resize_large(PsimHeap *heap, void *old, size_t size)
{
    LargeBlock *block =
        size < PTRDIFF_MAX - sizeof *block
            ? g_try_realloc(old ? (LargeBlock *)old - 1 : NULL, sizeof *block + size)
            : NULL;
    if (!block)
        return NULL;
    psim_prefer_huge_pages(block, size);
    if (!old)
        *block = (LargeBlock){.next = heap->large, .link_to_it = &heap->large};
    block->size = size;
    *block->link_to_it = block;
    if (block->next)
        block->next->link_to_it = &block->next;
    return block + 1;
}

static void free_large(LargeBlock *block)
{
    *block->link_to_it = block->next;
    if (block->next)
        block->next->link_to_it = block->link_to_it;
    g_free(block);
}

void psim_heap_clear(PsimHeap *heap)
{
    for (LargeBlock *block = heap->large, *next; block; block = next) {
        next = block->next;
        g_free(block);
    }
    *heap = (PsimHeap){0};
}

/* ---- Small blocks ---- */

/* A checker of memory must see every block. */
static inline gboolean is_small(size_t size)
{
    return !PSIM_MEMORY_IS_CHECKED && size <= 256 * GRAIN - HEADER;
}

/* Up to 16 grains each number is a class, and then there are four to a doubling. */
static inline unsigned class_of(size_t size)
{
    unsigned last_grain = (unsigned)(size + HEADER - 1) / GRAIN;
    unsigned shift = g_bit_storage(last_grain) - 3;
    return last_grain < 16 ? last_grain : 4 + 4 * shift + (last_grain >> shift);
}

static size_t room_in(unsigned class)
{
    return GRAIN * (class < 16 ? class + 1 : (size_t)(class % 4 + 5) << (class / 4 - 2));
}

G_GNUC_NO_INLINE static void *cut(PsimHeap *heap, size_t room)
{
    if ((size_t)(heap->end - heap->fresh) < room) {
        size_t size = CLAMP(2 * heap->chunk_size, FIRST_CHUNK, LARGEST_CHUNK);
        char *chunk = resize_large(heap, NULL, size);
        if (!chunk)
            return NULL;
        heap->chunk_size = size;
        heap->fresh = chunk + GRAIN - HEADER;
        heap->end = chunk + size;
    }
    heap->fresh += room;
    return heap->fresh - room + HEADER;
}

static inline void *take_small(PsimHeap *heap, size_t size)
{
    unsigned class = class_of(size);
    void *block = heap->free[class];
    if (block)
        __builtin_prefetch(heap->free[class] = *(void **)block);
    else if (!(block = cut(heap, room_in(class))))
        return NULL;
    ((uint64_t *)block)[-1] = size;
    return block;
}

/* ---- Both ---- */

void psim_heap_free(PsimHeap *heap, void *block)
{
    size_t size = psim_heap_size_of(block);
    if (!is_small(size)) {
        free_large((LargeBlock *)block - 1);
        return;
    }
    *(void **)block = heap->free[class_of(size)];
    heap->free[class_of(size)] = block;
}

static inline void *take(PsimHeap *heap, size_t size)
{
    return is_small(size) ? take_small(heap, size) : resize_large(heap, NULL, size);
}

void *psim_heap_resize(PsimHeap *heap, void *old, size_t size)
{
    if (!old)
        return take(heap, size);
    size_t old_size = psim_heap_size_of(old);
    if (!is_small(old_size) && !is_small(size))
        return resize_large(heap, old, size);
    if (is_small(old_size) && is_small(size) && class_of(old_size) == class_of(size)) {
        ((uint64_t *)old)[-1] = size;
        return old;
    }
    void *block = take(heap, size);
    if (block) {
        memcpy(block, old, MIN(size, old_size));
        psim_heap_free(heap, old);
    }
    return block;
}
