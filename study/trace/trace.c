#include "study/trace/trace.h"

#include "algorithms/sort/family/family.h"

/* A snapshot reads all of a rank's keys. Stages may read so many, and one more for each byte that
 * is sent, so that recording takes at most a few times as long as running. */
enum { FREE_READS = 1 << 26, READS_FOR_A_KEY = 32 };

static const char *keep_name(PsimTrace *trace, const char *name)
{
    return g_string_chunk_insert_const(trace->names, name ? name : "");
}

static void add_activity(PsimTrace *trace, const PsimStep *step, bool is_forwarded)
{
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++) {
        int rank = psim_trace_rank_in_lane(trace, step, lane);
        if (rank == PSIM_NOBODY)
            continue;
        PsimTime start = lane == PSIM_LANE_COMPUTE
                             ? psim_claim_lane(&trace->works_until[rank], step)
                             : step->start;
        psim_activity_add(trace->activity, rank, lane, start, step->end);
    }
    if (step->kind == PSIM_STEP_TRANSFER && !is_forwarded) {
        PsimBands bands = trace->bands;
        PsimBandTraffic *traffic =
            &trace->traffic[step->rank / bands.size * bands.count + step->destination / bands.size];
        traffic->messages++;
        traffic->bytes = psim_add_counts(traffic->bytes, step->bytes);
    }
}

static void record_step(void *data, const PsimStep *step)
{
    PsimTrace *trace = data;
    bool is_kept = trace->steps->len < trace->plan.steps;
    bool is_forwarded = trace->machine.switching == PSIM_STORE_AND_FORWARD &&
                        step->node != psim_trace_node(trace, step->rank);
    if (is_kept) {
        PsimStep kept = *step;
        kept.phase = keep_name(trace, step->phase);
        kept.site = keep_name(trace, step->site);
        g_array_append_val(trace->steps, kept);
    } else if (psim_trace_is_whole(trace)) {
        trace->kept_until = psim_step_known_from(&trace->machine, step);
    }
    trace->step_count++;
    trace->end = MAX(trace->end, step->end);

    if (trace->activity)
        add_activity(trace, step, is_forwarded);
    if (trace->paths)
        psim_paths_add(trace->paths, step, is_kept, is_forwarded);
    if (trace->loads)
        psim_loads_add(trace->loads, step);
    if (trace->messages && step->kind == PSIM_STEP_TRANSFER &&
        psim_messages_find(trace->messages, step->message))
        psim_messages_transfer(trace->messages, step, keep_name(trace, step->phase));
}

/* `label` is NULL between stages. */
static void record_keys(void *data, int rank, PsimTime now, PsimVector keys, const char *label)
{
    PsimTrace *trace = data;
    uint64_t reads = label && keys.data ? keys.count : 0;
    if (reads > trace->reads_left) {
        trace->stages->is_cut_short = true;
        return;
    }
    trace->reads_left -= reads;
    PsimSnapshot *fresh = psim_snapshot_new(keys, trace->key_count);
    PsimSnapshot *newest = psim_key_history_newest(trace->keys, rank);
    PsimSnapshot *snapshot = newest && psim_snapshot_equal(newest, fresh) ? newest : fresh;
    if (label)
        psim_stages_add(trace->stages, rank, now, snapshot, label);
    psim_key_history_add(trace->keys, rank, now, snapshot);
    if (trace->key_count == 0) /* only a sort must keep its keys */
        psim_key_history_flush(trace->keys, now);
    g_rc_box_release(fresh);
}

static void record_changed_keys(void *trace, int rank, PsimTime now, PsimVector keys)
{
    record_keys(trace, rank, now, keys, NULL);
}

static void record_details(void *trace, int rank, const char *text)
{
    psim_stages_explain(((PsimTrace *)trace)->stages, rank, text);
}

static void record_send(void *data, G_GNUC_UNUSED uint64_t message, int rank, int destination,
                        PsimVector contents)
{
    PsimTrace *trace = data;
    psim_messages_send(trace->messages, rank, destination, psim_bytes(contents));
    trace->reads_left = psim_add_counts(trace->reads_left, psim_bytes(contents));
}

static void record_receive(void *trace, int rank)
{
    psim_messages_receive(((PsimTrace *)trace)->messages, rank);
}

static void record_delivery(void *trace, uint64_t message, PsimTime now)
{
    psim_messages_deliver(((PsimTrace *)trace)->messages, message, now);
}

static void record_finish(void *trace, G_GNUC_UNUSED int rank, PsimTime now)
{
    psim_paths_note_finish(((PsimTrace *)trace)->paths, now);
}

void psim_trace_start(PsimTrace *trace, const PsimJob *job, PsimTracePlan plan,
                      PsimObserver *observer)
{
    int ranks = psim_ranks(job);
    bool with_keys = plan.data && ranks <= PSIM_MOST_RANKS_WITH_KEYS;
    *trace = (PsimTrace){
        .plan = plan,
        .machine = job->machine,
        .node_of_rank = psim_job_place(job),
        .steps = g_array_new(false, false, sizeof(PsimStep)),
        .names = g_string_chunk_new(1024),
        .paths = plan.paths ? psim_paths_new(job) : NULL,
        .loads = plan.loads ? psim_loads_new(&job->machine) : NULL,
        .messages = plan.data ? psim_messages_new(ranks) : NULL,
        .keys = with_keys ? psim_key_history_new(ranks) : NULL,
        .stages = with_keys ? psim_stages_new(ranks) : NULL,
        .reads_left = FREE_READS + READS_FOR_A_KEY * job->workload.keys,
        .key_count = job->algorithm->family == &psim_sort_family ? job->workload.keys : 0,
    };
    int hosts = psim_host_count(&job->machine);
    if (!psim_hosts_are_ranks(&job->machine) && (trace->node_of_rank || hosts > ranks)) {
        trace->rank_of_host = g_new(int, hosts);
        for (int host = 0; host < hosts; host++)
            trace->rank_of_host[host] = PSIM_NOBODY;
        for (int rank = 0; rank < ranks; rank++)
            trace->rank_of_host[psim_trace_node(trace, rank)] = rank;
    }
    if (plan.bands > 0) {
        trace->bands = psim_bands_of(ranks, plan.bands);
        trace->activity = psim_activity_new(trace->bands);
        trace->works_until = g_new0(PsimTime, ranks);
        trace->traffic = g_new0(PsimBandTraffic, (size_t)trace->bands.count * trace->bands.count);
    }
    *observer = (PsimObserver){
        .step = record_step,
        .keys = with_keys ? record_keys : NULL,
        .finish = plan.paths ? record_finish : NULL,
        .data = trace,
        .keys_changed = with_keys ? record_changed_keys : NULL,
        .send = plan.data ? record_send : NULL,
        .receive = plan.data ? record_receive : NULL,
        .deliver = plan.data ? record_delivery : NULL,
        .explain = with_keys ? record_details : NULL,
    };
}

void psim_trace_finish(PsimTrace *trace, const PsimJobRun *run)
{
    if (trace->stages)
        psim_stages_order(trace->stages);
    if (trace->keys && !run->error)
        psim_key_history_flush(trace->keys, trace->end);
    if (trace->messages && run->job.algorithm->family->contract)
        trace->holdings = psim_follow_data(run, trace->messages, &trace->why_no_holdings);
}

void psim_trace_clear(PsimTrace *trace)
{
    g_clear_pointer(&trace->holdings, psim_holdings_free);
    g_clear_pointer(&trace->messages, psim_messages_free);
    g_clear_pointer(&trace->stages, psim_stages_free);
    g_clear_pointer(&trace->node_of_rank, g_free);
    g_clear_pointer(&trace->rank_of_host, g_free);
    g_clear_pointer(&trace->steps, g_array_unref);
    g_clear_pointer(&trace->names, g_string_chunk_free);
    g_clear_pointer(&trace->activity, psim_activity_free);
    g_clear_pointer(&trace->works_until, g_free);
    g_clear_pointer(&trace->traffic, g_free);
    g_clear_pointer(&trace->paths, psim_paths_free);
    g_clear_pointer(&trace->loads, psim_loads_free);
    g_clear_pointer(&trace->keys, psim_key_history_free);
}

PsimStepRanks psim_trace_step_ranks(const PsimTrace *trace, const PsimStep *step)
{
    if (step->kind == PSIM_STEP_BOOKING && step->resource >= PSIM_CARD_IN)
        return (PsimStepRanks){step->destination, step->destination};
    if (step->kind != PSIM_STEP_TRANSFER)
        return (PsimStepRanks){step->rank, step->rank};
    if (psim_hosts_are_ranks(&trace->machine))
        return (PsimStepRanks){step->rank, step->destination};
    int from = psim_trace_rank(trace, step->node), to = psim_trace_rank(trace, step->to);
    return (PsimStepRanks){from == PSIM_NOBODY ? step->rank : from,
                           to == PSIM_NOBODY ? step->rank : to};
}

PsimSpread psim_trace_computing(const PsimTrace *trace)
{
    PsimSpread spread = {.least = INT64_MAX};
    PsimWide total = 0;
    for (int host = 0; host < psim_host_count(&trace->machine); host++) {
        PsimTime busy = trace->loads->hosts[host].busy[PSIM_LANE_COMPUTE];
        if (psim_trace_rank(trace, host) == PSIM_NOBODY)
            continue;
        total += (PsimWide)busy;
        spread.least = MIN(spread.least, busy);
        spread.busiest = busy > spread.most ? host : spread.busiest;
        spread.most = MAX(spread.most, busy);
    }
    spread.mean = (PsimTime)(total / (PsimWide)MAX(psim_rank_count(&trace->machine), 1));
    return spread;
}

static int by_id(const void *first, const void *second)
{
    return (*(const PsimStep *const *)first)->id < (*(const PsimStep *const *)second)->id ? -1 : 1;
}

GPtrArray *psim_trace_critical_steps(const PsimTrace *trace, const PsimJobRun *run)
{
    GPtrArray *steps = g_ptr_array_new();
    uint64_t id =
        run->error ? 0 : psim_paths_critical(trace->paths, &run->outcome.result)->last_kept;
    for (; id > 0; id = psim_trace_step(trace, (guint)id - 1)->cause)
        g_ptr_array_add(steps, (void *)psim_trace_step(trace, (guint)id - 1));
    g_ptr_array_sort(steps, by_id);
    return steps;
}

GPtrArray *psim_stuck_operations(const PsimJobRun *run)
{
    GPtrArray *stuck = g_ptr_array_new();
    GArray *leftovers = run->outcome.result.leftovers;
    for (guint i = 0; leftovers && i < leftovers->len; i++)
        if (g_array_index(leftovers, PsimLeftover, i).blocks)
            g_ptr_array_add(stuck, &g_array_index(leftovers, PsimLeftover, i));
    return stuck;
}

char *psim_leftover_describe(const PsimLeftover *leftover)
{
    GString *words = g_string_new(leftover->kind == PSIM_LEFT_PROBE ? "probe for" : leftover->verb);
    if (leftover->peer == PSIM_ANY)
        g_string_append(words, " any rank");
    else if (leftover->peer != PSIM_NOBODY)
        g_string_append_printf(words, " rank %d", leftover->peer);
    if (leftover->tag >= 0)
        g_string_append_printf(words, ", tag %d", leftover->tag);
    if (leftover->site)
        g_string_append_printf(words, ", at %s", leftover->site);
    return g_string_free(words, false);
}
