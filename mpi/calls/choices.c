/* The calls whose result MPI leaves open, in a run that is checked or has a schedule. */
#include "mpi/calls/request.h"
#include "mpi/calls/schedule.h"
#include "mpi/rank/journal.h"
#include "sim/random.h"

static PsimEvent event_at(const char *site, const char *call, PsimEventKind kind, int value,
                          int peer)
{
    PsimEventSeries series = kind == PSIM_FOUND_NOTHING ? PSIM_FAILURES : PSIM_SUCCESSES;
    return (PsimEvent){
        {.site = mpi_site_offset(site), .series = series}, kind, value, call, .peer = peer};
}

static void note_failure(Rank *rank)
{
    mpi_note_choice(rank, event_at(rank->site, rank->call, PSIM_FOUND_NOTHING, FOUND_NOTHING, -1));
}

void mpi_note_message(Rank *rank, const Request *receive, const Operation *send)
{
    int source = send->sent.rank;
    PsimEvent event = event_at(receive->site, receive->call, PSIM_TOOK_MESSAGE, source, source);
    event.peer_site = mpi_site_offset(send->site);
    mpi_note_choice(rank, event);
}

bool mpi_choose_message(Rank *rank, const PsimGroup *group, int from, int tag, bool is_poll,
                        PsimStatus *seen)
{
    int source = from;
    if (rank->run->schedule)
        source =
            mpi_ask(rank, (Question){.group = group, .from = from, .tag = tag, .is_poll = is_poll});
    bool is_there = (!rank->run->schedule || source != FOUND_NOTHING) &&
                    psim_iprobe_at(rank->site, group, source, tag, seen);
    if (is_there && (is_poll || from == MPI_ANY_SOURCE)) {
        source = psim_world_rank(group, seen->source);
        PsimEvent event = event_at(rank->site, rank->call, PSIM_SAW_MESSAGE, source, source);
        event.peer_site = mpi_site_offset(seen->site);
        mpi_note_choice(rank, event);
    } else if (is_poll) {
        note_failure(rank);
    }
    return is_there;
}

int mpi_choose_request(Rank *rank, int count, const MPI_Request *handles, Question question,
                       int by_model)
{
    int index = by_model;
    if (rank->run->schedule) {
        question.count = count;
        question.requests = mpi_alloc(rank, (size_t)count, sizeof(PsimRequest *));
        for (int i = 0; i < count; i++) {
            const Request *request = mpi_active_request(rank, handles[i]);
            question.requests[i] = request ? request->pending : NULL;
            /* What has no partner is complete under any MPI. */
            question.is_poll &= !request || request->peer != MPI_PROC_NULL || question.needs_all;
        }
        index = mpi_ask(rank, question);
        mpi_free(rank, question.requests);
    }
    if (index == FOUND_NOTHING)
        note_failure(rank);
    return index;
}

void mpi_note_request(Rank *rank, int index, MPI_Request handle)
{
    const Request *request = mpi_active_request(rank, handle);
    mpi_note_choice(rank, event_at(rank->site, rank->call, PSIM_ENDED_REQUEST, index,
                                   request ? request->peer : -1));
}

void mpi_note_several(Rank *rank, int count)
{
    mpi_note_choice(rank, event_at(rank->site, rank->call, PSIM_ENDED_SEVERAL, count, -1));
}

/* ---- Steps in any order ---- */

/* A question without options is answered when the run stands still and nothing else is open. */
void mpi_give_way(Rank *rank)
{
    static PsimRequest *none;
    if (rank->run->schedule)
        mpi_ask(rank, (Question){.requests = &none});
}

void mpi_vary_order(Rank *rank)
{
    enum { MOST_WAYS_GIVEN = 4 };
    ProgramRun *run = rank->run;
    if (!run->notes_choices)
        return;
    uint64_t draw = psim_mix(psim_mix(run->options.schedule) + run->turns_varied++);
    for (uint64_t i = 0; i <= draw % MOST_WAYS_GIVEN; i++)
        mpi_give_way(rank);
    if (run->options.journal)
        run->options.journal->has_other_paths = true;
    mpi_note_choice(rank,
                    event_at(rank->site, rank->call, PSIM_TOOK_TURN, run->last_in_turn - 1, -1));
    run->last_in_turn = mpi_world(rank)->rank + 1;
}
