/* What a job says about running an MPI program, and what its outcome says about the run. */
#ifndef PSIM_ALGORITHMS_PROGRAM_OPTIONS_H
#define PSIM_ALGORITHMS_PROGRAM_OPTIONS_H

#include "sim/psim.h"

/* How the time between calls is found. */
typedef enum { PSIM_COMPUTE_COUNTED, PSIM_COMPUTE_HOST, PSIM_COMPUTE_NONE } PsimComputeMode;

/* What studies take for a run's time. */
typedef enum { PSIM_TIMED_RUN, PSIM_TIMED_WTIME } PsimTimed;

typedef struct {
    const char *arguments;   /* quoted as for the shell; may be NULL */
    const char *collectives; /* the names of algorithms to force; may be NULL */
    PsimComputeMode compute;
    uint64_t eager_limit;
    PsimTime poll_time;
    bool has_number;
    uint64_t number; /* for {} in the arguments, or to follow them */
    bool is_quiet;   /* its output is dropped */
    bool ends_line;  /* other output follows, so its last line gets a newline if it has none */
    PsimTimed timed;
    uint64_t schedule;           /* the order of events; 0 is the model's own */
    struct PsimJournal *journal; /* for a run that is being checked; otherwise NULL */
} PsimProgramOptions;

typedef enum {
    PSIM_BUFFERING_UNKNOWN,
    PSIM_BUFFERING_NOT_NEEDED,
    PSIM_BUFFERING_NEEDED, /* had every standard send waited for its receive: a deadlock */
} PsimBuffering;

typedef struct {
    PsimBuffering buffering;
    char *buffered_send; /* one that had to be buffered, in words */
    char *collectives;   /* those that ran, in words; NULL if none did */
    char *warnings;      /* one a line; NULL if there are none */
    bool has_region;     /* some rank called MPI_Wtime twice, ... */
    PsimTime region;     /* ... and this is the longest time from a rank's first call to its last */
    bool used_wildcards; /* or a call that ends any one of several requests */
} PsimProgramOutcome;

#endif
