#include "sim/coroutine/coroutine.h"

#include "sim/containers/heap.h"
#include "sim/containers/sanitizers.h"
#include "sim/coroutine/context.h"
#include "sim/coroutine/stack_memory.h"

#include <glib.h>
#include <string.h>

/* ---- The frames of a coroutine while it is off the shared stack ---- */

/* Ranks that wait at the same place leave nearly the same frames. Packing keeps only the words that
 * differ from a sample, which takes a sixth of the memory but is slower than a plain copy. Each run
 * of 32 words becomes a mask of those that differ, followed by those words. */
enum { ALIGNMENT = 16, LARGEST_PACKED = 2048, WORD = sizeof(uint32_t), RUN = 32 };

/* The first frames of each size. */
typedef struct {
    uint32_t words[LARGEST_PACKED / WORD];
    bool is_taken;
} FrameSample;

/* Four words at a time, of which saved frames have a whole number. */
static uint32_t differences(const char *frames, const uint32_t *usual, size_t count)
{
    typedef uint32_t __attribute__((vector_size(16), may_alias, aligned(WORD))) Four;
    Four bits = {1, 2, 4, 8}, mask = {0};
    for (size_t i = 0; i < count; i += 4, bits <<= 4)
        mask |= (Four)(*(const Four *)(frames + i * WORD) != *(const Four *)(usual + i)) & bits;
    return mask[0] | mask[1] | mask[2] | mask[3];
}

/* A packed copy is known by being smaller than its frames. Returns its size. */
G_GNUC_NO_INLINE static size_t pack(uint32_t *packed, const char *frames, size_t count,
                                    FrameSample *sample)
{
    uint32_t *usual = sample->words;
    if (!sample->is_taken)
        memcpy(usual, frames, count * WORD);
    sample->is_taken = true;

    uint32_t *next = packed;
    for (size_t start = 0; start < count; start += RUN) {
        uint32_t mask = *next++ =
            differences(frames + start * WORD, usual + start, MIN(RUN, count - start));
        for (; mask != 0; mask &= mask - 1)
            memcpy(next++, frames + (start + (size_t)__builtin_ctz(mask)) * WORD, WORD);
    }
    return (size_t)(next - packed) * WORD;
}

/* Reuses `*saved`, or replaces it; false if memory ran out. Without samples it does not pack. */
static bool store_frames(PsimHeap *heap, void **saved, const void *frames, size_t size,
                         FrameSample *samples)
{
    uint32_t packed[LARGEST_PACKED / WORD * (RUN + 1) / RUN];
    if (samples && size <= LARGEST_PACKED) {
        size_t packed_size = pack(packed, frames, size / WORD, &samples[size / ALIGNMENT]);
        frames = packed_size < size ? packed : frames;
        size = MIN(size, packed_size);
    }
    if (samples || !*saved || psim_heap_size_of(*saved) < size) {
        void *room = psim_heap_resize(heap, *saved, size);
        if (!room)
            return false;
        *saved = room;
    }
    memcpy(*saved, frames, size);
    return true;
}

static void restore_frames(const void *saved, void *frames, size_t size, const FrameSample *samples)
{
    const uint32_t *next = saved;
    if (!samples || psim_heap_size_of(saved) >= size) {
        memcpy(frames, next, size);
        return;
    }
    memcpy(frames, samples[size / ALIGNMENT].words, size);
    for (size_t start = 0; start < size / WORD; start += RUN)
        for (uint32_t mask = *next++; mask != 0; mask &= mask - 1)
            memcpy((char *)frames + (start + (size_t)__builtin_ctz(mask)) * WORD, next++, WORD);
}

/* Makes it a plain copy, which may be read and written. */
G_GNUC_NO_INLINE static void unpack_frames(PsimHeap *heap, void **saved, size_t size,
                                           const FrameSample *samples)
{
    void *plain = psim_heap_resize(heap, NULL, size);
    if (!plain)
        g_error("out of memory");
    restore_frames(*saved, plain, size, samples);
    psim_heap_free(heap, *saved);
    *saved = plain;
}

/* ---- Stacks ---- */

struct PsimStacks {
    PsimStackMemory memory;
    void (*body)(void *);
    void *argument;

    char *shared_bottom, *shared_top; /* NULL with private stacks */
    PsimCoroutine *occupant;          /* whose frames are on the shared stack */
    FrameSample *samples;             /* NULL unless frames are packed */
    PsimHeap saved_frames;

    PsimCoroutine *running; /* or the last that ran */
    bool in_use;
    PsimCoroutineState state;
    int crash_signal;

    void *home; /* the context of whoever resumed the running coroutine */
    const void *home_bottom;
    size_t home_size;
    PsimStacks *outer;
};

/* Thread-local, because neither a new context nor a signal handler takes an argument of ours. */
static _Thread_local PsimStacks *innermost;

static _Noreturn void leave_for_good(PsimStacks *stacks, PsimCoroutineState state)
{
    void *abandoned;
    stacks->state = state;
    sanitizer_leave(NULL, stacks->home_bottom, stacks->home_size);
    psim_context_switch(&abandoned, stacks->home);
    __builtin_unreachable();
}

static void on_fault(int signal, const char *address)
{
    PsimStacks *stacks = innermost;
    if (!stacks || !stacks->in_use)
        return;
    bool hit_guard = psim_stack_near(&stacks->memory, address) >= 0;
    stacks->crash_signal = signal;
    leave_for_good(stacks, hit_guard ? PSIM_COROUTINE_OVERFLOWED : PSIM_COROUTINE_CRASHED);
}

PsimStacks *psim_stacks_new(int count, size_t stack_size, PsimStackMode mode, void (*body)(void *),
                            void *argument)
{
    PsimStackMemory memory;
    bool shared = mode != PSIM_STACKS_PRIVATE;
    if (!psim_stack_memory_map(&memory, shared ? 1 : count, stack_size))
        return NULL;
    PsimStacks *stacks = g_new(PsimStacks, 1);
    *stacks =
        (PsimStacks){.memory = memory, .body = body, .argument = argument, .outer = innermost};
    if (shared) {
        stacks->shared_bottom = psim_stack_bottom(&memory, 0);
        stacks->shared_top = stacks->shared_bottom + memory.stack_size;
    }
    if (mode == PSIM_STACKS_PACKED)
        stacks->samples = g_new0(FrameSample, LARGEST_PACKED / ALIGNMENT + 1);
    psim_catch_faults(on_fault);
    innermost = stacks;
    return stacks;
}

void psim_stacks_free(PsimStacks *stacks)
{
    innermost = stacks->outer;
    psim_stack_memory_unmap(&stacks->memory);
    psim_heap_clear(&stacks->saved_frames);
    g_free(stacks->samples);
    g_free(stacks);
}

int psim_stacks_crash_signal(const PsimStacks *stacks)
{
    return stacks->crash_signal;
}

PsimCoroutine *psim_stacks_last_run(const PsimStacks *stacks)
{
    return stacks->running;
}

bool psim_stacks_are_in_use(const PsimStacks *stacks)
{
    return stacks->in_use;
}

/* ---- The shared stack ---- */

static char *lowest_in_use(const PsimCoroutine *coroutine)
{
    char *lowest = (char *)coroutine->context - PSIM_CONTEXT_SLACK;
    return lowest - (uintptr_t)lowest % ALIGNMENT;
}

static bool save_frames(PsimStacks *stacks, PsimCoroutine *coroutine)
{
    char *frames = lowest_in_use(coroutine);
    size_t size = (size_t)(stacks->shared_top - frames);
    sanitizer_forget_frames(frames, size);
    return store_frames(&stacks->saved_frames, &coroutine->saved, frames, size, stacks->samples);
}

static bool occupy_shared_stack(PsimStacks *stacks, PsimCoroutine *coroutine)
{
    if (stacks->occupant == coroutine)
        return true;
    if (stacks->occupant && !save_frames(stacks, stacks->occupant))
        return false;
    stacks->occupant = coroutine;
    if (coroutine->context) {
        char *frames = lowest_in_use(coroutine);
        size_t size = (size_t)(stacks->shared_top - frames);
        sanitizer_allow_frames(frames, size);
        restore_frames(coroutine->saved, frames, size, stacks->samples);
    }
    return true;
}

void *psim_coroutine_locate(PsimStacks *stacks, PsimCoroutine *coroutine, void *address)
{
    uintptr_t place = (uintptr_t)address;
    if (place >= (uintptr_t)stacks->shared_top || place < (uintptr_t)stacks->shared_bottom ||
        stacks->occupant == coroutine)
        return address;
    char *frames = lowest_in_use(coroutine);
    if (!coroutine->saved || (char *)address < frames)
        return NULL;
    size_t size = (size_t)(stacks->shared_top - frames);
    if (psim_heap_size_of(coroutine->saved) < size)
        unpack_frames(&stacks->saved_frames, &coroutine->saved, size, stacks->samples);
    return (char *)coroutine->saved + ((char *)address - frames);
}

/* ---- Switching ---- */

static void enter(void)
{
    PsimStacks *stacks = innermost;
    sanitizer_arrive(NULL, &stacks->home_bottom, &stacks->home_size);
    stacks->body(stacks->argument);
    psim_coroutine_end(stacks);
}

/* Only the sanitizers ask, since dividing is slow. */
G_GNUC_UNUSED static char *bottom_of(const PsimStacks *stacks, const PsimCoroutine *coroutine)
{
    return psim_stack_bottom(&stacks->memory, psim_stack_near(&stacks->memory, coroutine->context));
}

static void *first_context(PsimStacks *stacks, int index)
{
    /* Stacks that all began at a page's end would compete for the same few cache lines. */
    size_t size = stacks->memory.stack_size - (size_t)index * 7 % 64 * 64;
    char *bottom = psim_stack_bottom(&stacks->memory, index);
    sanitizer_allow_frames(bottom + size - 8192, 8192);
    return psim_context_make(bottom, size, enter);
}

PsimCoroutineState psim_coroutine_resume(PsimStacks *stacks, PsimCoroutine *coroutine, int index)
{
    stacks->running = coroutine;
    if (stacks->shared_top && !occupy_shared_stack(stacks, coroutine))
        return PSIM_COROUTINE_NO_MEMORY;
    if (!coroutine->context)
        coroutine->context = first_context(stacks, stacks->shared_top ? 0 : index);

    void *fake_stack = NULL;
    innermost = stacks;
    stacks->in_use = true;
    stacks->state = PSIM_COROUTINE_SUSPENDED;
    sanitizer_leave(&fake_stack, bottom_of(stacks, coroutine), stacks->memory.stack_size);
    psim_context_switch(&stacks->home, coroutine->context);
    sanitizer_arrive(fake_stack, NULL, NULL);
    stacks->in_use = false;

    if (stacks->state != PSIM_COROUTINE_SUSPENDED) {
        sanitizer_forget_frames(bottom_of(stacks, stacks->running), stacks->memory.stack_size);
        stacks->occupant = NULL;
        if (stacks->running->saved)
            psim_heap_free(&stacks->saved_frames, g_steal_pointer(&stacks->running->saved));
    }
    return stacks->state;
}

void psim_coroutine_prefetch(const PsimStacks *stacks, const PsimCoroutine *coroutine)
{
    enum { LINE = 64, INNERMOST = 8 * LINE, PACKED = 3 * LINE, MOST = 16 * LINE };
    const char *frames = coroutine->context;
    if (coroutine->saved) {
        size_t size = stacks->samples ? PACKED : (size_t)(stacks->shared_top - frames) + LINE;
        for (size_t offset = 0; offset < MIN(size, MOST); offset += LINE)
            __builtin_prefetch((const char *)coroutine->saved + offset -
                               sizeof(uint64_t)); /* from its size on */
    } else if (frames) {
#pragma GCC unroll 8
        for (size_t offset = 0; offset < INNERMOST; offset += LINE)
            __builtin_prefetch(frames + offset);
    }
    __asm__ volatile(""); /* or GCC would drop the call, as one without effect */
}

void psim_coroutine_pass(PsimStacks *stacks, PsimCoroutine *next)
{
    void *fake_stack = NULL;
    void **save = &stacks->running->context;
    if (next && next->context && !stacks->shared_top) {
        stacks->running = next;
        sanitizer_leave(&fake_stack, bottom_of(stacks, next), stacks->memory.stack_size);
        psim_context_switch_to_like(save, next->context);
    } else {
        sanitizer_leave(&fake_stack, stacks->home_bottom, stacks->home_size);
        psim_context_switch(save, stacks->home);
    }
    sanitizer_arrive(fake_stack, NULL, NULL);
}

void psim_coroutine_end(PsimStacks *stacks)
{
    leave_for_good(stacks, PSIM_COROUTINE_ENDED);
}
