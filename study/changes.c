#include "study/changes.h"

#include "algorithms/algorithm.h"
#include "sim/intern.h"
#include "sim/units.h"
#include "study/batch.h"

#include <string.h>

/* ---- The bound ---- */

PsimRoofline psim_all_work(const PsimWorkTotals *work)
{
    const PsimRoofline *a = &work->node, *b = &work->accelerator;
    return (PsimRoofline){
        .ops = psim_add_counts(a->ops, b->ops),
        .bytes = psim_add_counts(a->bytes, b->bytes),
        .ops_time = a->ops_time + b->ops_time,
        .bytes_time = a->bytes_time + b->bytes_time,
        .compute_bound = a->compute_bound + b->compute_bound,
        .memory_bound = a->memory_bound + b->memory_bound,
    };
}

static PsimTime memory_part(const PsimResult *result)
{
    PsimRoofline work = psim_all_work(&result->work);
    PsimWide part = work.memory_bound, whole = part + work.compute_bound + result->work.stated;
    for (; whole > UINT64_MAX; whole >>= 1)
        part >>= 1;
    return whole > 0 ? (PsimTime)((PsimWide)result->path.compute * part / whole) : 0;
}

PsimBound psim_bound(const PsimResult *result)
{
    const PsimPath *path = &result->path;
    PsimTime memory = memory_part(result);
    bool is_local = result->local_messages > 0;
    const PsimBound parts[] = {
        {"latency", is_local ? "the links' latency" : "the network's latency", path->latency},
        {"bandwidth", is_local ? "the links' bandwidth" : "the network's bandwidth",
         path->transfer},
        {"compute", "compute", path->compute - memory},
        {"memory", "memory", memory},
        {"link", "the accelerator's link", path->link},
        {"idle", "sleeping and polling", path->idle},
    };
    PsimBound largest = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (parts[i].time > largest.time)
            largest = parts[i];
    return largest;
}

/* ---- The changes ---- */

static void halve_cost(PsimRatio *cost, const char *setting, PsimText (*spell)(PsimRatio),
                       GString *flags)
{
    if (cost->numerator == 0)
        return;
    if (!psim_ratio_make(cost->numerator, (PsimWide)2 * cost->denominator, cost))
        cost->numerator /= 2;
    g_string_append_printf(flags, " --%s=%s", setting, spell(*cost).text);
}

static void halve_time(PsimTime *time, const char *setting, GString *flags)
{
    *time -= *time / 2;
    if (*time > 0)
        g_string_append_printf(flags, " --%s=%s", setting, psim_spell_time(*time).text);
}

static void double_rate(PsimJob *job, GString *flags)
{
    halve_cost(&job->machine.node.op_cost, "node-rate", psim_spell_rate, flags);
    if (job->options.offload)
        halve_cost(&job->machine.accelerator.processor.op_cost, "accelerator-rate", psim_spell_rate,
                   flags);
}

static void double_memory(PsimJob *job, GString *flags)
{
    halve_cost(&job->machine.node.byte_cost, "node-memory-bandwidth", psim_spell_bandwidth, flags);
    if (job->options.offload)
        halve_cost(&job->machine.accelerator.processor.byte_cost, "accelerator-memory-bandwidth",
                   psim_spell_bandwidth, flags);
}

static void double_link(PsimJob *job, GString *flags)
{
    PsimAccelerator *accelerator = &job->machine.accelerator;
    halve_cost(&accelerator->link_cost, "accelerator-link", psim_spell_bandwidth, flags);
    halve_time(&accelerator->link_latency, "accelerator-link-latency", flags);
}

/* Halves the part of measured times that an empty message takes too, or the rest, or both. */
static void halve_measured(PsimMeasuredTimes *times, bool latency, bool transfer,
                           const char *setting, GString *flags)
{
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(PsimMeasuredTime));
    for (size_t i = 0; i < times->count; i++) {
        PsimMeasuredTime point = times->points[i];
        PsimTime startup = MIN(point.time, times->points[0].time);
        point.time -= (latency ? startup / 2 : 0) + (transfer ? (point.time - startup) / 2 : 0);
        g_array_append_val(points, point);
    }
    times->points = psim_intern(points);
    g_autofree char *text = psim_spell_times(*times, ",");
    if (times->count > 0)
        g_string_append_printf(flags, " --%s=%s", setting, text);
}

/* Rounded down, so that two of them still fit in half of α. */
static void halve_overhead(PsimTime *overhead, const char *setting, GString *flags)
{
    if (*overhead > 0)
        g_string_append_printf(flags, " --%s=%s", setting, psim_spell_time(*overhead /= 2).text);
}

static void halve_latency(PsimJob *job, GString *flags)
{
    PsimMachine *machine = &job->machine;
    halve_time(&machine->alpha, "alpha", flags);
    halve_time(&machine->hop_latency, "hop-latency", flags);
    halve_time(&machine->gap, "gap", flags);
    halve_overhead(&machine->overhead, "overhead", flags);
    halve_measured(&machine->times, true, false, "times", flags);
}

static void double_bandwidth(PsimJob *job, GString *flags)
{
    halve_cost(&job->machine.beta, "bandwidth", psim_spell_bandwidth, flags);
    halve_measured(&job->machine.times, false, true, "times", flags);
}

#define HALVE_LINK(link, prefix)                                                                   \
    (halve_time(&(link).alpha, prefix "alpha", flags),                                             \
     halve_cost(&(link).beta, prefix "bandwidth", psim_spell_bandwidth, flags),                    \
     halve_time(&(link).gap, prefix "gap", flags),                                                 \
     halve_overhead(&(link).overhead, prefix "overhead", flags),                                   \
     halve_measured(&(link).times, true, true, prefix "times", flags))

static void double_node_links(PsimJob *job, GString *flags)
{
    HALVE_LINK(job->machine.inside.link, "node-");
    HALVE_LINK(job->machine.inside.socket_link, "socket-");
}

static void double_cards(PsimJob *job, GString *flags)
{
    PsimLayout *layout = &job->machine.layout;
    layout->cards = 2 * psim_cards(layout);
    psim_layout_complete(layout, NULL);
    g_string_append_printf(flags, " --node-cards=%d", layout->cards);
}

static void remove_taper(PsimJob *job, GString *flags)
{
    job->machine.layout.taper = (PsimRatio){1, 1};
    psim_layout_complete(&job->machine.layout, NULL);
    g_string_append(flags, " --taper=1");
}

static void halve_memory_latency(PsimJob *job, GString *flags)
{
    halve_time(&job->machine.node.memory_latency, "node-memory-latency", flags);
}

static void even_out(PsimJob *job, GString *flags)
{
    PsimUnevenness *uneven = &job->machine.uneven;
    g_string_append(flags, uneven->slow_nodes.count > 0 ? " --slow-nodes=none" : "");
    g_string_append(flags, uneven->jitter.numerator > 0 ? " --jitter=0" : "");
    *uneven = (PsimUnevenness){0};
}

static void stay_on_node(PsimJob *job, GString *flags)
{
    job->options.offload = false;
    g_string_append(flags, " leaving out --offload");
}

static void cut_through(PsimJob *job, GString *flags)
{
    job->machine.switching = PSIM_CUT_THROUGH;
    g_string_append(flags, " --switching=cut-through");
}

#define MATTERS_IF(name, condition)                                                                \
    static bool name(G_GNUC_UNUSED const PsimJob *job, const PsimResult *result)                   \
    {                                                                                              \
        return condition;                                                                          \
    }

MATTERS_IF(pays_for_ops, psim_all_work(&result->work).ops_time > 0)
MATTERS_IF(pays_for_memory,
           psim_all_work(&result->work).bytes_time > 0 ||
               (result->local_messages > 0 && job->machine.node.byte_cost.numerator > 0))
MATTERS_IF(pays_for_link, result->work.copying_in + result->work.copying_out > 0)
MATTERS_IF(pays_alpha,
           result->hops > 0 && (psim_startup_time(&job->machine) > 0 || job->machine.gap > 0))
MATTERS_IF(pays_beta, result->hops > 0 && result->bytes_sent > 0 &&
                          (job->machine.beta.numerator > 0 || job->machine.times.count > 0))
MATTERS_IF(pays_for_misses, result->work.miss_time > 0)
MATTERS_IF(was_delayed, result->work.delay > 0)
MATTERS_IF(has_offloaded, result->work.offloads > 0)
MATTERS_IF(has_forwarded, result->extra_hops > 0)
MATTERS_IF(sends_in_nodes, result->local_messages > 0)
MATTERS_IF(was_held_up, result->hops > 0 && result->held_up > 0)

static bool has_node_link(const PsimJob *job)
{
    const PsimNodeInside *inside = &job->machine.inside;
    return inside->ranks > 1 &&
           !(psim_link_is_free(&inside->link) && psim_link_is_free(&inside->socket_link));
}

static bool shares_cards(const PsimJob *job)
{
    int cards = psim_cards(&job->machine.layout);
    return job->machine.inside.ranks > cards && 2 * cards <= PSIM_MOST_CARDS;
}

static bool has_cache(const PsimJob *job)
{
    return job->machine.node.memory_latency > 0;
}

static bool is_tapered(const PsimJob *job)
{
    return job->machine.layout.taper.numerator > job->machine.layout.taper.denominator;
}

static bool offloads(const PsimJob *job)
{
    return job->options.offload;
}

static bool is_uneven(const PsimJob *job)
{
    return psim_is_uneven(&job->machine);
}

static bool stores_and_forwards(const PsimJob *job)
{
    return job->machine.switching == PSIM_STORE_AND_FORWARD &&
           job->machine.layout.topology->channel;
}

const PsimChange psim_changes[] = {
    {"compute", "compute", "twice the operations a second", double_rate, pays_for_ops, NULL},
    {"memory", "memory", "twice the memory bandwidth", double_memory, pays_for_memory, NULL},
    {"link", "link", "a link twice as fast", double_link, pays_for_link, offloads},
    {"latency", "latency", "half the network's latency", halve_latency, pays_alpha, NULL},
    {"bandwidth", "bandwidth", "twice the network's bandwidth", double_bandwidth, pays_beta, NULL},
    {"even", "even nodes", "no slow nodes or jitter", even_out, was_delayed, is_uneven},
    {"no_offload", "no offload", "no offloading", stay_on_node, has_offloaded, offloads},
    {NULL, "cut-through", "cut-through switching", cut_through, has_forwarded, stores_and_forwards},
    {NULL, "node link", "links twice as fast within a node", double_node_links, sends_in_nodes,
     has_node_link},
    {NULL, "cards", "twice the cards", double_cards, was_held_up, shares_cards},
    {NULL, "no taper", "a fat tree without taper", remove_taper, was_held_up, is_tapered},
    {NULL, "misses", "half the memory's latency", halve_memory_latency, pays_for_misses, has_cache},
};

bool psim_change_is_offered(const PsimChange *change, const PsimJob *job)
{
    return !change->is_offered || change->is_offered(job);
}

PsimJob psim_changed_job(const PsimChange *change, const PsimJob *job)
{
    PsimJob changed = *job;
    g_autoptr(GString) flags = g_string_new(NULL);
    change->make(&changed, flags);
    return changed;
}

/* ---- One step with a change ---- */

/* Without the delays of slow nodes and jitter. */
static PsimTime even_time(const PsimJob *job, const PsimStep *step)
{
    bool is_offloaded = step->on_accelerator && job->options.offload;
    PsimProcessor processor = is_offloaded ? job->machine.accelerator.processor
                                           : psim_processor_of(&job->machine, step->rank);
    return psim_roofline_time(&processor, step->ops, step->bytes) +
           psim_miss_time(&processor, step->misses);
}

static PsimTime computing_time(const PsimJob *job, const PsimJob *changed, const PsimStep *step)
{
    PsimTime duration = step->end - step->start;
    PsimTime before = even_time(job, step), after = even_time(changed, step);
    if (before == 0) /* a program stated the time, and no setting changes it */
        return duration;
    return is_uneven(changed) ? psim_time_clamp((PsimWide)duration * (uint64_t)after / before)
                              : after;
}

/* What a booking adds to the queue for its resource, where traffic spreads evenly over all that
 * there are of those. */
static double booking_weight(const PsimMachine *machine, const PsimStep *step)
{
    const PsimLayout *layout = &machine->layout;
    PsimLink link = psim_link(machine, step->level);
    double wire = (double)psim_wire_time(&link, step->bytes);
    if (step->resource == PSIM_MEMORY)
        return psim_ratio_value(machine->node.byte_cost);
    if (step->resource == PSIM_CARD_OUT || step->resource == PSIM_CARD_IN)
        return wire / psim_cards(layout);
    if (step->resource != PSIM_CHANNEL)
        return (double)link.gap + wire;
    const PsimTopology *topology = layout->topology;
    if (topology->own_beta &&
        topology->own_beta(layout, topology->channel(layout, step->node, step->to)))
        return 1; /* no change touches it */
    return topology->lanes ? wire / (double)topology->lanes(layout, step->node, step->to) : wire;
}

/* What the machine's links make of a transfer or an overhead, leaving slower channels aside. */
static PsimTime link_time(const PsimMachine *machine, const PsimStep *step, bool is_forwarded)
{
    PsimLink link = psim_link(machine, step->level);
    PsimPrice price = psim_link_price(&link, step->bytes);
    PsimTime hops = machine->hop_latency * step->hops;
    if (step->kind == PSIM_STEP_OVERHEAD)
        return link.overhead;
    if (is_forwarded && machine->switching == PSIM_CUT_THROUGH)
        return hops;
    if (is_forwarded && machine->startup == PSIM_STARTUP_ONCE)
        return hops + psim_wire_time(&link, step->bytes);
    return hops + price.latency + price.transfer - link.overhead;
}

PsimTime psim_step_saving(const PsimJob *job, const PsimJob *changed, const PsimStep *step,
                          bool is_forwarded)
{
    const PsimMachine *machine = &changed->machine;
    PsimTime duration = step->end - step->start;
    if (step->kind == PSIM_STEP_IDLE)
        return 0;
    if (step->kind == PSIM_STEP_COMPUTE)
        return duration - computing_time(job, changed, step);
    if (step->kind == PSIM_STEP_LINK)
        return duration -
               (offloads(changed) ? psim_link_time(&machine->accelerator, step->bytes) : 0);
    if (step->kind != PSIM_STEP_BOOKING)
        return link_time(&job->machine, step, is_forwarded) -
               link_time(machine, step, is_forwarded);
    double before = booking_weight(&job->machine, step);
    return before > 0 ? (PsimTime)((double)duration * (1 - booking_weight(machine, step) / before))
                      : 0;
}

/* ---- Running again ---- */

/* Only the time is wanted, so nobody watches, and data move only if the time depends on them. */
static bool rerun(PsimJob job, PsimRerun *found, GError **error)
{
    job.options.observer = NULL;
    job.workload.program.is_quiet = true;
    job.workload.sort.keep_output = false;
    job.workload.sort.is_baseline = true;
    job.workload.no_data = psim_job_can_skip_data(&job);

    g_auto(PsimOutcome) outcome = {0};
    g_autoptr(GError) problem = NULL;
    found->is_known = psim_job_run(&job, &outcome, &problem);
    found->time = outcome.result.time;
    if (!g_error_matches(problem, PSIM_ERROR, PSIM_ERROR_INTERRUPTED))
        return true;
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

/* A program runs once in a process, so its reruns are forked before its own run. There is a task
 * for each change, and a last one without any. */
typedef struct {
    const PsimJob *job;
    PsimWhatIf *what_if;
} Reruns;

static void run_task(void *data, uint64_t task, G_GNUC_UNUSED PsimWorker *worker, GString *reply)
{
    const PsimJob *job = ((const Reruns *)data)->job;
    PsimRerun found = {0};
    if (task == PSIM_CHANGE_COUNT)
        rerun(*job, &found, NULL);
    else if (psim_change_is_offered(&psim_changes[task], job))
        rerun(psim_changed_job(&psim_changes[task], job), &found, NULL);
    g_string_append_len(reply, (const char *)&found, sizeof found);
}

static void keep_reply(void *data, uint64_t task, const GString *reply)
{
    PsimWhatIf *what_if = ((const Reruns *)data)->what_if;
    memcpy(task < PSIM_CHANGE_COUNT ? &what_if->after[task] : &what_if->unchanged, reply->str,
           reply->len);
}

static bool ask_the_job(void *job, G_GNUC_UNUSED const PsimBatchProgress *progress, GError **error)
{
    const PsimRunOptions *options = &((const PsimJob *)job)->options;
    return !options->keep_going ||
           options->keep_going(options->keep_going_data, &(PsimProgress){0}, error);
}

bool psim_what_if_before(const PsimJob *job, PsimWhatIf *what_if, GError **error)
{
    PsimBatch batch = {
        .tasks = PSIM_CHANGE_COUNT + 1,
        .noun = "runs",
        .options = {1, ask_the_job, (void *)job}, /* one at a time, as it may write files */
        .own_process = true,
        .data = &(Reruns){job, what_if},
        .run = run_task,
        .deliver = keep_reply,
    };
    return !what_if->is_asked || !job->algorithm->family->needs_own_process ||
           psim_batch_run(&batch, error);
}

bool psim_what_if_after(const PsimJob *job, const PsimResult *result, PsimWhatIf *what_if,
                        GError **error)
{
    if (!what_if->is_asked)
        return true;
    bool ran_before = job->algorithm->family->needs_own_process;
    if (ran_before && (!what_if->unchanged.is_known || what_if->unchanged.time != result->time)) {
        *what_if = (PsimWhatIf){.is_asked = true, .does_not_repeat = true};
        return true;
    }
    for (size_t i = 0; i < PSIM_CHANGE_COUNT; i++) {
        const PsimChange *change = &psim_changes[i];
        if (!psim_change_is_offered(change, job))
            continue;
        if (!change->matters(job, result))
            what_if->after[i] = (PsimRerun){true, .is_moot = true, .time = result->time};
        else if (!ran_before && !rerun(psim_changed_job(change, job), &what_if->after[i], error))
            return false;
    }
    return true;
}
