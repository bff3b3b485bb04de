/* The engine's state, and the calls between its parts. Nothing outside sim/ includes this.
 *
 * The critical path is found without a trace. Every process and every send port keeps a PsimPath:
 * the totals of the chain of steps that it last waited for. When one of them wakes a process or
 * starts a transfer, that gets a copy of the totals and adds its own time. */
#ifndef PSIM_SIM_ENGINE_H
#define PSIM_SIM_ENGINE_H

#include "sim/background.h"
#include "sim/containers/event_queue.h"
#include "sim/containers/heap.h"
#include "sim/containers/ordered_set.h"
#include "sim/coroutine/coroutine.h"
#include "sim/request.h"
#include "sim/simulation.h"
#include "sim/wildcards.h"

#include <setjmp.h>

/* A hot function has all that it calls inlined, except for cold functions and other hot ones. */
#define PSIM_HOT __attribute__((flatten, noinline))
#define PSIM_COLD __attribute__((noinline))

struct PsimProcess {
    PsimCoroutine coroutine; /* first, so that either can be cast to the other */
    PsimSimulation *simulation;
    int rank;
    int awaited;           /* how many more requests must complete to wake it */
    RequestQueue receives; /* posted and unmatched */
    RequestQueue visible;  /* messages for it that are unmatched */
    RequestQueue unseen;   /* eager messages on their way to it, and those that wait behind them */
    PsimRequest *probe;    /* what it is blocked probing for */
    const char *phase;
    const char *caller; /* see psim_called_from */
    PsimPath path;
    int held_back; /* how many of the unseen messages only wait for earlier ones */
    bool awaits_watched;
    bool is_task;
    uint8_t overhead_level; /* the PsimLevel of the latest message that it paid an overhead for */
    bool finished : 1;
    bool is_meeting : 1; /* see psim_meet */
    bool has_met : 1;
    bool on_accelerator : 1;
};

typedef struct Task {
    PsimProcess process; /* first, so that either can be cast to the other */
    gint64 key;
    int event;
    PsimTicket place; /* among those that can go on: by rank, and then the oldest first */
    PsimGroup group;
    PsimTaskFunction *function;
    void *argument;
    PsimRequest *end;
    struct Task *next_spare;
} Task;

/* Events that are added during a run, each with a task or a pipelined journey that owns it. */
enum { EVENTS_IN_A_CHUNK = 256 };

typedef struct {
    void *owners;
    int first;
    bool are_tasks;
} EventChunk;

/* The two ports of a node, unless switching is pipelined. */
typedef struct {
    /* The send port. */
    PsimTicketQueue outbox; /* the messages that are ready, in order of joining */
    Message *sending;       /* taken, whether it is waiting or under way */
    PsimTicket place;       /* of its transfer, among those that wait */
    int to, hops;           /* the vertex where its transfer ends, and how far that is */
    int blocker;            /* what the transfer waits for */

    /* The receive port. */
    bool receiving;
    PsimTicketQueue senders;

    PsimPath path;
} Vertex;

typedef struct {
    size_t bytes;
    int hops;
    PsimPrice price;
} PricedTransfer;

typedef struct Pipelined Pipelined;

/* Equal pieces of the run's memory, kept for reuse. */
typedef struct {
    void *free;
    char *fresh, *end;
    size_t piece_size, chunk_size;
} Pool;

struct PsimSimulation {
    PsimTime now;
    const PsimPath *cause; /* of the running process, or of the transfer that is ending */
    PsimProcess *running;
    PsimProcess *processes;
    Vertex *vertices;     /* NULL with pipelined switching, ... */
    Pipelined *pipelined; /* ... and this without it */
    int ranks;
    bool has_overhead;
    bool frames_move;   /* some stack is shared */
    bool shares_nodes;  /* several ranks may compute on one */
    size_t eager_below; /* a PSIM_STANDARD message is eager if it has fewer bytes */
    const int *node_of_rank;
    PsimStacks *stacks; /* of what runs: one of the next two */
    PsimStacks *rank_stacks, *task_stacks;
    struct Exceptions *exceptions; /* the thread's; NULL without C++ */

    PsimOrderedSet runnable; /* ranks */
    PsimTicketQueue ready_tasks;
    PsimOrderedSet idle_ports;  /* vertices that have something to send */
    PsimTicketQueue contenders; /* waiting transfers whose resource has just been released */
    uint64_t tickets;
    PricedTransfer priced;      /* the latest, since the next is likely to cost the same */
    bool forwards;              /* each hop is a transfer of its own */
    bool prices_vary;           /* even between transfers of one size over as many hops */
    uint8_t *channels;          /* NULL where ports alone decide who waits */
    GHashTable *channel_queues; /* of the channels that someone waits for */

    Pool messages, receives;
    PsimHeap heap;
    uint64_t memory_used;
    void *reserve; /* given up when the system has no more, so that the error can be reported */

    PsimResult result;
    int finished, meeting; /* ranks */
    PsimWide finish_times; /* their sum */
    uint64_t effort;       /* the host's work since progress was last checked, in events */
    uint64_t steps;
    GError *error;
    PsimTime error_time; /* see psim_set_error_time */
    PsimProcessFunction function;
    void *argument;
    PsimWatcher *watcher;
    PsimDecider *decider; /* NULL unless wildcards are held */
    PsimRunOptions options;
    PsimMachine machine;
    PsimProcessor processor; /* of the rank that computed last */
    char *jitter_states;     /* made when they are first needed */

    GHashTable *tasks; /* that have not ended; NULL before the first */
    Task *spare_tasks;
    uint64_t tasks_started;
    struct Errands *errands; /* NULL before the first */

    /* Event v is the end of node v's transfer. Then come the ranks' (see wake_rank_at), and last
     * those of the chunks. */
    PsimEventQueue events;
    GArray *event_chunks;
    jmp_buf stopped;
};

/* Only where no node has several ranks. */
static inline int own_node_of(const PsimSimulation *simulation, int rank)
{
    return simulation->node_of_rank ? simulation->node_of_rank[rank] : rank;
}

static inline int node_of(const PsimSimulation *simulation, int rank)
{
    return psim_placed_node(&simulation->machine, simulation->node_of_rank, rank);
}

static inline int rank_count(const PsimSimulation *simulation)
{
    return simulation->ranks;
}

static inline int node_count(const PsimSimulation *simulation)
{
    return simulation->machine.layout.nodes;
}

static inline void wake_rank_at(PsimSimulation *simulation, int rank, PsimTime time)
{
    psim_event_queue_add(&simulation->events, time, node_count(simulation) + rank);
}

/* Libraries' tags get contexts of their own, out of any wildcard's reach. */
static inline int context_for(const PsimGroup *group, int tag)
{
    return 2 * group->context + (tag < PSIM_ANY);
}

static inline PsimTime path_length(const PsimPath *path)
{
    return path->latency + path->transfer + path->compute + path->link + path->idle;
}

/* ---- stop.c: ending a run early, from a process or between them ---- */

G_GNUC_PRINTF(3, 4)
_Noreturn void psim_stop(PsimSimulation *simulation, PsimErrorCode code, const char *format, ...);
_Noreturn void psim_stop_with(PsimSimulation *simulation, GError *error);

/* A failure that names the rank, the time and the source line, if there is one. */
G_GNUC_PRINTF(3, 4)
_Noreturn void psim_misuse(const PsimProcess *process, const char *site, const char *format, ...);

/* For a process that neither suspended nor ended. */
_Noreturn void psim_stop_for_fault(const PsimProcess *process, PsimCoroutineState state);
_Noreturn void psim_stop_for_clock(PsimSimulation *simulation);
_Noreturn void psim_stop_for_memory(PsimSimulation *simulation, uint64_t wanted);

/* These return only if the run may go on. The first is for when the next event is too late. */
void psim_check_time_limit(PsimSimulation *simulation);
void psim_check_progress(PsimSimulation *simulation);

static inline void check_progress_if_due(PsimSimulation *simulation)
{
    enum { EFFORT_BETWEEN_CHECKS = 1 << 14 };
    if (G_UNLIKELY(simulation->effort >= EFFORT_BETWEEN_CHECKS))
        psim_check_progress(simulation);
}

/* Counts operations or bytes that the host may really have worked through as effort. */
static inline void note_effort(PsimSimulation *simulation, uint64_t amount)
{
    enum { LIKE_ONE_EVENT = 256 };
    simulation->effort += amount / LIKE_ONE_EVENT;
}

static inline PsimTime time_after(PsimSimulation *simulation, uint64_t duration)
{
    if (G_UNLIKELY(duration >= (uint64_t)(PSIM_TIME_OVERFLOW - simulation->now)))
        psim_stop_for_clock(simulation);
    return simulation->now + (PsimTime)duration;
}

/* ---- background.c ---- */

static inline bool is_of_task(const PsimRequest *request)
{
    return G_UNLIKELY(request->envelope.context < 0);
}

/* The task of a rank that posted a request; NULL if it has ended. */
Task *psim_task_of(const PsimSimulation *simulation, const PsimRequest *request, int rank);
void psim_complete_for_task(PsimSimulation *simulation, const PsimRequest *request, int rank);
void psim_wake_task(PsimSimulation *simulation, Task *task);
void psim_end_task(PsimSimulation *simulation, Task *task);
bool psim_tasks_are_busy(const PsimSimulation *simulation);
void psim_discard_tasks(PsimSimulation *simulation);

/* NULL unless it is a signal. */
const PsimReason *psim_reason_for(const PsimRequest *request);

/* ---- errands.c ---- */

/* Waits for the one that is under way, and drops the rest. */
void psim_discard_errands(PsimSimulation *simulation);

/* ---- memory.c ---- */

void *psim_memory_new(PsimSimulation *simulation, size_t count, size_t width);
void psim_memory_free(PsimSimulation *simulation, void *data);
void *psim_pool_cut(PsimSimulation *simulation, Pool *pool);

static inline void *pool_take(PsimSimulation *simulation, Pool *pool)
{
    void *piece = pool->free;
    if (G_UNLIKELY(!piece))
        return psim_pool_cut(simulation, pool);
    pool->free = *(void **)piece;
    __builtin_prefetch(pool->free);
    return piece;
}

/* Called once by each of a request's holders. */
static inline void release_to(Pool *pool, PsimRequest *request)
{
    if (--request->holders > 0)
        return;
    *(void **)request = pool->free;
    pool->free = request;
}

/* `owner` is the rank that posted it. */
static inline void complete_request(PsimSimulation *simulation, PsimRequest *request, int owner)
{
    request->complete = true;
    PsimProcess *process = &simulation->processes[owner];
    if (G_UNLIKELY(request->watched) && simulation->watcher(simulation->argument, owner, request) &&
        process->awaits_watched)
        process->awaits_watched = false;
    else if (!request->awaited)
        return;
    if (is_of_task(request)) {
        psim_complete_for_task(simulation, request, owner);
    } else if (--process->awaited == 0) {
        process->path = *simulation->cause;
        psim_ordered_set_add(&simulation->runnable, owner);
    }
}

/* ---- rounds.c ---- */

void psim_run_rounds(PsimSimulation *simulation);

/* The owners are left for the caller to fill in. */
EventChunk psim_add_events(PsimSimulation *simulation, size_t owner_size, bool are_tasks);

/* For the running process: returns once something has made it runnable again. */
void psim_suspend(PsimProcess *process);

/* ---- matching.c ---- */

void psim_post_message(PsimSimulation *simulation, Message *message);
void psim_post_receive(PsimSimulation *simulation, PsimRequest *receive);
void psim_message_arrives(PsimSimulation *simulation, Message *message);

/* ---- network.c ---- */

/* Puts a message that is ready into the outbox of a vertex, at the place that its ticket gives. */
void psim_offer_message(PsimSimulation *simulation, Message *message, int vertex);
void psim_start_transfers(PsimSimulation *simulation);

/* Ends a vertex's transfer, and returns the message if it has reached its destination. The send
 * port is released last, once that message has been delivered: until then the port's path is the
 * cause of what happens, and the path of an idle port may be replaced. */
Message *psim_end_transfer(PsimSimulation *simulation, Vertex *sender);
void psim_release_send_port(PsimSimulation *simulation, Vertex *sender);

/* ---- pipelined.c ---- */

uint64_t psim_pipelined_memory(const PsimMachine *machine);
Pipelined *psim_pipelined_new(const PsimSimulation *simulation); /* NULL if memory ran out */
void psim_pipelined_free(Pipelined *network);
bool psim_pipelined_is_idle(const Pipelined *network);
PsimLevel psim_pipelined_level(const Pipelined *network, int source, int destination);

/* A message that is ready sets out. It makes its first booking at the end of the round. */
void psim_launch_message(PsimSimulation *simulation, Message *message);

/* The parts of a round: each event that is due, then the arrivals, and last the bookings. */
void psim_handle_journey(PsimSimulation *simulation, void *chunk, unsigned index);
void psim_land_messages(PsimSimulation *simulation);
void psim_make_bookings(PsimSimulation *simulation);

/* ---- computing.c ---- */

/* Keeps a process busy for the overhead of a message to or from a rank of the whole run. */
void psim_spend_overhead(PsimProcess *process, int peer);

/* ---- process.c ---- */

/* Numbers a step and tells the observer. It starts where `path` ends, and is about to extend it. */
void psim_report_step(PsimSimulation *simulation, PsimStep *step, PsimPath *path);

/* What a transfer or a booking says of its message. */
PsimStep psim_step_of_message(PsimStepKind kind, const Message *message);

/* ---- deadlock.c ---- */

GArray *psim_collect_leftovers(const PsimSimulation *simulation);
char *psim_describe_deadlock(const PsimSimulation *simulation);

#endif
