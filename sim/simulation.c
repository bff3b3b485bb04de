/* Making, running and freeing a simulation. */
#include "sim/coroutine/stack_memory.h"
#include "sim/engine.h"
#include "sim/units.h"

#include <sys/resource.h>

enum {
    DEFAULT_STACK_SIZE = 256 * 1024,
    MOST_PRIVATE_STACKS = 4096, /* beyond this they miss the cache more than copying costs */
    MOST_UNPACKED_STACKS = 1 << 20,
    MESSAGES_TO_REPAY_A_STACK = 200, /* setting one up takes as long as so many copies */
    TYPICAL_FRAMES = 384,
    TYPICAL_PACKED_FRAMES = 96,
    RESERVE = 32 * 1024,
};

static int64_t contended_channels(const PsimMachine *machine)
{
    /* When each hop is a transfer of its own, its channel is free whenever its ports are. */
    const PsimTopology *topology = machine->layout.topology;
    bool contended = machine->switching == PSIM_CUT_THROUGH && topology->channel;
    return contended ? topology->channel_count(&machine->layout) : 0;
}

uint64_t psim_simulation_base_memory(const PsimMachine *machine)
{
    uint64_t ranks = (uint64_t)psim_rank_count(machine);
    uint64_t frames = ranks > MOST_UNPACKED_STACKS ? TYPICAL_PACKED_FRAMES : TYPICAL_FRAMES;
    uint64_t network = machine->switching == PSIM_PIPELINED
                           ? psim_pipelined_memory(machine)
                           : (uint64_t)machine->layout.nodes * sizeof(Vertex) +
                                 (uint64_t)contended_channels(machine);
    return psim_add_counts(ranks * (sizeof(PsimProcess) + frames), network);
}

static bool allocate_ports_and_channels(PsimSimulation *simulation)
{
    const PsimMachine *machine = &simulation->machine;
    size_t nodes = (size_t)node_count(simulation);
    psim_ordered_set_init(&simulation->idle_ports, (int)nodes);
    simulation->vertices = g_try_new0(Vertex, nodes);
    psim_prefer_huge_pages(simulation->vertices, sizeof(Vertex) * nodes);

    int64_t channels = contended_channels(machine);
    simulation->forwards = channels == 0 && machine->layout.topology->channel;
    simulation->prices_vary =
        machine->startup == PSIM_STARTUP_ONCE || machine->layout.topology->own_beta;
    if (channels > 0) {
        simulation->channels = g_try_malloc0((gsize)channels);
        simulation->channel_queues = g_hash_table_new(NULL, NULL);
    }
    return simulation->vertices && (channels == 0 || simulation->channels);
}

static bool allocate_pipelined(PsimSimulation *simulation)
{
    uint64_t eager_limit = simulation->options.eager_limit;
    simulation->eager_below = eager_limit > 0 ? psim_add_counts(eager_limit, 1) : 0;
    for (PsimLevel level = 0; level < PSIM_LEVELS; level++)
        simulation->has_overhead |= psim_link(&simulation->machine, level).overhead > 0;
    simulation->pipelined = psim_pipelined_new(simulation);
    return simulation->pipelined;
}

static bool allocate_tables(PsimSimulation *simulation)
{
    int ranks = rank_count(simulation);
    psim_ordered_set_init(&simulation->runnable, ranks);
    simulation->processes = g_try_new0(PsimProcess, (gsize)ranks);
    psim_prefer_huge_pages(simulation->processes, sizeof(PsimProcess) * (size_t)ranks);
    return simulation->processes &&
           psim_event_queue_init(&simulation->events, node_count(simulation) + ranks) &&
           (simulation->machine.switching == PSIM_PIPELINED
                ? allocate_pipelined(simulation)
                : allocate_ports_and_channels(simulation));
}

PsimSimulation *psim_simulation_new(const PsimMachine *machine, const int *node_of_rank,
                                    const PsimRunOptions *options, GError **error)
{
    if (!psim_machine_check(machine, error))
        return NULL;
    uint64_t needed = psim_simulation_base_memory(machine);
    if (!psim_check_memory(&options->limits, needed, "the nodes alone", error))
        return NULL;

    PsimSimulation *simulation = g_new0(PsimSimulation, 1);
    simulation->machine = *machine;
    simulation->ranks = psim_rank_count(machine);
    simulation->shares_nodes = machine->inside.ranks > 1;
    if (!options->computing_is_free)
        simulation->processor = machine->node;
    simulation->node_of_rank = node_of_rank;
    simulation->options = *options;
    if (options->stack_size == 0)
        simulation->options.stack_size = DEFAULT_STACK_SIZE;
    simulation->memory_used = needed;
    simulation->event_chunks = g_array_new(false, false, sizeof(EventChunk));
    simulation->reserve = g_malloc(RESERVE);
    simulation->receives.piece_size = sizeof(PsimRequest);
    simulation->messages.piece_size =
        sizeof(Message) + (options->observer ? sizeof(MessageNotes) : 0);
    if (!allocate_tables(simulation)) {
        psim_simulation_free(simulation);
        g_propagate_error(error, psim_out_of_memory(needed));
        return NULL;
    }
    return simulation;
}

void psim_simulation_free(PsimSimulation *simulation)
{
    bool ran = simulation->function != NULL;
    for (int rank = 0; ran && rank < rank_count(simulation); rank++) {
        psim_request_index_free(&simulation->processes[rank].receives);
        psim_request_index_free(&simulation->processes[rank].visible);
        psim_request_index_free(&simulation->processes[rank].unseen);
    }
    psim_heap_clear(&simulation->heap);
    psim_event_queue_clear(&simulation->events);
    g_array_unref(simulation->event_chunks);
    psim_ordered_set_clear(&simulation->runnable);
    psim_ordered_set_clear(&simulation->idle_ports);
    g_clear_pointer(&simulation->channel_queues, g_hash_table_destroy);
    g_clear_pointer(&simulation->pipelined, psim_pipelined_free);
    g_free(simulation->reserve);
    g_free(simulation->channels);
    g_free(simulation->vertices);
    g_free(simulation->processes);
    g_free(simulation);
}

void psim_result_clear(PsimResult *result)
{
    g_clear_pointer(&result->leftovers, g_array_unref);
}

/* ---- Running ---- */

static void process_body(void *data)
{
    PsimSimulation *simulation = data;
    PsimGroup world = {
        .rank = simulation->running->rank,
        .size = rank_count(simulation),
        .process = simulation->running,
        .stride = 1,
    };
    simulation->function(&world, simulation->argument);
}

bool psim_private_stacks_fit(int ranks, uint64_t stack_size)
{
    struct rlimit addresses;
    return getrlimit(RLIMIT_AS, &addresses) != 0 || addresses.rlim_cur == RLIM_INFINITY ||
           psim_multiply_counts((uint64_t)ranks, psim_add_counts(stack_size, PSIM_STACK_GUARD)) <=
               addresses.rlim_cur / 4;
}

static PsimStackMode best_stacks(const PsimSimulation *simulation)
{
    uint64_t ranks = (uint64_t)rank_count(simulation);
    uint64_t messages = simulation->options.expected_messages;
    bool is_brief = messages > 0 && messages / ranks < MESSAGES_TO_REPAY_A_STACK;
    if (ranks > MOST_UNPACKED_STACKS)
        return PSIM_STACKS_PACKED;
    bool is_private = !is_brief && ranks <= MOST_PRIVATE_STACKS &&
                      psim_private_stacks_fit((int)ranks, simulation->options.stack_size);
    return is_private ? PSIM_STACKS_PRIVATE : PSIM_STACKS_SHARED;
}

static void make_stacks(PsimSimulation *simulation)
{
    int ranks = rank_count(simulation);
    uint64_t size = simulation->options.stack_size;
    PsimStackMode mode = simulation->options.stacks;
    PsimStackMode chosen = mode == PSIM_STACKS_AUTO ? best_stacks(simulation) : mode;
    simulation->rank_stacks = psim_stacks_new(ranks, size, chosen, process_body, simulation);
    if (!simulation->rank_stacks && mode == PSIM_STACKS_AUTO) {
        chosen = PSIM_STACKS_SHARED;
        simulation->rank_stacks = psim_stacks_new(ranks, size, chosen, process_body, simulation);
    }
    simulation->frames_move = chosen != PSIM_STACKS_PRIVATE;
    if (!simulation->rank_stacks)
        psim_stop(simulation, PSIM_ERROR_LIMIT,
                  "the system has no room for the stacks of %s ranks, of %s each: use %s",
                  psim_show_count((uint64_t)ranks).text, psim_show_size(size).text,
                  mode == PSIM_STACKS_PRIVATE ? "--stacks shared, or a smaller --stack-size"
                                              : "a smaller --stack-size");
}

static void run_to_end(PsimSimulation *simulation)
{
    int ranks = rank_count(simulation);
    for (int rank = 0; rank < ranks; rank++) {
        simulation->processes[rank].simulation = simulation;
        simulation->processes[rank].rank = rank;
        psim_ordered_set_add(&simulation->runnable, rank);
    }
    make_stacks(simulation);
    psim_run_rounds(simulation);

    simulation->result.mean_finish =
        (PsimTime)((simulation->finish_times + (unsigned)ranks / 2) / (unsigned)ranks);
    simulation->result.leftovers = psim_collect_leftovers(simulation);
    if (simulation->finished < ranks) {
        g_autofree char *description = psim_describe_deadlock(simulation);
        simulation->error = g_error_new_literal(PSIM_ERROR, PSIM_ERROR_DEADLOCK, description);
    }
}

bool psim_simulation_run(PsimSimulation *simulation, PsimProcessFunction function, void *argument,
                         PsimResult *result, GError **error)
{
    simulation->function = function;
    simulation->argument = argument;
    if (setjmp(simulation->stopped) == 0)
        run_to_end(simulation);
    simulation->stacks = NULL;
    psim_discard_errands(simulation);
    psim_discard_tasks(simulation);
    g_clear_pointer(&simulation->rank_stacks, psim_stacks_free);

    *result = simulation->result;
    if (!simulation->error)
        return true;
    result->time = simulation->now;
    result->path = (PsimPath){0};
    g_propagate_error(error, g_steal_pointer(&simulation->error));
    return false;
}
