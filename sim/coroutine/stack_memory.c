#include "sim/coroutine/stack_memory.h"

#include "sim/containers/sanitizers.h"

#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SIGNAL_STACK_SIZE = 128 * 1024 };

typedef struct {
    char *signal_stack;
    PsimStackMemory spare; /* mapping a stack anew would take longer than a small run does */
} ThreadMemory;

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
static struct sigaction earlier_actions[G_N_ELEMENTS(fault_signals)];
static void (*fault_handler)(int signal, const char *address);

static size_t mapped_size(const PsimStackMemory *memory)
{
    return (size_t)memory->count * (PSIM_STACK_GUARD + memory->stack_size);
}

static void release(PsimStackMemory *memory)
{
    if (memory->start) {
        sanitizer_remove_stacks(memory->sanitizer_id);
        munmap(memory->start, mapped_size(memory));
    }
    memory->start = NULL;
}

static void free_thread_memory(void *data)
{
    ThreadMemory *thread = data;
    if (thread->signal_stack)
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    release(&thread->spare);
    g_free(thread->signal_stack);
    g_free(thread);
}

static ThreadMemory *thread_memory(void)
{
    static GPrivate key = G_PRIVATE_INIT(free_thread_memory);
    ThreadMemory *thread = g_private_get(&key);
    if (thread)
        return thread;
    thread = g_new0(ThreadMemory, 1);
    g_private_set(&key, thread);

    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
        thread->signal_stack = g_malloc(SIGNAL_STACK_SIZE);
        sigaltstack(&(stack_t){.ss_sp = thread->signal_stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    }
    return thread;
}

bool psim_stack_memory_map(PsimStackMemory *memory, int count, size_t stack_size)
{
    /* An odd number of pages apart, stacks spread over all of the processor's page cache. */
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    stack_size = ((stack_size + page - 1) / page | 1) * page;
    PsimStackMemory *spare = &thread_memory()->spare;
    if (count == 1 && spare->start && spare->stack_size == stack_size) {
        *memory = *spare;
        spare->start = NULL;
        return true;
    }

    *memory = (PsimStackMemory){.stack_size = stack_size, .count = count};
    char *start = mmap(NULL, mapped_size(memory), PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) /* NOLINT(performance-no-int-to-ptr) */
        return false;
    memory->start = start;
    memory->sanitizer_id = sanitizer_add_stacks(start, mapped_size(memory));
#ifdef MADV_NOHUGEPAGE
    /* A huge page would make each large stack cost 2 MiB however little of it is used. */
    madvise(start, mapped_size(memory), MADV_NOHUGEPAGE);
#endif
    for (int index = 0; index < count; index++) {
        if (mprotect(psim_stack_bottom(memory, index), stack_size, PROT_READ | PROT_WRITE) != 0) {
            release(memory);
            return false;
        }
    }
    return true;
}

void psim_stack_memory_unmap(PsimStackMemory *memory)
{
    sanitizer_forget_frames(memory->start, mapped_size(memory));
    if (memory->count == 1) {
        PsimStackMemory *spare = &thread_memory()->spare;
        release(spare);
        *spare = *memory;
    } else {
        release(memory);
    }
}

int psim_stack_near(const PsimStackMemory *memory, const void *address)
{
    uintptr_t offset = (uintptr_t)address - (uintptr_t)memory->start;
    return offset < mapped_size(memory) ? (int)(offset / (PSIM_STACK_GUARD + memory->stack_size))
                                        : -1;
}

static void on_fault(int signal, siginfo_t *details, G_GNUC_UNUSED void *context)
{
    fault_handler(signal, details->si_addr);
    for (size_t i = 0; i < G_N_ELEMENTS(fault_signals); i++)
        sigaction(fault_signals[i], &earlier_actions[i], NULL);
}

void psim_catch_faults(void (*handler)(int signal, const char *address))
{
    static gsize installed;
    thread_memory();
    if (g_once_init_enter(&installed)) {
        fault_handler = handler;
        /* The handler leaves by a switch, so nothing would unblock the signal after it. */
        struct sigaction action = {.sa_sigaction = on_fault,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
        for (size_t i = 0; i < G_N_ELEMENTS(fault_signals); i++)
            sigaction(fault_signals[i], &action, &earlier_actions[i]);
        g_once_init_leave(&installed, 1);
    }
}
