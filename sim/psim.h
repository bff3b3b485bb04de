/* psim's API for algorithms: what a simulated process can do.
 *
 * Every rank runs the same function and is handed the group of all ranks. No call returns an
 * error: misuse ends the run with the rank, the time and the source line. docs/model.md says how
 * long each call takes. */
#ifndef PSIM_H
#define PSIM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As G_BEGIN_DECLS and G_END_DECLS, for the headers that do without GLib. */
#ifdef __cplusplus
#define PSIM_BEGIN_DECLS extern "C" {
#define PSIM_END_DECLS }
#else
#define PSIM_BEGIN_DECLS
#define PSIM_END_DECLS
#endif

PSIM_BEGIN_DECLS

#define PSIM_QUOTE_(text) #text
#define PSIM_QUOTE(text) PSIM_QUOTE_(text)
#define PSIM_HERE __FILE__ ":" PSIM_QUOTE(__LINE__)

/* ---- Time ---- */

typedef int64_t PsimTime; /* picoseconds */

#define PSIM_NS INT64_C(1000)
#define PSIM_US (1000 * PSIM_NS)
#define PSIM_MS (1000 * PSIM_US)
#define PSIM_SECOND (1000 * PSIM_MS)

/* ---- Groups ---- */

enum {
    PSIM_ANY = -1,    /* in a receive or a probe: any source, or any tag from 0 up */
    PSIM_NOBODY = -2, /* a peer with whom sending and receiving end at once and move nothing */
};

typedef struct PsimProcess PsimProcess;

/* Some ranks, as one of them sees them. Peers are always named by their rank in a group. */
typedef struct {
    int rank; /* the caller's own, from 0 up to size */
    int size;

    PsimProcess *process;
    const int *members; /* rank r is members[first + r * stride] of the run, or that index itself */
    int first, stride;
    int context; /* messages match only within one context */
} PsimGroup;

/* Ranks first, first + stride, ... of a group, the caller among them. It costs no time. */
#define psim_subgroup(group, first, size, stride)                                                  \
    psim_subgroup_at(PSIM_HERE, group, first, size, stride)

/* The rank in the whole run of a group's member. */
static inline int psim_world_rank(const PsimGroup *group, int rank)
{
    int index = group->first + rank * group->stride;
    return group->members ? group->members[index] : index;
}

/* ---- Vectors ---- */

/* `count` elements of `width` bytes. Where `data` is NULL, only the size travels. */
typedef struct {
    void *data;
    size_t count;
    uint32_t width;
    uint32_t type; /* a mark of the sender's that the receiver finds in the status; usually 0 */
} PsimVector;

static inline PsimVector psim_vector(void *data, size_t count, size_t width)
{
    return (PsimVector){data, count, (uint32_t)width, 0};
}

#define PSIM_VALUE(variable) psim_vector(&(variable), 1, sizeof(variable))
#define PSIM_EMPTY psim_vector(NULL, 0, 1)

static inline size_t psim_bytes(PsimVector vector)
{
    return vector.count * vector.width;
}

static inline PsimVector psim_slice(PsimVector vector, size_t first, size_t count)
{
    if (vector.data)
        vector.data = (char *)vector.data + first * vector.width;
    vector.count = count;
    return vector;
}

/* Where piece `index` starts when `count` elements are cut into pieces that differ by at most
 * one element, the longer ones first. */
static inline size_t psim_piece_start(size_t count, size_t index, size_t pieces)
{
    size_t longer = count % pieces;
    return index * (count / pieces) + (index < longer ? index : longer);
}

static inline PsimVector psim_piece(PsimVector vector, size_t index, size_t pieces)
{
    size_t first = psim_piece_start(vector.count, index, pieces);
    return psim_slice(vector, first, psim_piece_start(vector.count, index + 1, pieces) - first);
}

/* Memory belongs to the run, because a deadlocked process never cleans up: what is not freed goes
 * when the run ends. It counts against the run's memory limit and is not zeroed. */
PsimVector psim_alloc(const PsimGroup *group, size_t count, size_t width);

/* Room for `count` elements like the model's; on a run on sizes only, it has no data. */
PsimVector psim_alloc_like(const PsimGroup *group, PsimVector model, size_t count);

/* Keeps the leading elements; the vector may move. */
void psim_resize(const PsimGroup *group, PsimVector *vector, size_t count);
void psim_free(const PsimGroup *group, PsimVector vector);

/* Copies all of `from` to the start of `to`, if both have data. They may overlap. */
void psim_copy(PsimVector to, PsimVector from);

/* ---- Messages ---- */

typedef enum {
    PSIM_SYNCHRONOUS, /* travels once it is matched */
    PSIM_EAGER,       /* travels at once */
    PSIM_BUFFERED,    /* eager, and the send is complete as soon as it is posted */
    PSIM_STANDARD,    /* synchronous; but with pipelined switching, eager up to --eager-limit */
} PsimSendMode;

typedef enum {
    PSIM_MUST_FIT, /* a message longer than the vector ends the run */
    PSIM_CLIP,     /* what does not fit is dropped; the status has the full length */
    PSIM_ALLOCATE, /* the status brings memory of the message's length, as from psim_alloc */
} PsimReceiveMode;

/* What a receive took, or a probe saw. */
typedef struct {
    int source; /* its rank in the group through which it sent */
    int tag;
    size_t bytes;
    void *data;       /* where the message was put */
    const char *site; /* the source line of the send */
    uint32_t type;
    bool cancelled;
} PsimStatus;

/* An operation under way. Its vector must be left alone until it has been waited for. */
typedef struct PsimRequest PsimRequest;

/* Tags are 0 or more. Those below PSIM_ANY are for libraries: no wildcard matches them. */

/* Blocking. */
#define psim_send(group, to, vector, tag)                                                          \
    psim_send_at(PSIM_HERE, group, to, vector, tag, PSIM_STANDARD)
#define psim_send_eager(group, to, vector, tag)                                                    \
    psim_send_at(PSIM_HERE, group, to, vector, tag, PSIM_EAGER)
#define psim_recv(group, from, vector, tag)                                                        \
    psim_recv_at(PSIM_HERE, group, from, vector, tag, PSIM_MUST_FIT)

/* Sends `out` and receives into `in` at the same time. */
#define psim_exchange(group, to, out, from, in, tag)                                               \
    psim_exchange_at(PSIM_HERE, group, to, out, from, in, tag)

/* For a message of unknown length: these return it as a new vector of elements like `model`'s
 * or `out`'s. */
#define psim_recv_new(group, from, model, tag) psim_recv_new_at(PSIM_HERE, group, from, model, tag)
#define psim_exchange_new(group, to, out, from, tag)                                               \
    psim_exchange_new_at(PSIM_HERE, group, to, out, from, tag)

/* Non-blocking: these return a request. */
#define psim_isend(group, to, vector, tag)                                                         \
    psim_isend_at(PSIM_HERE, group, to, vector, tag, PSIM_STANDARD)
#define psim_isend_eager(group, to, vector, tag)                                                   \
    psim_isend_at(PSIM_HERE, group, to, vector, tag, PSIM_EAGER)
#define psim_irecv(group, from, vector, tag)                                                       \
    psim_irecv_at(PSIM_HERE, group, from, vector, tag, PSIM_MUST_FIT)

/* Waiting ends a request's life. The last two skip NULL entries and set to NULL what they end.
 * psim_wait_any returns the lowest index that is complete, or -1 if all are NULL. */
#define psim_wait(group, request) psim_wait_at(PSIM_HERE, group, request)
#define psim_wait_all(group, requests, count) psim_wait_all_at(PSIM_HERE, group, requests, count)
#define psim_wait_any(group, requests, count, status)                                              \
    psim_wait_any_at(PSIM_HERE, group, requests, count, status)

/* Whether waiting would return at once. A loop that polls must psim_sleep, or time stands still. */
bool psim_is_complete(const PsimRequest *request);

/* Completes a receive that has not been matched, and says whether it did. Wait for it as usual. */
bool psim_cancel(const PsimGroup *group, PsimRequest *request);

/* Ends a request's life without waiting; the operation goes on. */
void psim_detach(const PsimGroup *group, PsimRequest *request);

/* Looks at the message that a receive would take: psim_probe waits for one, psim_iprobe says
 * whether there is one. */
#define psim_probe(group, from, tag) psim_probe_at(PSIM_HERE, group, from, tag)
#define psim_iprobe(group, from, tag, status) psim_iprobe_at(PSIM_HERE, group, from, tag, status)

/* ---- Computing and waiting ---- */

/* Charges for work of `ops` operations that moves `bytes` through memory. */
void psim_compute(const PsimGroup *group, uint64_t ops, uint64_t bytes);

/* Charges for accesses that are scattered over a table: each misses the node's cache with
 * probability max(0, 1 − cache / table_bytes), and a miss waits for the memory's latency. The
 * second is for misses that the caller has counted. */
void psim_access_table(const PsimGroup *group, uint64_t accesses, uint64_t table_bytes);
void psim_charge_misses(const PsimGroup *group, uint64_t misses);

/* Threads that read at once: thread t reads `width` bytes at offset + t·stride. Memory fetches
 * every line that they touch, whole and once. Offset 0 is the start of a line. */
typedef struct {
    uint64_t threads, width, stride, offset;
} PsimReads;

/* Work that an accelerator can do. What does not apply is left at 0. */
typedef struct {
    uint64_t ops, bytes;
    PsimReads reads;        /* besides `bytes`, and charged by the line */
    uint64_t input, output; /* the bytes to copy to the accelerator before, and back after */
    uint64_t misses; /* of the node's cache; an accelerator hides them behind other threads */
} PsimKernel;

/* Charges for it on the node or, with --offload, on the node's accelerator and its link. */
void psim_run_kernel(const PsimGroup *group, const PsimKernel *kernel);

/* Computes, or idles, for a time that the caller knows. */
void psim_compute_for(const PsimGroup *group, PsimTime duration);
void psim_sleep(const PsimGroup *group, PsimTime duration);

PsimTime psim_now(const PsimGroup *group);

/* ---- Explaining and ending ---- */

/* Names what the process does from now on, for reports. The name must outlive the run. */
void psim_phase(const PsimGroup *group, const char *name);

/* Shows the keys that the process holds, as a step of a sort; the label is a printf format. */
void psim_show_keys(const PsimGroup *group, PsimVector keys, const char *label, ...)
    __attribute__((format(printf, 3, 4)));

/* Says what the process does on the way to the next step that it shows, as in "sends 2 4 7". */
void psim_explain_step(const PsimGroup *group, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Tells pictures of a sort that the process now holds these keys, without making a step of it. */
void psim_keys_changed(const PsimGroup *group, PsimVector keys);

/* Ends the process, as returning from its function does. */
__attribute__((noreturn)) void psim_exit(const PsimGroup *group);

/* Ends the run as a failure, with a printf message. */
#define psim_fail(group, ...) psim_fail_at(PSIM_HERE, group, __VA_ARGS__)

/* ---- The functions behind the macros; `site` is a source line for messages ---- */

PsimGroup psim_subgroup_at(const char *site, const PsimGroup *group, int first, int size,
                           int stride);
void psim_send_at(const char *site, const PsimGroup *group, int to, PsimVector vector, int tag,
                  PsimSendMode mode);
PsimStatus psim_recv_at(const char *site, const PsimGroup *group, int from, PsimVector vector,
                        int tag, PsimReceiveMode mode);
void psim_exchange_at(const char *site, const PsimGroup *group, int to, PsimVector out, int from,
                      PsimVector in, int tag);
PsimVector psim_recv_new_at(const char *site, const PsimGroup *group, int from, PsimVector model,
                            int tag);
PsimVector psim_exchange_new_at(const char *site, const PsimGroup *group, int to, PsimVector out,
                                int from, int tag);
PsimRequest *psim_isend_at(const char *site, const PsimGroup *group, int to, PsimVector vector,
                           int tag, PsimSendMode mode);
PsimRequest *psim_irecv_at(const char *site, const PsimGroup *group, int from, PsimVector vector,
                           int tag, PsimReceiveMode mode);
PsimStatus psim_wait_at(const char *site, const PsimGroup *group, PsimRequest *request);
void psim_wait_all_at(const char *site, const PsimGroup *group, PsimRequest **requests,
                      size_t count);
int psim_wait_any_at(const char *site, const PsimGroup *group, PsimRequest **requests, size_t count,
                     PsimStatus *status);
PsimStatus psim_probe_at(const char *site, const PsimGroup *group, int from, int tag);
bool psim_iprobe_at(const char *site, const PsimGroup *group, int from, int tag,
                    PsimStatus *status);
__attribute__((noreturn)) void psim_fail_at(const char *site, const PsimGroup *group,
                                            const char *format, ...)
    __attribute__((format(printf, 3, 4)));

PSIM_END_DECLS

#endif
