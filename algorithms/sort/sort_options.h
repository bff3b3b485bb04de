/* The sorts' parts of a job, of an algorithm's descriptor and of an outcome. */
#ifndef PSIM_ALGORITHMS_SORT_SORT_OPTIONS_H
#define PSIM_ALGORITHMS_SORT_SORT_OPTIONS_H

#include "sim/psim.h"

PSIM_BEGIN_DECLS

typedef enum {
    PSIM_KEYS_UNIFORM,
    PSIM_KEYS_GAUSSIAN,
    PSIM_KEYS_ZIPF,
    PSIM_KEYS_SORTED,
    PSIM_KEYS_REVERSED,
    PSIM_KEYS_EQUAL,
    PSIM_KEYS_FEW,
    PSIM_KEYS_STAGGERED,
    PSIM_DISTRIBUTION_COUNT,
} PsimDistribution;

/* The method that a rank is charged for when it sorts by itself. */
typedef enum {
    PSIM_LOCAL_QUICK,
    PSIM_LOCAL_MERGE,
    PSIM_LOCAL_BUBBLE,
    PSIM_LOCAL_SELECTION,
    PSIM_LOCAL_INSERTION,
    PSIM_LOCAL_RANK,
    PSIM_LOCAL_COUNTING,
    PSIM_LOCAL_RADIX,
    PSIM_LOCAL_BITONIC,
    PSIM_LOCAL_SHEAR,
    PSIM_LOCAL_SORT_COUNT,
} PsimLocalSort;

/* How two ranks compare and split their blocks. */
typedef enum { PSIM_EXCHANGE_TWO_WAY, PSIM_EXCHANGE_ONE_WAY } PsimBlockExchange;

/* How a merge of many runs finds the least of their heads. */
typedef enum { PSIM_MERGE_HEAP, PSIM_MERGE_SCAN } PsimMergeMethod;

/* How a quicksort picks its pivots: from samples of all ranks, or among one rank's keys. */
typedef enum {
    PSIM_PIVOT_SAMPLED,
    PSIM_PIVOT_FIRST,
    PSIM_PIVOT_LAST,
    PSIM_PIVOT_MIDDLE,
    PSIM_PIVOT_MEDIAN,
} PsimPivotRule;

static inline bool psim_goes_by_place(PsimPivotRule rule)
{
    return rule != PSIM_PIVOT_SAMPLED && rule != PSIM_PIVOT_MEDIAN;
}

typedef enum { PSIM_DECIMAL, PSIM_BINARY, PSIM_HEXADECIMAL } PsimKeyBase;

static inline unsigned psim_base_value(PsimKeyBase base)
{
    return base == PSIM_BINARY ? 2 : base == PSIM_HEXADECIMAL ? 16 : 10;
}

/* The names of those choices, in their order; each list ends with NULL. */
extern const char *const psim_distribution_names[], *const psim_local_sort_names[];
extern const char *const psim_exchange_names[], *const psim_merge_names[];
extern const char *const psim_pivot_names[], *const psim_key_base_names[];

enum { PSIM_DEFAULT_SAMPLES = 32, PSIM_DEFAULT_RADIX_BASE = 256 };

/* All zeros are the defaults. */
typedef struct {
    PsimVector given_keys; /* the user's, of width 4 or 8; width 0 to generate them */
    PsimDistribution distribution;
    uint64_t key_range; /* generated keys are below this; 0: their number, or 100 if more */

    PsimLocalSort local_sort;
    PsimBlockExchange exchange;
    PsimMergeMethod merge;
    uint64_t samples;    /* on each rank; 0: the default */
    uint64_t chunks;     /* 0: one for each rank */
    uint64_t radix_base; /* 0: the default */
    bool stop_early;
    bool scatter; /* the keys start and end on the root */

    bool keep_output;
    bool is_baseline; /* of another run, and so it needs none of its own */

    PsimPivotRule pivot;
    PsimKeyBase key_base; /* in which steps are shown */
} PsimSortOptions;

typedef struct PsimJob PsimJob;

/* The settings that a sort reads. */
typedef enum {
    PSIM_TAKES_LOCAL_SORT = 1 << 0,
    PSIM_TAKES_SAMPLES = 1 << 1,
    PSIM_TAKES_EXCHANGE = 1 << 2,
    PSIM_TAKES_STOP_EARLY = 1 << 3,
    PSIM_TAKES_CHUNKS = 1 << 4,
    PSIM_TAKES_MERGE = 1 << 5,
    PSIM_TAKES_RADIX = 1 << 6,
    PSIM_TAKES_PIVOT = 1 << 7,
} PsimSortSetting;

/* When a sort's time depends on the values of its keys, and not only on their number. */
typedef enum { PSIM_ALWAYS, PSIM_IN_PARALLEL, PSIM_NEVER } PsimKeysMatter;

/* What a sort declares besides. All zeros suit one that starts with equal shares and ends with
 * its keys in rank order. */
typedef struct {
    unsigned takes;
    PsimKeysMatter keys_matter;
    bool ends_on_root;
    bool holds_rows; /* each rank's keys are one row of a grid */
    uint64_t (*first_key)(const PsimJob *job, int rank); /* where a rank's input starts, rank ≤ p */
    int (*place)(int rank, int ranks);                   /* of a rank's keys in the output */
    uint64_t (*extra_bytes)(const PsimJob *job);         /* beyond three copies of the keys */
    uint64_t (*rounds)(const PsimJob *job); /* how often each key is moved; NULL: log₂ p */
} PsimSortTraits;

typedef struct {
    bool is_sort;
    uint64_t min_keys, max_keys; /* on one rank when sorted, before `scatter` gathers them */
    PsimVector output;           /* with `keep_output`: all keys in order; the outcome owns them */

    /* Both are simulated on one node of the machine. They are 0 where computing is free, or
     * where that run would pass a limit. */
    PsimTime sequential_time; /* of the best comparison sort */
    PsimTime one_node_time;   /* of the same algorithm with the same settings */
} PsimSortOutcome;

PSIM_END_DECLS

#endif
