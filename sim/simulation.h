/* One run of a process function on a machine. Simulations share nothing, so threads can each run
 * their own. */
#ifndef PSIM_SIM_SIMULATION_H
#define PSIM_SIM_SIMULATION_H

#include "sim/coroutine/stack_mode.h"
#include "sim/error.h"
#include "sim/machine.h"
#include "sim/observer.h"
#include "sim/roofline.h"

G_BEGIN_DECLS

/* A limit of 0 is no limit. */
typedef struct {
    uint64_t memory;
    uint64_t messages; /* a message counts once for each hop */
    uint64_t data; /* the bytes that the host handles in all; jobs heed it, the engine does not */
    PsimTime time;
} PsimLimits;

typedef struct {
    PsimTime now;
    uint64_t messages;
    int finished; /* ranks */
} PsimProgress;

/* All zeros is a valid choice. */
typedef struct {
    bool offload;  /* kernels run on the accelerators */
    uint64_t seed; /* of the jitter */
    PsimLimits limits;
    PsimStackMode stacks;
    uint64_t stack_size;
    uint64_t expected_messages; /* helps to choose the stacks; 0 if unknown */
    const PsimObserver *observer;

    /* Called many times a second of real time; it ends the run by setting the error. */
    bool (*keep_going)(void *data, const PsimProgress *progress, GError **error);
    void *keep_going_data;

    uint64_t eager_limit;   /* the longest PSIM_STANDARD message that may be eager; 0 for none */
    bool computing_is_free; /* whatever the machine says; messages still share a node's memory */
} PsimRunOptions;

/* A chain of steps without gaps from time 0, summed by kind. */
typedef struct {
    PsimTime latency, transfer, compute, link, idle;
    uint64_t transfers, bytes; /* the multiples of α and of β */
    uint64_t last_step;        /* its id, if the run is observed */
} PsimPath;

typedef enum {
    PSIM_LEFT_SEND,
    PSIM_LEFT_RECEIVE,
    PSIM_LEFT_PROBE,
    PSIM_LEFT_SIGNAL
} PsimLeftoverKind;

/* An operation that never found its partner. Ranks are those of the whole run. */
typedef struct {
    PsimLeftoverKind kind;
    int rank, peer, tag;
    int context;
    bool blocks; /* its process is waiting for it */
    uint64_t bytes;
    const char *site;
    const char *phase; /* the last that its process named, or NULL */
    PsimTime since;    /* when its process last ran */
    const char *verb;  /* what it waits to do, as in "send to"; the peer may be PSIM_NOBODY */
} PsimLeftover;

typedef struct {
    PsimTime time; /* the latest finish; after an error, when the run stopped */
    PsimPath path; /* the critical path */
    uint64_t messages, bytes_sent, hops;
    uint64_t extra_hops; /* beyond each message's first */
    uint64_t held_up;    /* transfers that had to wait for more than their send port */
    GArray *leftovers;   /* of PsimLeftover, by rank; NULL if there are none */
    PsimWorkTotals work;
    PsimTime mean_finish;    /* over the ranks; one that calls psim_meet counts as finished then */
    uint64_t local_messages; /* between two ranks of one node */
} PsimResult;

void psim_result_clear(PsimResult *result);

typedef struct PsimSimulation PsimSimulation;
typedef void (*PsimProcessFunction)(const PsimGroup *world, void *argument);

/* The memory that a run needs before its processes allocate any, roughly. */
uint64_t psim_simulation_base_memory(const PsimMachine *machine);

/* Whether a stack for each rank would leave most of the addresses that `ulimit -v` allows. */
bool psim_private_stacks_fit(int ranks, uint64_t stack_size);

/* Refuses to go past the memory limit; `what` is the plural subject of "would need". */
bool psim_check_memory(const PsimLimits *limits, uint64_t needed, const char *what, GError **error);

/* For when the system refuses a request for so many bytes. */
GError *psim_out_of_memory(uint64_t bytes);

/* `node_of_rank` is NULL for the nodes of psim_locate, and otherwise keeps the ranks of a node
 * together. Like the observer, it must outlive the simulation. */
PsimSimulation *psim_simulation_new(const PsimMachine *machine, const int *node_of_rank,
                                    const PsimRunOptions *options, GError **error);

/* Once for each simulation. The result is filled in, and must be cleared, even after an error.
 * What the processes allocated stays valid until the simulation is freed. */
bool psim_simulation_run(PsimSimulation *simulation, PsimProcessFunction function, void *argument,
                         PsimResult *result, GError **error);

void psim_simulation_free(PsimSimulation *simulation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PsimSimulation, psim_simulation_free)

/* For libraries that choose an algorithm by its cost. */
const PsimMachine *psim_machine(const PsimGroup *group);

/* ---- For a library that runs other people's code ---- */

/* Until it is set to NULL, errors and traces name this line in place of the library's own. */
void psim_called_from(const PsimGroup *group, const char *site);

/* psim_isend_at and psim_irecv_at by pointer: copying a vector that was just made stalls. */
PsimRequest *psim_start_send(const char *site, const PsimGroup *group, int to,
                             const PsimVector *vector, int tag, PsimSendMode mode);
PsimRequest *psim_start_receive(const char *site, const PsimGroup *group, int from,
                                const PsimVector *vector, int tag, PsimReceiveMode mode);

/* The first returns the message that a probe has just seen. The second moves it into the context
 * of a group, so that only a receive through that can take it. */
PsimRequest *psim_find_message(const PsimGroup *group, int from, int tag);
void psim_move_message(const PsimGroup *group, PsimRequest *message);

/* The highest context. A deadlock says of a message there that a probe has set it aside. */
enum { PSIM_ASIDE_CONTEXT = G_MAXINT / 2 - 1 };

/* Like psim_wait_any, but it ends no request. False if all are NULL. */
bool psim_await_any(const PsimGroup *group, PsimRequest **requests, size_t count);

/* For waiting on many requests again and again. Once the request is complete, the watcher is told;
 * a run has only one. psim_await_watched waits until it returns true for one of the caller's. */
typedef bool PsimWatcher(void *run_argument, int rank, const PsimRequest *request);
void psim_watch(const PsimGroup *group, PsimRequest *request, PsimWatcher *watcher);
void psim_await_watched(const PsimGroup *group);

/* Waits until every process has called this or has ended. It sends nothing. */
void psim_meet(const PsimGroup *group);

/* Waits until its PSIM_BUFFERED messages of more than so many bytes have met their receives. */
void psim_await_buffered(const PsimGroup *group, size_t bytes);

/* Whether a rank of the whole run has ended, or waits for others and not for time to pass. */
bool psim_is_stalled(const PsimGroup *group, int rank);

/* Whether no message is on its way. `traffic` gets a count that any message would raise. */
bool psim_network_is_idle(const PsimGroup *group, uint64_t *traffic);

/* The share of its node that a rank computes with. */
PsimProcessor psim_own_processor(const PsimGroup *group);

/* Ends the run if a limit has been passed or keep_going says so; for code that never blocks. */
void psim_heed_limits(const PsimGroup *group);

/* Ends the run with the error, which it takes over. */
__attribute__((noreturn)) void psim_abandon(const PsimGroup *group, GError *error);

/* The time that errors name from now on, for a process that has crashed with computing that it has
 * not been charged for. A signal handler may call it. */
void psim_set_error_time(const PsimGroup *group, PsimTime time);

/* The rank of the process that runs now, or PSIM_NOBODY between processes; for signal handlers. */
int psim_running_rank(const PsimGroup *group);

/* C++ keeps the exceptions that are being handled once for each thread. Given its
 * __cxa_get_globals, every later run keeps them for each process. NULL changes nothing. */
void psim_switch_exceptions(void *(*get_globals)(void));

/* What psim_simulation_run was given, for libraries that keep state for the whole run. */
void *psim_run_argument(const PsimGroup *group);

G_END_DECLS

#endif
