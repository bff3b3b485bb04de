/* What a run left unmatched, and a diagnosis of a deadlock that leads with its likely cause. */
#include "sim/engine.h"
#include "sim/units.h"

enum { MOST_NEAR_MISSES = 3, MOST_WAITS_SHOWN = 8, MESSAGES_COMPARED = 64, NOBODY = -1 };

static bool is_awaited(const PsimProcess *process, const PsimRequest *request)
{
    return (request->awaited || (request->watched && process->awaits_watched)) &&
           !request->complete;
}

static PsimLeftover leftover(const PsimSimulation *simulation, PsimLeftoverKind kind,
                             const PsimRequest *request)
{
    static const char *const verbs[] = {"send to", "receive from", "see a message from"};
    bool is_send = kind == PSIM_LEFT_SEND;
    int rank = is_send ? request->envelope.source : request->destination;
    const PsimProcess *process = &simulation->processes[rank];
    PsimLeftover left = {
        .kind = kind,
        .rank = rank,
        .peer = is_send ? request->destination : request->envelope.source,
        .tag = request->envelope.tag,
        .context = request->envelope.context,
        .blocks = is_awaited(process, request) || (is_send && awaits_match(request)),
        .bytes = request->bytes,
        .site = request->site,
        .phase = process->phase,
        .since = path_length(&process->path),
        .verb = verbs[kind],
    };
    const PsimReason *reason = psim_reason_for(request);
    if (reason) {
        left.kind = PSIM_LEFT_SIGNAL;
        left.verb = reason->verb;
        left.peer = reason->peer;
    }
    const Task *task = is_of_task(request) ? psim_task_of(simulation, request, rank) : NULL;
    if (task) {
        left.blocks &= is_awaited(process, task->end);
        left.phase = task->process.phase;
        left.since = MAX(left.since, path_length(&task->process.path));
    }
    return left;
}

static void add_leftover(GArray **leftovers, PsimLeftover one)
{
    if (!*leftovers)
        *leftovers = g_array_new(false, false, sizeof(PsimLeftover));
    g_array_append_val(*leftovers, one);
}

static int by_rank(const void *a, const void *b)
{
    return ((const PsimLeftover *)a)->rank - ((const PsimLeftover *)b)->rank;
}

GArray *psim_collect_leftovers(const PsimSimulation *simulation)
{
    GArray *leftovers = NULL;
    for (int rank = 0; rank < rank_count(simulation); rank++) {
        const PsimProcess *process = &simulation->processes[rank];
        const RequestQueue *receives = &process->receives;
        const RequestQueue *messages = &process->visible;
        for (PsimRequest *each = receives->first; each; each = queue_after(receives, each))
            add_leftover(&leftovers, leftover(simulation, PSIM_LEFT_RECEIVE, each));
        for (PsimRequest *each = messages->first; each; each = queue_after(messages, each))
            add_leftover(&leftovers, leftover(simulation, PSIM_LEFT_SEND, each));
        if (process->probe)
            add_leftover(&leftovers, leftover(simulation, PSIM_LEFT_PROBE, process->probe));
    }
    if (leftovers)
        g_array_sort(leftovers, by_rank);
    return leftovers;
}

/* ---- The diagnosis ---- */

typedef struct {
    const PsimSimulation *simulation;
    int ranks;
    const PsimLeftover **wait_of; /* for each rank, the first operation that blocks it, or NULL */
    GString *text;
    int shown[MOST_WAITS_SHOWN];
    int shown_count;
} Diagnosis;

static PsimText show_tag(int tag)
{
    PsimText shown;
    if (tag < 0)
        g_strlcpy(shown.text, tag == PSIM_ANY ? "any tag" : "part of a collective", sizeof shown);
    else
        g_snprintf(shown.text, sizeof shown, "tag %d", tag);
    return shown;
}

static PsimText show_peer(int peer)
{
    PsimText shown = {"any rank"};
    if (peer != PSIM_ANY)
        g_snprintf(shown.text, sizeof shown, "rank %d", peer);
    return shown;
}

static int awaited_rank(const Diagnosis *diagnosis, int rank)
{
    const PsimLeftover *wait = diagnosis->wait_of[rank];
    return wait && wait->peer >= 0 ? wait->peer : NOBODY;
}

static bool waits_for_finished(const Diagnosis *diagnosis, int rank)
{
    int peer = awaited_rank(diagnosis, rank);
    const PsimProcess *processes = diagnosis->simulation->processes;
    return peer != NOBODY && (processes[peer].finished || processes[peer].is_meeting);
}

static void show_wait(Diagnosis *diagnosis, int rank)
{
    const PsimLeftover *wait = diagnosis->wait_of[rank];
    if (!wait || diagnosis->shown_count == MOST_WAITS_SHOWN)
        return;
    for (int i = 0; i < diagnosis->shown_count; i++)
        if (diagnosis->shown[i] == rank)
            return;
    diagnosis->shown[diagnosis->shown_count++] = rank;

    g_string_append_printf(diagnosis->text, "\n  rank %d waits to %s", rank, wait->verb);
    if (wait->peer != PSIM_NOBODY)
        g_string_append_printf(diagnosis->text, " %s", show_peer(wait->peer).text);
    if (wait->tag >= PSIM_ANY)
        g_string_append_printf(diagnosis->text, " with %s", show_tag(wait->tag).text);
    g_string_append_printf(diagnosis->text, " (%s)", wait->site);
    if (wait->phase)
        g_string_append_printf(diagnosis->text, " in %s", wait->phase);
    if (!waits_for_finished(diagnosis, rank))
        return;
    const PsimProcess *peer = &diagnosis->simulation->processes[wait->peer];
    g_string_append_printf(diagnosis->text, ", but rank %d finished at %s", wait->peer,
                           psim_show_time(path_length(&peer->path)).text);
    if (peer->is_meeting && peer->phase)
        g_string_append_printf(diagnosis->text, " and waits in %s", peer->phase);
}

/* A message that a blocked receive would take but for one field. Where only the source differs,
 * the message is more likely an innocent one that waits its turn. */
static const PsimRequest *near_miss(const Diagnosis *diagnosis, const PsimLeftover *wait,
                                    bool by_source)
{
    const RequestQueue *messages = &diagnosis->simulation->processes[wait->rank].visible;
    Envelope pattern = by_source ? (Envelope){wait->context, PSIM_ANY, wait->tag}
                                 : (Envelope){ANY_CONTEXT, wait->peer, PSIM_ANY};
    const PsimRequest *message = messages->first;
    for (int tried = 0; message && tried < MESSAGES_COMPARED; tried++) {
        /* The collectives of tasks go on side by side, so one's message is no miss for another. */
        bool are_apart = (is_of_task(message) || wait->context < 0) &&
                         MAX(message->envelope.tag, wait->tag) < PSIM_ANY;
        if (envelope_fits(&pattern, &message->envelope) && !are_apart)
            return message;
        message = queue_after(messages, message);
    }
    return NULL;
}

static int show_near_misses(Diagnosis *diagnosis, bool by_source)
{
    int found = 0;
    for (int rank = 0; rank < diagnosis->ranks && found < MOST_NEAR_MISSES; rank++) {
        const PsimLeftover *wait = diagnosis->wait_of[rank];
        bool expects = wait && (wait->kind == PSIM_LEFT_RECEIVE || wait->kind == PSIM_LEFT_PROBE);
        const PsimRequest *message = expects ? near_miss(diagnosis, wait, by_source) : NULL;
        if (!message)
            continue;
        found++;
        Envelope sent = message->envelope;
        bool is_aside = sent.context / 2 == PSIM_ASIDE_CONTEXT;
        bool tells_groups = MIN(sent.context, wait->context) >= 0 && !is_aside;
        bool other_group = tells_groups && sent.context / 2 != wait->context / 2;
        g_string_append_printf(
            diagnosis->text,
            "\n  near miss: rank %d sent %s (%s); rank %d expects %s from %s%s (%s)", sent.source,
            show_tag(sent.tag).text, message->site, rank, show_tag(wait->tag).text,
            show_peer(wait->peer).text, other_group ? " in another communicator" : "", wait->site);
        if (is_aside)
            g_string_append(diagnosis->text, ", but a matched probe has set that message aside");
    }
    return found;
}

/* A rank on a cycle of waits, or NOBODY. */
static int find_cycle(const Diagnosis *diagnosis)
{
    g_autofree int *reached_from = g_new0(int, (gsize)diagnosis->ranks);
    for (int start = 0; start < diagnosis->ranks; start++) {
        int rank = start;
        for (; rank != NOBODY && reached_from[rank] == 0; rank = awaited_rank(diagnosis, rank))
            reached_from[rank] = start + 1;
        if (rank != NOBODY && reached_from[rank] == start + 1)
            return rank;
    }
    return NOBODY;
}

static void show_cycle(Diagnosis *diagnosis, int first)
{
    g_string_append(diagnosis->text, "\n  each waits for the next: ");
    int length = 0;
    int rank = first;
    do {
        if (length++ < MOST_WAITS_SHOWN)
            g_string_append_printf(diagnosis->text, "%d → ", rank);
        rank = awaited_rank(diagnosis, rank);
    } while (rank != first);
    if (length > MOST_WAITS_SHOWN)
        g_string_append_printf(diagnosis->text, "… → %d (%d ranks)", first, length);
    else
        g_string_append_printf(diagnosis->text, "%d", first);
    for (int i = 0; i < MIN(length, MOST_WAITS_SHOWN); i++, rank = awaited_rank(diagnosis, rank))
        show_wait(diagnosis, rank);
}

char *psim_describe_deadlock(const PsimSimulation *simulation)
{
    int ranks = rank_count(simulation);
    int blocked = ranks - simulation->finished - simulation->meeting;
    g_autofree const PsimLeftover **wait_of = g_new0(const PsimLeftover *, (gsize)ranks);
    const GArray *leftovers = simulation->result.leftovers;
    for (guint i = 0; leftovers && i < leftovers->len; i++) {
        const PsimLeftover *one = &g_array_index(leftovers, PsimLeftover, i);
        if (one->blocks && !wait_of[one->rank])
            wait_of[one->rank] = one;
    }

    Diagnosis diagnosis = {simulation, ranks, wait_of, .text = g_string_new(NULL)};
    g_string_printf(diagnosis.text, "deadlock at %s: %d of %d ranks can never go on",
                    psim_show_time(simulation->now).text, blocked, ranks);
    if (show_near_misses(&diagnosis, false) == 0)
        show_near_misses(&diagnosis, true);
    int on_cycle = find_cycle(&diagnosis);
    if (on_cycle != NOBODY)
        show_cycle(&diagnosis, on_cycle);
    for (int rank = 0; rank < ranks; rank++)
        if (waits_for_finished(&diagnosis, rank))
            show_wait(&diagnosis, rank);
    for (int rank = 0; rank < ranks; rank++)
        show_wait(&diagnosis, rank);
    if (blocked > diagnosis.shown_count)
        g_string_append_printf(diagnosis.text, "\n  and %d more", blocked - diagnosis.shown_count);
    return g_string_free(diagnosis.text, false);
}
