/* The state of one run of an MPI program, and of each of its ranks. The layers above keep their own
 * state behind the pointers to structs that are not defined here. */
#ifndef PSIM_MPI_RANK_RANK_H
#define PSIM_MPI_RANK_RANK_H

#include "algorithms/job.h"
#include "mpi/image/sites.h"

#include <setjmp.h>

/* A hot function has all that it calls inlined, except for cold functions. */
#define HOT __attribute__((flatten, noinline))
#define COLD __attribute__((noinline))

/* ---- The objects that a rank has made, which its program names by integer handles ---- */

/* The order gives the values in mpi.h. */
typedef enum {
    INFO,
    COMMUNICATOR,
    KEYVAL,
    GROUP,
    MESSAGE,
    DATATYPE,
    WINDOW,
    OPERATOR,
    OPEN_FILE,
    REQUEST,
    ERROR_HANDLER = REQUEST + 2,
    HANDLE_KINDS,
} HandleKind;

/* The first member of every object. */
typedef struct Object {
    int handle;
    bool named; /* the program has not freed its handle */
    struct Object *next_free;
} Object;

typedef struct {
    Object **slots;
    Object *free;
    int count, capacity;
} HandleTable;

/* What becomes of an error. */
typedef struct {
    MPI_Errhandler handler; /* 0 ends the run */
    int handle;             /* of the object, for a handler of the program's own */
} OnError;

/* The rest of an intercommunicator. All ranks see `both` in one order: one side, then the other. */
typedef struct {
    PsimGroup local, both;
} Sides;

/* The handler of files until the program sets one. mpi_fail turns it into MPI_ERRORS_RETURN. */
enum { WARN_AND_RETURN = MPI_ERRORS_RETURN + 1 };

typedef struct {
    Object object;
    PsimGroup group; /* those to send to, with its own rank; it owns the `members` */
    OnError on_error;
    struct CollectiveLog *log;
    uint64_t collectives;      /* how many this rank has called on it */
    struct Topology *topology; /* NULL unless it is a grid or a graph */
    Sides *sides;              /* NULL unless it is an intercommunicator */
    int holders;               /* its handle, and what is under way or persistent */
} Communicator;

/* Those that are in use from the start, and then one for a communicator that has none yet. */
enum { WORLD_CONTEXT, SELF_CONTEXT, CLAIMED_CONTEXT, FIXED_CONTEXTS, NO_CONTEXT = -1 };

/* ---- A rank ---- */

/* The part of the C library's state that each rank has to itself. All zeros is a fresh process. */
typedef struct {
    char *generator; /* of random(): `first_generator`, or what initstate was given */
    uint32_t first_generator[32];
    unsigned short rand48[3], earlier_rand48[3];
    uint64_t entropy_draws;
    char *token;
    struct ExitHandler *thread_exit_handlers, *exit_handlers, *quick_exit_handlers;
    char *optarg;
    int optind, optopt;
} LibcState;

/* What is known of a rank's failed polls since the network was last looked at; see polling.c. */
typedef struct {
    uint64_t look;                       /* the run's count of looks, at its latest failed poll */
    uint64_t first_stack, first_globals; /* hashes */
    int comparisons;
    bool has_read_clock;
    bool repeats; /* it came back to the same state */
} Polling;

typedef enum { BEFORE_INIT, INITIALIZED, FINALIZED } Lifecycle;

enum { STANDARD_STREAMS = 3 }; /* numbered like their file descriptors */

/* What every message touches comes first. */
typedef struct {
    struct ProgramRun *run;
    char *base;            /* of its copy of the program */
    PsimHost *const *host; /* where the shim in that copy looks for psim */
    const char *stack_top;
    const char *caller;             /* the return address of its latest call */
    uintptr_t frame;                /* near that of its latest call */
    const char *call, *site;        /* of its latest call */
    sigjmp_buf *error_return;       /* NULL until it asks for errors to be returned */
    struct Request *freed_requests; /* those that are still under way */
    uint64_t work_charged;          /* the count of work up to which it has been charged */
    int saved_errno;
    int clock_reads;   /* in a row, and close together */
    uint8_t lifecycle; /* a Lifecycle */
    bool paused;       /* psim's code is running for it, not its own */
    bool in_operator;  /* one of the program's own, which psim's code has called */
    bool has_printed, uses_getopt;
    OnError on_error; /* in its present call */
    FILE *files[STANDARD_STREAMS];
    Communicator world;

    Communicator self;
    HandleTable tables[HANDLE_KINDS];
    int error_class;
    int thread_level;
    PsimVector own_errors;          /* the classes and codes that it has added */
    struct Labels *labels;          /* of its objects; see mpi/objects */
    OnError on_file_error;          /* for MPI_FILE_NULL; all zeros until files are used */
    const struct Datarep *datareps; /* the newest that it has registered */
    void *attached;                 /* for buffered sends */
    int attached_size;
    size_t attached_used; /* by messages too long to leave before their receives */

    PsimMain *main;
    Polling polling;
    struct ArrayIndex *request_index;
    _Atomic int threads; /* that it has started and that still run */
    char **argv;
    LibcState libc;
    PsimTime last_clock_read;
    PsimTime first_wtime, last_wtime;
    uint64_t wtime_calls;
    PsimTime clock_shown;  /* see mpi_note_clock */
    uint64_t failed_polls; /* in a row, while choices are noted */
    PsimTime last_sync;    /* of a window, and how many came close together before it */
    int quick_syncs;
    GString *open_lines[STANDARD_STREAMS];
    bool is_unloading, ended;
    int exit_status;
} Rank;

/* ---- A run ---- */

enum { MOST_WARNINGS = 8, RANKS_PREFETCHED = 2, RECENT_SITES = 256 };

typedef struct {
    const char *site, *format;
    char text[256];
    uint64_t repeats;
} Warning;

typedef struct ProgramRun {
    PsimProgramOptions options;
    struct Replay *replay;
    const int64_t *blocks_left; /* of the thread that simulates */
    int *errno_place;           /* of that thread too, which saves two calls a message */
    uint64_t blocks_granted;
    bool notes_choices; /* it has a journal or a schedule */
    bool used_wildcards;
    struct Schedule *schedule; /* NULL in the model's own order */
    int (*openmp_level)(void); /* NULL unless the program uses OpenMP */

    const PsimJob *job;
    Image *image;
    Rank *ranks; /* with RANKS_PREFETCHED unused ones at the end */
    int rank_count;
    struct Streams *streams;
    struct Collectives *collectives;
    int contexts;                 /* that have been given out */
    GHashTable *indexed_requests; /* the place of each in its rank's index */
    GHashTable *turns;            /* for the journal */
    Warning warnings[MOST_WARNINGS];
    int warning_count;
    uint64_t warnings_dropped;
    uint64_t memory_at_start;
    int folder;
    bool is_child; /* this process is one that a rank has forked */

    uint64_t turns_varied;
    int last_in_turn; /* the rank plus one; see mpi_vary_order */
    bool has_windows;

    uint64_t failed_polls, looks, quiet_looks, traffic; /* see polling.c */
    bool polls_are_hopeless;

    const Site *_Atomic recent_sites[RECENT_SITES]; /* by a hash of their offsets */
} ProgramRun;

/* The rank whose code runs, or ran last; NULL outside a run. It is global because a program's calls
 * do not say which rank makes them. */
extern Rank *mpi_running;

/* What the shim in every copy of a program uses. */
extern PsimHost mpi_host;

static inline const PsimGroup *mpi_world(const Rank *rank)
{
    return &rank->world.group;
}

/* Whether there is a rank, and the caller is not a thread that it has started. */
static inline bool mpi_is_main_thread(const Rank *rank)
{
    return rank && rank->run->blocks_left == &psim_blocks_left;
}

static inline bool mpi_in_forked_child(void)
{
    return mpi_running && mpi_running->run->is_child;
}

/* Whether other ranks can run now. In a parallel region they would join this rank's team. */
static inline bool mpi_may_yield(const Rank *rank)
{
    return mpi_is_main_thread(rank) && !(rank->run->openmp_level && rank->run->openmp_level() > 0);
}

/* The running rank's. psim.h's algorithms have no rank, and share a spare one. */
LibcState *mpi_libc(void);

/* Memory that belongs to the run. It is not zeroed, and NULL may be freed. */
void *mpi_alloc(const Rank *rank, size_t count, size_t width);
void mpi_free(const Rank *rank, const void *memory);

/* The work of all ranks so far: basic blocks, or nanoseconds of the host. */
uint64_t mpi_work_count(const ProgramRun *run);

/* The rank's clock, including the computing that it has not been charged for yet. */
PsimTime mpi_now(const Rank *rank);

/* psim_exit_at_once, for when no rank can end the run: in a thread, or after a second crash. */
G_GNUC_PRINTF(2, 3) _Noreturn void mpi_give_up(PsimErrorCode code, const char *format, ...);

/* Lets the supervisor name the sites in that message. It has the image at the same address. */
void mpi_last_words_are_about(Image *image);

/* Notes a mistake that does not end the run. One that a loop or every rank repeats is told once.
 * `site` may be NULL. */
G_GNUC_PRINTF(3, 4) void mpi_warn(ProgramRun *run, const char *site, const char *format, ...);

/* The same for what is not the program's mistake, and so must not fail a check. */
#define mpi_remark(run, ...) ((run)->options.journal ? (void)0 : mpi_warn(run, __VA_ARGS__))

/* A line for each, to be freed; NULL if there are none. */
char *mpi_describe_warnings(const ProgramRun *run);

#endif
