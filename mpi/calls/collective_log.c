/* Choosing the algorithms of collectives, and checking that the ranks agree on them. */
#include "mpi/calls/communicator.h"

#include "sim/units.h"

#include <string.h>

typedef struct {
    const PsimAlgorithm *algorithm;
    uint64_t calls;
    bool was_passed_over; /* it was forced, and could not serve a call */
} Tally;

typedef struct Collectives {
    GHashTable *logs;
    GPtrArray *forced; /* of PsimAlgorithm */
    GArray *tally;     /* of Tally */
    bool follows_mpich;
    uint64_t count; /* of all calls so far */
} Collectives;

/* ---- Choosing an algorithm ---- */

static const PsimAlgorithm *forced_for(const GPtrArray *forced, const PsimFamily *family)
{
    for (guint i = 0; i < forced->len; i++)
        if (((const PsimAlgorithm *)forced->pdata[i])->family == family)
            return forced->pdata[i];
    return NULL;
}

static bool read_forced(ProgramRun *run, GError **error)
{
    static const PsimFamily *const families[] = {
        &psim_barrier_family,        &psim_broadcast_family, &psim_reduce_family,
        &psim_allreduce_family,      &psim_scan_family,      &psim_scatter_family,
        &psim_gather_family,         &psim_allgather_family, &psim_alltoall_family,
        &psim_reduce_scatter_family,
    };
    const char *list = run->options.collectives;
    g_auto(GStrv) names = g_strsplit_set(list ? list : "", ",; ", -1);
    for (char **name = names; *name; name++) {
        bool is_mpich = g_ascii_strcasecmp(*name, "mpich") == 0;
        run->collectives->follows_mpich |= is_mpich;
        if (!**name || is_mpich)
            continue;
        const PsimAlgorithm *algorithm = psim_algorithm_find(g_strdelimit(*name, "_", '-'));
        bool is_collective = false;
        for (size_t i = 0; algorithm && i < G_N_ELEMENTS(families); i++)
            is_collective |= algorithm->family == families[i];
        if (!is_collective)
            return psim_refuse(
                error, PSIM_ERROR_INPUT,
                "--collectives: '%.60s' is not an algorithm for a collective: give names "
                "such as broadcast-chain, from 'psim list algorithms', or mpich",
                *name);
        const PsimAlgorithm *rival = forced_for(run->collectives->forced, algorithm->family);
        if (rival && rival != algorithm)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "--collectives: %s and %s are both for %s: keep one", rival->name,
                               algorithm->name, algorithm->family->name);
        g_ptr_array_add(run->collectives->forced, (void *)algorithm);
    }
    return true;
}

static Tally *tally_of(ProgramRun *run, const PsimAlgorithm *algorithm)
{
    for (guint i = 0;; i++) {
        if (i == run->collectives->tally->len)
            g_array_append_vals(run->collectives->tally, &(Tally){.algorithm = algorithm}, 1);
        if (g_array_index(run->collectives->tally, Tally, i).algorithm == algorithm)
            return &g_array_index(run->collectives->tally, Tally, i);
    }
}

static const char *why_unfit(const PsimAlgorithm *algorithm, unsigned traits)
{
    if (algorithm->unfit_for & traits & PSIM_NOT_COMMUTATIVE)
        return "an operator that does not commute";
    return algorithm->unfit_for & traits ? "blocks of different sizes" : "this number of ranks";
}

/* The algorithm that was forced, or else MPICH's or the cheapest. */
static const PsimAlgorithm *choose(Rank *rank, const PsimGroup *group, const Collective *call)
{
    ProgramRun *run = rank->run;
    const PsimAlgorithm *forced = forced_for(run->collectives->forced, call->family);
    if (forced && psim_collective_fits(forced, group->size, call->traits))
        return forced;
    const PsimAlgorithm *usual =
        run->collectives->follows_mpich
            ? psim_mpich_collective(call->family, group->size, call->bytes, call->elements,
                                    call->traits)
            : psim_cheapest_collective(call->family, psim_machine(group), group->size, call->bytes,
                                       call->traits);
    if (forced && !tally_of(run, forced)->was_passed_over) {
        tally_of(run, forced)->was_passed_over = true;
        mpi_remark(run, rank->site, "%s cannot serve %s, so this %s ran %s", forced->name,
                   why_unfit(forced, call->traits), rank->call, usual->name);
    }
    return usual;
}

const PsimAlgorithm *mpi_choose_algorithm(Rank *rank, const PsimGroup *group, Collective part)
{
    const PsimAlgorithm *algorithm = choose(rank, group, &part);
    tally_of(rank->run, algorithm)->calls += group->rank == 0;
    return algorithm;
}

char *mpi_describe_collectives(const ProgramRun *run)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < run->collectives->tally->len; i++) {
        const Tally *tally = &g_array_index(run->collectives->tally, Tally, i);
        if (tally->calls > 0)
            g_string_append_printf(text, "%s%s × %s", text->len > 0 ? ", " : "",
                                   psim_show_count(tally->calls).text, tally->algorithm->name);
    }
    return g_string_free(text, text->len == 0);
}

/* ---- The logs ---- */

/* The size of a block, as the first rank to give it did. */
typedef struct {
    const char *site; /* NULL until one has */
    int rank;
    size_t bytes;
} BlockSize;

typedef struct {
    Collective call;
    const char *name, *site;
    int rank;
    const PsimAlgorithm *algorithm;
    OperationId operation;
    int number, arrivals;
    BlockSize *block_sizes; /* for each member, where blocks differ */
} Entry;

typedef struct CollectiveLog {
    gint64 key;
    int members;  /* that have not freed the communicator */
    void *shared; /* see mpi_shared_state */
    GDestroyNotify clear_shared;

    /* A ring buffer of the calls from `oldest`, which some rank has yet to reach, up to `count`. */
    Entry *entries;
    uint64_t capacity, oldest, count;
} CollectiveLog;

static void free_log(void *data)
{
    CollectiveLog *log = data;
    for (uint64_t i = 0; i < log->capacity; i++)
        g_free(log->entries[i].block_sizes);
    if (log->clear_shared)
        log->clear_shared(log->shared);
    g_free(log->shared);
    g_free(log->entries);
    g_free(log);
}

bool mpi_collectives_open(ProgramRun *run, GError **error)
{
    run->collectives = g_new0(Collectives, 1);
    run->collectives->logs = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_log);
    run->collectives->forced = g_ptr_array_new();
    run->collectives->tally = g_array_new(false, false, sizeof(Tally));
    return read_forced(run, error);
}

void mpi_collectives_close(ProgramRun *run)
{
    g_hash_table_destroy(run->collectives->logs);
    g_ptr_array_unref(run->collectives->forced);
    g_array_unref(run->collectives->tally);
    g_free(run->collectives);
}

/* The parts of one split share a context, but no two communicators share their first rank too. */
static CollectiveLog *log_of(ProgramRun *run, Communicator *communicator)
{
    if (communicator->log)
        return communicator->log;
    const PsimGroup *group = mpi_members(communicator);
    gint64 key = (gint64)group->context * run->rank_count + psim_world_rank(group, 0);
    CollectiveLog *log = g_hash_table_lookup(run->collectives->logs, &key);
    if (!log) {
        log = g_new(CollectiveLog, 1);
        *log = (CollectiveLog){key, group->size, .entries = g_new0(Entry, 8), .capacity = 8};
        g_hash_table_insert(run->collectives->logs, &log->key, log);
    }
    return communicator->log = log;
}

void mpi_leave_log(Rank *rank, Communicator *communicator)
{
    CollectiveLog *log = log_of(rank->run, communicator);
    if (--log->members == 0)
        g_hash_table_remove(rank->run->collectives->logs, &log->key);
}

void *mpi_shared_state(Rank *rank, Communicator *communicator, size_t size, GDestroyNotify clear)
{
    CollectiveLog *log = log_of(rank->run, communicator);
    if (!log->shared) {
        log->shared = g_malloc0(size);
        log->clear_shared = clear;
    }
    return log->shared;
}

static Entry *entry_at(const CollectiveLog *log, uint64_t number)
{
    return &log->entries[number & (log->capacity - 1)];
}

static void grow(CollectiveLog *log)
{
    CollectiveLog old = *log;
    log->capacity *= 2;
    log->entries = g_new0(Entry, log->capacity);
    for (uint64_t number = old.oldest; number < old.count; number++)
        *entry_at(log, number) = *entry_at(&old, number);
    g_free(old.entries);
}

/* Loops repeat their calls, and weighing all formulas takes longer than a small collective. */
static const PsimAlgorithm *recent_choice(const CollectiveLog *log, const Collective *call)
{
    for (uint64_t back = 1; back <= MIN(log->count, 8); back++) {
        const Entry *entry = entry_at(log, log->count - back);
        if (entry->call.family == call->family && entry->call.bytes == call->bytes &&
            entry->call.traits == call->traits && entry->call.elements == call->elements)
            return entry->algorithm;
    }
    return NULL;
}

static void add_entry(Rank *rank, CollectiveLog *log, const PsimGroup *group,
                      const Collective *call)
{
    const PsimAlgorithm *algorithm = recent_choice(log, call);
    if (!algorithm && call->family)
        algorithm = choose(rank, group, call);
    if (algorithm)
        tally_of(rank->run, algorithm)->calls++;
    if (log->count - log->oldest == log->capacity)
        grow(log);
    *entry_at(log, log->count++) = (Entry){
        *call,
        rank->call,
        rank->site,
        mpi_world(rank)->rank,
        algorithm,
        .operation = mpi_replay_new_collective(rank->run->replay, group->size),
        .number = (int)(rank->run->collectives->count++ % PSIM_TASK_NUMBERS),
    };
}

/* ---- Checking that the ranks agree ---- */

static void check_block(Rank *rank, BlockSize *block_sizes, int member, PsimVector block)
{
    BlockSize *first = &block_sizes[member];
    if (!first->site)
        *first = (BlockSize){rank->site, mpi_world(rank)->rank, psim_bytes(block)};
    if (first->bytes != psim_bytes(block))
        mpi_fail(rank, MPI_ERR_TRUNCATE,
                 "mismatched counts: block %d is %s here but %s on rank %d (%s): make them agree",
                 member, psim_show_size(psim_bytes(block)).text, psim_show_size(first->bytes).text,
                 first->rank, first->site);
}

static void check_blocks(Rank *rank, const PsimGroup *group, Entry *entry, const Collective *own)
{
    if (!own->blocks && !own->own_block)
        return;
    if (!entry->block_sizes)
        entry->block_sizes = g_new0(BlockSize, (gsize)group->size);
    for (int member = 0; own->blocks && member < group->size; member++)
        check_block(rank, entry->block_sizes, member, psim_block(own->blocks, member));
    if (own->own_block)
        check_block(rank, entry->block_sizes, group->rank, *own->own_block);
}

/* As MPI_Ibcast is to MPI_Bcast. */
static bool is_nonblocking_form(const char *name, const char *blocking)
{
    size_t prefix = strlen("MPI_");
    return name[prefix] == 'I' && g_ascii_strcasecmp(name + prefix + 1, blocking + prefix) == 0;
}

static void check_name(Rank *rank, const Entry *first)
{
    if (G_LIKELY(first->name == rank->call))
        return;
    bool are_two_forms = is_nonblocking_form(first->name, rank->call) ||
                         is_nonblocking_form(rank->call, first->name);
    mpi_fail(rank, MPI_ERR_OTHER, "ranks are in different collectives: rank %d called %s (%s): %s",
             first->rank, first->name, first->site,
             are_two_forms ? "a blocking collective never matches a non-blocking one, so use one "
                             "form on all ranks"
                           : "every rank of a communicator must make the same collective calls in "
                             "the same order");
}

static void check_agreement(Rank *rank, const Communicator *communicator, Entry *first,
                            const Collective *own)
{
    const Collective *theirs = &first->call;
    check_name(rank, first);
    if (theirs->abstains || own->abstains)
        return;
    if (theirs->root != own->root && communicator->sides)
        mpi_fail(rank, MPI_ERR_ROOT,
                 "the root is rank %d of MPI_COMM_WORLD here but rank %d on rank %d (%s): the root "
                 "must give MPI_ROOT, the rest of its side MPI_PROC_NULL, and the other side the "
                 "root's rank",
                 own->root, theirs->root, first->rank, first->site);
    if (theirs->root != own->root)
        mpi_fail(rank, MPI_ERR_ROOT,
                 "the root is %d here but %d on rank %d (%s): all must name the same", own->root,
                 theirs->root, first->rank, first->site);
    if (theirs->operator_name != own->operator_name || theirs->traits != own->traits)
        mpi_fail(rank, MPI_ERR_OP,
                 "the operator is %s here but %s on rank %d (%s): all must use the same",
                 own->operator_name, theirs->operator_name, first->rank, first->site);
    if (!mpi_signatures_agree(theirs->signature, own->signature))
        mpi_fail(rank, MPI_ERR_TYPE,
                 "mismatched types: this is %s, but rank %d gave %s (%s): make them agree",
                 own->type_name, first->rank, theirs->type_name, first->site);
    check_blocks(rank, mpi_members(communicator), first, own);
    if (theirs->bytes != own->bytes)
        mpi_fail(rank, MPI_ERR_TRUNCATE,
                 "mismatched counts: this comes to %s, but rank %d gave %s (%s): make them agree",
                 psim_show_size(own->bytes).text, first->rank, psim_show_size(theirs->bytes).text,
                 first->site);
}

void mpi_log_collective(CollectiveCall *call, const Collective *agreed)
{
    Rank *rank = call->rank;
    const PsimGroup *group = mpi_members(call->communicator);
    CollectiveLog *log = log_of(rank->run, call->communicator);
    if (call->communicator->collectives == log->count)
        add_entry(rank, log, group, agreed);
    Entry *entry = entry_at(log, call->communicator->collectives++);

    OnError on_error = rank->on_error;
    rank->on_error = (OnError){0}; /* the others are under way, so there is no going back */
    check_agreement(rank, call->communicator, entry, agreed);
    rank->on_error = on_error;
    bool is_stricter = entry->call.signature == UNTYPED && agreed->signature != UNTYPED;
    if (is_stricter || entry->call.abstains) { /* so it is the better model */
        entry->call = *agreed;
        entry->rank = mpi_world(rank)->rank;
        entry->site = rank->site;
    }
    if (++entry->arrivals == group->size) {
        g_clear_pointer(&entry->block_sizes, g_free);
        log->oldest++;
    }
    call->algorithm = entry->algorithm;
    call->operation = entry->operation;
    call->number = entry->number;
}
