/* What an algorithm declares about itself, and what its family does for it.
 *
 * An algorithm is one file: a function that every rank runs and a `const PsimAlgorithm`. The
 * family makes the input, calls that function and verifies the output. */
#ifndef PSIM_ALGORITHMS_ALGORITHM_H
#define PSIM_ALGORITHMS_ALGORITHM_H

#include "algorithms/job.h"

G_BEGIN_DECLS

/* ---- Families ---- */

/* The setting that says how large a job is. */
typedef enum { PSIM_UNSIZED, PSIM_SIZED_IN_BYTES, PSIM_SIZED_IN_KEYS } PsimSizedIn;

typedef struct PsimContract PsimContract;

struct PsimFamily {
    const char *name;
    const char *summary; /* one line: what its algorithms achieve */
    PsimSizedIn sized_in;
    const char *size_meaning; /* as in "the whole vector", "each node's block" or "keys" */
    const char *size_of_one;  /* in its place where --keys is 1 */
    const char *notation;     /* what its formulas' symbols mean, if not the usual */
    uint64_t default_keys;    /* if the usual default of --keys would not suit */
    bool has_root, has_peer;
    bool is_kernel; /* its work is the point, and can be offloaded */
    bool reduces;   /* it sums the widest integers that divide the size, and never cuts one */
    bool needs_own_process; /* it uses the state of the whole process: one run to a process */

    /* The memory that the data of all ranks take, roughly. NULL: none. */
    uint64_t (*data_bytes)(const PsimJob *job);

    /* The bytes that the host works through in one operation, roughly. NULL: `data_bytes`. */
    uint64_t (*handled_bytes)(const PsimJob *job);

    /* Why the job cannot run on sizes only, as a clause; NULL if it can. May be NULL. */
    const char *(*needs_data)(const PsimJob *job);

    /* Refuses a workload that makes no sense. May be NULL. */
    bool (*check)(const PsimJob *job, GError **error);

    /* What every rank runs: it makes its input, calls the algorithm, and checks or hands in its
     * output. `trial->state` starts as `state_size` zero bytes. */
    void (*process)(const PsimGroup *world, PsimTrial *trial);
    size_t state_size;
    const PsimContract *contract; /* for a collective: its input and its output */

    /* Before and after the run; either may be NULL. `conclude` is called only if all ranks
     * finished, while the memory that they allocated is still there. */
    bool (*prepare)(PsimTrial *trial, GError **error);
    bool (*conclude)(PsimTrial *trial, GError **error);
    void (*explain)(PsimTrial *trial, GError **error); /* amends a run's error; may be NULL */
    void (*release)(PsimTrial *trial);                 /* frees what the state holds; may be NULL */

    /* No algorithm does one operation faster. May be NULL. */
    PsimFormula (*lower_bound)(const PsimJob *job);

    /* Frees what the family has put in an outcome. May be NULL. */
    void (*clear_outcome)(PsimOutcome *outcome);

    /* For a family that takes `workload.values`: how many vectors or blocks they are cut into. */
    uint64_t (*input_blocks)(const PsimFamily *family, int ranks);
};

static inline uint64_t psim_keys_for(const PsimFamily *family, const PsimWorkload *workload)
{
    return workload->keys_are_default && family->default_keys > 0 ? family->default_keys
                                                                  : workload->keys;
}

/* ---- Algorithms ---- */

typedef struct PsimTraffic PsimTraffic;
typedef struct PsimCollective PsimCollective;
typedef struct PsimSort PsimSort;
typedef struct PsimOperands PsimOperands;

/* The numbers of ranks that an algorithm is defined for. */
typedef struct {
    const char *text; /* as in "a power of two" */
    bool (*admits)(int ranks);
} PsimNodeRule;

extern const PsimNodeRule psim_power_of_two_nodes, psim_square_nodes, psim_one_node;

/* As in "a power of two, not 6: use 4 or 8 nodes"; to be freed. */
char *psim_node_rule_advice(const PsimNodeRule *rule, int ranks);

/* What may be true of a call of a collective, and rule out some algorithms. */
typedef enum {
    PSIM_NOT_COMMUTATIVE = 1 << 0, /* the operator must be applied in rank order */
    PSIM_PRIVATE_COUNTS = 1 << 1,  /* only its sender and its receiver know a block's size */
} PsimTrait;

struct PsimAlgorithm {
    const char *name;
    const PsimFamily *family;
    const char *idea; /* a sentence or two, the first of which can stand alone in a list */
    const char *cost; /* in words and symbols, for any p */

    const PsimNodeRule *nodes; /* NULL: any number */
    PsimShape shape;

    /* Any other restriction: `check` enforces it and `restriction` states it. May be NULL. */
    bool (*check)(const PsimJob *job, GError **error);
    const char *restriction;
    unsigned unfit_for; /* the PsimTraits of calls that it cannot serve */

    /* The textbook's cost of one operation, without contention. May be NULL. */
    PsimFormula (*formula)(const PsimJob *job);

    /* For an algorithm that takes --pieces: how many to use if the user does not say. */
    uint64_t (*default_pieces)(const PsimJob *job);

    /* About how many messages one operation sends, so that a hopeless run can be refused. */
    uint64_t (*messages)(const PsimJob *job);

    PsimSortTraits sort;

    /* What every rank runs; the family knows which member. */
    union {
        void (*traffic)(const PsimGroup *world, const PsimTraffic *traffic);
        void (*collective)(const PsimGroup *group, const PsimCollective *call);
        void (*sort)(const PsimGroup *world, PsimSort *sort);
        void (*kernel)(const PsimGroup *world, PsimOperands *operands);
    } run;

    bool is_opt_in; /* psim_cheapest_collective passes it over */

    /* The memory that all ranks take for lists and requests, if that grows faster than p. */
    uint64_t (*working_memory)(const PsimJob *job);
};

static inline bool psim_admits_nodes(const PsimAlgorithm *algorithm, int ranks)
{
    return !algorithm->nodes || algorithm->nodes->admits(ranks);
}

/* Every algorithm that psim ships, family by family, and then NULL. */
extern const PsimAlgorithm *const psim_algorithms[];

/* NULL if there is none of that name. */
const PsimAlgorithm *psim_algorithm_find(const char *name);
const PsimFamily *psim_family_find(const char *name);

/* ---- For descriptors ---- */

/* startups·α + β·bytes, where `bytes` is a fraction; α includes one hop latency. */
PsimTime psim_cost(const PsimJob *job, uint64_t startups, PsimWide bytes, uint64_t bytes_divisor);

/* The p of formulas. */
static inline int psim_ranks(const PsimJob *job)
{
    return psim_rank_count(&job->machine);
}

/* Whether the job is a collective on numbers that the user gave. */
static inline bool psim_has_values(const PsimJob *job)
{
    return job->workload.values.width > 0 && job->algorithm->family->contract &&
           job->algorithm->family->input_blocks;
}

/* The job's --bytes, or what follows from its values, each of which takes 8. */
static inline uint64_t psim_bytes_for(const PsimJob *job)
{
    if (!psim_has_values(job))
        return job->workload.bytes;
    const PsimFamily *family = job->algorithm->family;
    return job->workload.values.count / family->input_blocks(family, psim_ranks(job)) *
           sizeof(int64_t);
}

/* The name of psim_ranks in version 0.1, which users' algorithms may still call. */
static inline int psim_nodes(const PsimJob *job)
{
    return psim_ranks(job);
}

static inline uint64_t psim_log_p(const PsimJob *job)
{
    return (uint64_t)psim_ceil_log2((uint64_t)psim_ranks(job));
}

/* Common counts of messages: p, 2p, p·⌈log₂ p⌉, twice that, p² and p·k. */
uint64_t psim_messages_p(const PsimJob *job);
uint64_t psim_messages_2p(const PsimJob *job);
uint64_t psim_messages_p_log_p(const PsimJob *job);
uint64_t psim_messages_2p_log_p(const PsimJob *job);
uint64_t psim_messages_p_squared(const PsimJob *job);
uint64_t psim_messages_p_pieces(const PsimJob *job);

G_END_DECLS

#endif
