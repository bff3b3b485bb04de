/* One helper takes errands in order. It is a plain thread that ends with the run: those of a
 * GThreadPool linger, and a worker forked later would wait for them in vain. */
#include "sim/errands.h"

#include "sim/engine.h"

#include <string.h>

struct PsimErrand {
    GList link;
    enum { WAITING, TAKEN, DONE } state;
    void (*function)(void *);
    size_t size;
    max_align_t argument[];
};

typedef struct Errands {
    GThread *helper; /* NULL if the system gave none; each process then does its own */
    GMutex lock;     /* of what follows, and of each errand's state */
    GCond changed;
    GQueue waiting;
    bool is_over;
} Errands;

/* Does an errand, or waits for a change if there is none. The caller holds the lock. */
static void work_or_wait(Errands *errands, PsimErrand *errand)
{
    if (!errand) {
        g_cond_wait(&errands->changed, &errands->lock);
        return;
    }
    g_queue_unlink(&errands->waiting, &errand->link);
    errand->state = TAKEN;
    g_mutex_unlock(&errands->lock);
    errand->function(errand->argument);
    g_mutex_lock(&errands->lock);
    errand->state = DONE;
    g_cond_signal(&errands->changed);
}

static void *help(void *data)
{
    Errands *errands = data;
    g_mutex_lock(&errands->lock);
    while (!errands->is_over)
        work_or_wait(errands, g_queue_peek_head(&errands->waiting));
    g_mutex_unlock(&errands->lock);
    return NULL;
}

static Errands *errands_of(PsimSimulation *simulation)
{
    if (!simulation->errands) {
        Errands *errands = simulation->errands = g_new0(Errands, 1);
        g_mutex_init(&errands->lock);
        g_cond_init(&errands->changed);
        errands->helper = g_thread_try_new("errands", help, errands, NULL);
    }
    return simulation->errands;
}

PsimErrand *psim_start_errand(const PsimGroup *group, void (*function)(void *),
                              const void *argument, size_t size)
{
    PsimSimulation *simulation = group->process->simulation;
    Errands *errands = errands_of(simulation);
    PsimErrand *errand = psim_memory_new(simulation, sizeof *errand + size, 1);
    *errand = (PsimErrand){.link.data = errand, .function = function, .size = size};
    memcpy(errand->argument, argument, size);

    g_mutex_lock(&errands->lock);
    g_queue_push_tail_link(&errands->waiting, &errand->link);
    g_cond_signal(&errands->changed);
    g_mutex_unlock(&errands->lock);
    return errand;
}

void psim_finish_errand(const PsimGroup *group, PsimErrand *errand, void *argument)
{
    PsimSimulation *simulation = group->process->simulation;
    Errands *errands = simulation->errands;
    g_mutex_lock(&errands->lock);
    while (errand->state != DONE)
        work_or_wait(errands,
                     errand->state == WAITING ? errand : g_queue_peek_head(&errands->waiting));
    g_mutex_unlock(&errands->lock);
    memcpy(argument, errand->argument, errand->size);
    psim_memory_free(simulation, errand);
}

void psim_discard_errands(PsimSimulation *simulation)
{
    g_autofree Errands *errands = g_steal_pointer(&simulation->errands);
    if (!errands)
        return;
    g_mutex_lock(&errands->lock);
    errands->is_over = true;
    g_cond_signal(&errands->changed);
    g_mutex_unlock(&errands->lock);
    g_clear_pointer(&errands->helper, g_thread_join);
    g_cond_clear(&errands->changed);
    g_mutex_clear(&errands->lock);
}
