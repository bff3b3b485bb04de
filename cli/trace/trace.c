#include "cli/trace/trace.h"

static const char *keep_name(Trace *trace, const char *name)
{
    return g_string_chunk_insert_const(trace->names, name ? name : "");
}

static void add_activity(Trace *trace, const PsimStep *step, bool is_forwarded)
{
    int rank = trace_rank(trace, step->node);
    if (step->kind == PSIM_STEP_COMPUTE || step->kind == PSIM_STEP_LINK)
        activity_add(trace->activity, rank, LANE_COMPUTE, step->start, step->end);
    if (step->kind != PSIM_STEP_TRANSFER)
        return;
    activity_add(trace->activity, rank, LANE_SEND, step->start, step->end);
    activity_add(trace->activity, trace_rank(trace, step->to), LANE_RECEIVE, step->start,
                 step->end);
    if (!is_forwarded) {
        Bands bands = trace->bands;
        Traffic *traffic =
            &trace->traffic[step->rank / bands.size * bands.count + step->destination / bands.size];
        traffic->messages++;
        traffic->bytes = psim_add_counts(traffic->bytes, step->bytes);
    }
}

static void record_step(void *data, const PsimStep *step)
{
    Trace *trace = data;
    bool is_kept = trace->steps->len < trace->plan.steps;
    bool is_forwarded = step->node != trace_node(trace, step->rank);
    if (is_kept) {
        PsimStep kept = *step;
        kept.phase = keep_name(trace, step->phase);
        kept.site = keep_name(trace, step->site);
        g_array_append_val(trace->steps, kept);
    } else if (trace_is_whole(trace)) {
        trace->kept_until = step->start;
    }
    trace->step_count++;
    trace->end = MAX(trace->end, step->end);

    if (trace->activity)
        add_activity(trace, step, is_forwarded);
    if (trace->chains)
        chains_add(trace->chains, step, is_kept, is_forwarded);
    if (trace->loads)
        loads_add(trace->loads, step);
}

static void record_keys(void *trace, int rank, PsimTime now, PsimVector keys, const char *label)
{
    key_history_add(((Trace *)trace)->keys, rank, now, keys, label);
}

static void record_finish(void *trace, G_GNUC_UNUSED int rank, PsimTime now)
{
    chains_note_finish(((Trace *)trace)->chains, now);
}

void trace_start(Trace *trace, const PsimJob *job, TracePlan plan, PsimObserver *observer)
{
    int ranks = psim_ranks(job);
    *trace = (Trace){
        .plan = plan,
        .machine = job->machine,
        .node_of_rank = psim_job_place(job),
        .steps = g_array_new(false, false, sizeof(PsimStep)),
        .names = g_string_chunk_new(1024),
        .chains = plan.chains ? chains_new(&job->machine) : NULL,
        .loads = plan.loads ? loads_new(&job->machine.layout) : NULL,
        .keys = plan.keys ? key_history_new(ranks, job->workload.keys) : NULL,
    };
    if (trace->node_of_rank) {
        trace->rank_of_node = g_new(int, ranks);
        for (int rank = 0; rank < ranks; rank++)
            trace->rank_of_node[trace->node_of_rank[rank]] = rank;
    }
    if (plan.bands > 0) {
        trace->bands = bands_of(ranks, plan.bands);
        trace->activity = activity_new(trace->bands);
        trace->traffic = g_new0(Traffic, (size_t)trace->bands.count * trace->bands.count);
    }
    *observer = (PsimObserver){
        .step = record_step,
        .keys = plan.keys ? record_keys : NULL,
        .finish = plan.chains ? record_finish : NULL,
        .data = trace,
    };
}

void trace_clear(void *data)
{
    Trace *trace = data;
    g_clear_pointer(&trace->node_of_rank, g_free);
    g_clear_pointer(&trace->rank_of_node, g_free);
    g_clear_pointer(&trace->steps, g_array_unref);
    g_clear_pointer(&trace->names, g_string_chunk_free);
    g_clear_pointer(&trace->activity, activity_free);
    g_clear_pointer(&trace->traffic, g_free);
    g_clear_pointer(&trace->chains, chains_free);
    g_clear_pointer(&trace->loads, loads_free);
    g_clear_pointer(&trace->keys, key_history_free);
}

static int by_id(const void *first, const void *second)
{
    return (*(const PsimStep *const *)first)->id < (*(const PsimStep *const *)second)->id ? -1 : 1;
}

GPtrArray *trace_critical_steps(const Trace *trace, const Run *run)
{
    GPtrArray *steps = g_ptr_array_new();
    uint64_t id = run->error ? 0 : chains_critical(trace->chains, &run->outcome.result)->last_kept;
    for (; id > 0; id = trace_step(trace, (guint)id - 1)->cause)
        g_ptr_array_add(steps, (void *)trace_step(trace, (guint)id - 1));
    g_ptr_array_sort(steps, by_id);
    return steps;
}

GPtrArray *stuck_operations(const Run *run)
{
    GPtrArray *stuck = g_ptr_array_new();
    GArray *leftovers = run->outcome.result.leftovers;
    for (guint i = 0; leftovers && i < leftovers->len; i++)
        if (g_array_index(leftovers, PsimLeftover, i).blocks)
            g_ptr_array_add(stuck, &g_array_index(leftovers, PsimLeftover, i));
    return stuck;
}

char *leftover_in_words(const PsimLeftover *leftover)
{
    static const char *const verbs[] = {"send to", "receive from", "probe for"};
    GString *words = g_string_new(verbs[leftover->kind]);
    if (leftover->peer == PSIM_ANY)
        g_string_append(words, " any rank");
    else
        g_string_append_printf(words, " rank %d", leftover->peer);
    if (leftover->tag >= 0)
        g_string_append_printf(words, ", tag %d", leftover->tag);
    if (leftover->site)
        g_string_append_printf(words, ", at %s", leftover->site);
    return g_string_free(words, false);
}
