/* Memory that can be freed all at once. A run makes millions of small, short-lived blocks, on which
 * malloc spends a fifth of a large sort: it visits a block's neighbours, and uses small pages. Here
 * they are cut from large chunks, and a freed one waits for the next of about its size. */
#ifndef PSIM_SIM_CONTAINERS_HEAP_H
#define PSIM_SIM_CONTAINERS_HEAP_H

#include <stddef.h>
#include <stdint.h>

enum { PSIM_SIZE_CLASSES = 32 };

/* All zeros is an empty one. */
typedef struct {
    void *free[PSIM_SIZE_CLASSES];
    char *fresh, *end; /* what is left of the latest chunk */
    size_t chunk_size;
    struct PsimLargeBlock *large; /* those of malloc, the chunks among them */
} PsimHeap;

/* As realloc: `old` may be NULL, and stays as it is if the result is NULL. */
void *psim_heap_resize(PsimHeap *heap, void *old, size_t size);
void psim_heap_free(PsimHeap *heap, void *block);
void psim_heap_clear(PsimHeap *heap);

static inline size_t psim_heap_size_of(const void *block)
{
    return ((const uint64_t *)block)[-1];
}

/* For memory that will be used: one fault then brings in 2 MiB, not 4 KiB. */
void psim_prefer_huge_pages(void *start, size_t size);

#endif
