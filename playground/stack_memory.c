/* sim/coroutine/stack_memory.h in WebAssembly, which has neither guard pages nor signals. Only the
 * shipped algorithms run here, and their frames are small. */
#include "sim/coroutine/stack_memory.h"

#include <stdlib.h>

enum { MOST_BYTES = 128 << 20 }; /* beyond that, the engine shares one stack */

bool psim_stack_memory_map(PsimStackMemory *memory, int count, size_t stack_size)
{
    *memory = (PsimStackMemory){.stack_size = stack_size / 16 * 16, .count = count};
    size_t size = (size_t)count * (PSIM_STACK_GUARD + memory->stack_size);
    memory->start = size <= MOST_BYTES ? aligned_alloc(16, size) : NULL;
    return memory->start;
}

void psim_stack_memory_unmap(PsimStackMemory *memory)
{
    free(memory->start);
}

int psim_stack_near(const PsimStackMemory *memory, const void *address)
{
    (void)memory;
    (void)address;
    return -1;
}

void psim_catch_faults(void (*handler)(int signal, const char *address))
{
    (void)handler;
}
