/* What is said about a program's run once it is over. */
#include "mpi/calls/collective.h"
#include "mpi/program/ending.h"
#include "sim/units.h"

#include <stdlib.h>

enum { MOST_RANKS_SHOWN = 4 };

/* Returns whether there were any. */
static bool warn_of_lost_messages(ProgramRun *run, const GArray *leftovers)
{
    bool any = false;
    for (guint i = 0; leftovers && i < leftovers->len; i++) {
        const PsimLeftover *left = &g_array_index(leftovers, PsimLeftover, i);
        if (left->kind != PSIM_LEFT_SEND || left->tag < 0) /* of a request that was warned of */
            continue;
        any = true;
        mpi_warn(run, left->site, "rank %d sent %s with tag %d to rank %d, which never received it",
                 left->rank, psim_show_size(left->bytes).text, left->tag, left->peer);
    }
    return any;
}

static void warn_of_no_finalize(ProgramRun *run)
{
    for (int i = 0; i < run->rank_count; i++) {
        if (run->ranks[i].lifecycle == INITIALIZED)
            mpi_warn(run, NULL,
                     "rank %d ended without calling MPI_Finalize, which mpirun takes for a failure",
                     i);
    }
}

/* NULL if every rank that has ended did so with status 0. */
static char *describe_failed_rank(const ProgramRun *run)
{
    for (int i = 0; i < run->rank_count; i++) {
        const Rank *rank = &run->ranks[i];
        if (rank->exit_status == 0)
            continue;
        if (!rank->site)
            return g_strdup_printf("rank %d exited with status %d", i, rank->exit_status);
        return g_strdup_printf("rank %d exited with status %d, after %s (%s)", i, rank->exit_status,
                               rank->call, rank->site);
    }
    return NULL;
}

static bool find_region(const ProgramRun *run, PsimProgramOutcome *outcome, GError **error)
{
    for (const Rank *rank = run->ranks; rank < run->ranks + run->rank_count; rank++) {
        outcome->has_region |= rank->wtime_calls >= 2;
        outcome->region = MAX(outcome->region, rank->last_wtime - rank->first_wtime);
    }
    return outcome->has_region || run->options.timed != PSIM_TIMED_WTIME ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "no rank of %s calls MPI_Wtime twice: call it before and after the part to "
                       "time, or leave out --timed wtime",
                       run->image->name);
}

bool mpi_conclude(ProgramRun *run, PsimOutcome *outcome, GError **error)
{
    g_autofree char *failure = describe_failed_rank(run);
    if (failure)
        return psim_refuse(error, PSIM_ERROR_FAILED, "%s", failure);
    if (ferror(stdout))
        return psim_refuse(error, PSIM_ERROR_FAILED, "cannot write the program's standard output");

    warn_of_no_finalize(run);
    if (run->options.compute == PSIM_COMPUTE_COUNTED && mpi_work_count(run) == 0)
        mpi_remark(
            run, NULL,
            "no computing was counted, as %s was compiled without psim's flags: link it with "
            "CMake's MPI::MPI_C or MPI::MPI_CXX, or build it anew after eval \"$(psim env)\"",
            run->image->name);
    bool lost_messages = warn_of_lost_messages(run, outcome->result.leftovers);
    mpi_replay_conclude(run->replay, lost_messages, &outcome->program);
    mpi_name_sites_in(run->image, &outcome->program.buffered_send);
    outcome->program.used_wildcards = run->used_wildcards;
    outcome->program.collectives = mpi_describe_collectives(run);
    outcome->program.warnings = mpi_describe_warnings(run);
    mpi_name_sites_in(run->image, &outcome->program.warnings);
    return find_region(run, &outcome->program, error);
}

/* ---- After an error ---- */

static void append_last_calls(GString *text, const ProgramRun *run)
{
    for (int i = 0, shown = 0; i < run->rank_count && shown < MOST_RANKS_SHOWN; i++) {
        const Rank *rank = &run->ranks[i];
        if (rank->ended || rank->lifecycle == FINALIZED || !rank->site)
            continue;
        g_string_append_printf(text, "\n  rank %d last called %s (%s)", i, rank->call, rank->site);
        shown++;
    }
}

static bool is_standard_send(const PsimLeftover *left)
{
    return left->kind == PSIM_LEFT_SEND && left->blocks && left->tag >= 0 &&
           g_strcmp0(left->phase, "MPI_Send") == 0;
}

static void append_buffering_hint(GString *text, const ProgramRun *run, const GArray *leftovers)
{
    for (guint i = 0; leftovers && i < leftovers->len; i++) {
        const PsimLeftover *left = &g_array_index(leftovers, PsimLeftover, i);
        if (is_standard_send(left)) {
            g_string_append_printf(
                text,
                "\n  MPI_Send of %s waits for its receive, as --eager-limit is %s: "
                "receive first, or use MPI_Sendrecv or MPI_Isend",
                psim_show_size(left->bytes).text, psim_show_size(run->options.eager_limit).text);
            return;
        }
    }
}

static int by_rank(const void *rank, const void *left)
{
    return *(const int *)rank - ((const PsimLeftover *)left)->rank;
}

/* Whether the peer has started the same non-blocking collective, and is stuck in it too. */
static bool peer_takes_part(const GArray *leftovers, const PsimLeftover *left)
{
    const PsimLeftover *first = (const PsimLeftover *)leftovers->data;
    const PsimLeftover *own = bsearch(&left->peer, first, leftovers->len, sizeof *first, by_rank);
    while (own && own > first && own[-1].rank == left->peer)
        own--;
    for (; own && own < first + leftovers->len && own->rank == left->peer; own++)
        if (own->context == left->context)
            return true;
    return false;
}

/* A peer has missed a collective if it has ended, or waits in MPI_Recv for that call's message. */
static void append_collective_hint(GString *text, const ProgramRun *run, const GArray *leftovers)
{
    for (guint i = 0; leftovers && i < leftovers->len; i++) {
        const PsimLeftover *left = &g_array_index(leftovers, PsimLeftover, i);
        if (left->tag >= PSIM_ANY || left->kind == PSIM_LEFT_SIGNAL || left->peer < 0 ||
            !left->blocks)
            continue;
        const Rank *peer = &run->ranks[left->peer];
        bool receives = g_strcmp0(peer->call, "MPI_Recv") == 0;
        bool is_done = peer->ended || peer->lifecycle == FINALIZED;
        bool has_data = g_strcmp0(left->phase, "MPI_Barrier") != 0 &&
                        g_strcmp0(left->phase, "MPI_Ibarrier") != 0;
        if ((is_done || (receives && has_data)) && !peer_takes_part(leftovers, left)) {
            g_string_append_printf(
                text, "\n  rank %d has not called %s: every rank of the communicator must%s",
                left->peer, left->phase, is_done ? "" : ", and MPI_Recv cannot stand in for it");
            return;
        }
    }
}

void mpi_explain(const ProgramRun *run, const GArray *leftovers, GError **error)
{
    g_autoptr(GString) text = g_string_new((*error)->message);
    g_autofree char *failure = describe_failed_rank(run);
    if ((*error)->code == PSIM_ERROR_LIMIT)
        append_last_calls(text, run);
    if ((*error)->code == PSIM_ERROR_DEADLOCK && failure) {
        (*error)->code = PSIM_ERROR_FAILED;
        g_string_prepend(g_string_prepend(text, ", which led to a "), failure);
    } else if ((*error)->code == PSIM_ERROR_DEADLOCK) {
        append_buffering_hint(text, run, leftovers);
        append_collective_hint(text, run, leftovers);
    }
    g_free((*error)->message);
    (*error)->message = g_strdup(text->str);
}
