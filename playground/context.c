/* sim/coroutine/context.h in WebAssembly, whose call stack no code can switch. Binaryen's Asyncify
 * rewrites the functions so that they can return with their locals saved (unwind), and be called
 * again to where they were (rewind). Variables whose address is taken lie on a stack in memory.
 *
 * Whoever resumes a coroutine never unwinds: it runs `drive`, until a coroutine switches back. */
#include "sim/coroutine/context.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name))) void name
#define NOT_INLINED __attribute__((noinline))

/* Asyncify runs after pointers have been cut to 32 bits. */
ASYNCIFY(start_unwind)(uint32_t record);
ASYNCIFY(stop_unwind)(void);
ASYNCIFY(start_rewind)(uint32_t record);
ASYNCIFY(stop_rewind)(void);

uintptr_t emscripten_stack_get_current(void);
void _emscripten_stack_restore(uintptr_t pointer);

/* It lies just below its coroutine's frames. */
typedef struct {
    void (*entry)(void); /* NULL for a caller of `drive` */
    size_t size;         /* 0 before it first runs */
    char locals[];
} Context;

static char locals[1 << 16];
static struct {
    uint32_t at, end;
} record;

/* The switch that is under way. */
static struct {
    void **save;
    Context *load;
    char *frames;
    bool is_rewinding;
} pending;

static uint32_t narrow(const void *address)
{
    return (uint32_t)(uintptr_t)address;
}

static Context *context_below(char *frames, void (*entry)(void), size_t size)
{
    Context *context = (Context *)(void *)(frames - ((sizeof(Context) + size + 15) & ~(size_t)15));
    context->entry = entry;
    context->size = size;
    return context;
}

static uintptr_t frames_above(const Context *context)
{
    return (uintptr_t)context + ((sizeof(Context) + context->size + 15) & ~(size_t)15);
}

void *psim_context_make(char *bottom, size_t size, void (*entry)(void))
{
    return context_below(bottom + size, entry, 0);
}

/* Called once to leave, and once more by the rewind. */
NOT_INLINED static void leave(void **save, Context *load)
{
    if (pending.is_rewinding) {
        pending.is_rewinding = false;
        stop_rewind();
        return;
    }
    pending.save = save;
    pending.load = load;
    pending.frames = (char *)emscripten_stack_get_current();
    record.at = narrow(locals);
    start_unwind(narrow(&record));
}

NOT_INLINED static void drive(const Context *context)
{
    uintptr_t own_frames = emscripten_stack_get_current();
    record.end = narrow(locals + sizeof locals);
    for (; context->entry; context = pending.load) {
        void (*entry)(void) = context->entry;
        memcpy(locals, context->locals, context->size);
        record.at = narrow(locals + context->size);
        pending.is_rewinding = context->size > 0;
        _emscripten_stack_restore(frames_above(context));
        if (pending.is_rewinding)
            start_rewind(narrow(&record));
        entry();
        stop_unwind();
        _emscripten_stack_restore(own_frames);
        Context *saved = context_below(pending.frames, entry, record.at - narrow(locals));
        memcpy(saved->locals, locals, saved->size);
        *pending.save = saved;
    }
}

void psim_context_switch(void **save, void *load)
{
    static Context resumer;
    if (load == &resumer) {
        leave(save, load);
    } else {
        *save = &resumer;
        drive(load);
    }
}

void psim_context_switch_to_like(void **save, void *load)
{
    leave(save, load);
}
