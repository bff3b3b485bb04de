#include "algorithms/collective/nodes.h"

#include "sim/units.h"

#include <stdlib.h>

typedef struct {
    int node, rank;
} Member;

static int node_of(const PsimGroup *group, int rank)
{
    return psim_locate(psim_machine(group), psim_world_rank(group, rank)).node;
}

static int by_node(const void *first, const void *second)
{
    const Member *a = first, *b = second;
    return a->node != b->node ? a->node - b->node : a->rank - b->rank;
}

/* A new vector of the group's Members, node by node. */
static PsimVector list_by_node(const PsimGroup *group)
{
    PsimVector list = psim_alloc(group, (size_t)group->size, sizeof(Member));
    Member *members = list.data;
    for (int rank = 0; rank < group->size; rank++)
        members[rank] = (Member){node_of(group, rank), rank};
    qsort(members, list.count, sizeof *members, by_node);
    return list;
}

/* How many from `first` on share its node. */
static int run_on_node(PsimVector list, int first)
{
    const Member *members = list.data;
    size_t end = (size_t)first;
    while (end < list.count && members[end].node == members[first].node)
        end++;
    return (int)end - first;
}

/* ---- Two levels ---- */

/* A whole run's levels need no lists, which would take p² steps on all ranks together. */
static PsimLevels levels_of_run(const PsimGroup *world, int root)
{
    const PsimMachine *machine = psim_machine(world);
    PsimLocation own = psim_locate(machine, world->rank), roots = psim_locate(machine, root);
    bool is_dealt = machine->map_by == PSIM_MAP_BY_NODE;
    int within = is_dealt ? machine->layout.nodes : 1;
    int between = is_dealt ? 1 : psim_ranks_per_node(machine);
    PsimLevels levels = {
        .node = psim_subgroup(world, own.node * between, own.ranks, within),
        .leads = own.index == 0,
        .root_leader = roots.node,
        .local_root = roots.node == own.node ? roots.index : 0,
    };
    if (levels.leads)
        levels.leaders = psim_subgroup(world, 0, psim_nodes_used(machine), between);
    return levels;
}

static void add_member(PsimGroup *part, int *members, const PsimGroup *group, int rank)
{
    part->rank = rank == group->rank ? part->size : part->rank;
    members[part->size++] = psim_world_rank(group, rank);
}

PsimLevels psim_levels(const PsimGroup *group, int root)
{
    if (!group->members && group->stride == 1 &&
        group->size == psim_rank_count(psim_machine(group)))
        return levels_of_run(group, root);

    PsimVector list = list_by_node(group);
    const Member *members = list.data;
    PsimLevels levels = {.members = psim_alloc(group, 2 * list.count, sizeof(int))};
    int *neighbours = levels.members.data, *leaders = neighbours + group->size;
    PsimGroup none = {.process = group->process, .stride = 1, .context = group->context};
    levels.node = levels.leaders = none;
    levels.node.members = neighbours;
    levels.leaders.members = leaders;
    int own_node = node_of(group, group->rank);
    for (int i = 0; i < group->size; i++) {
        if (i == 0 || members[i].node != members[i - 1].node)
            add_member(&levels.leaders, leaders, group, members[i].rank);
        if (members[i].rank == root) {
            levels.root_leader = levels.leaders.size - 1;
            levels.local_root = members[i].node == own_node ? levels.node.size : 0;
        }
        if (members[i].node == own_node)
            add_member(&levels.node, neighbours, group, members[i].rank);
    }
    levels.leads = levels.node.rank == 0;
    psim_free(group, list);
    return levels;
}

void psim_levels_free(const PsimGroup *group, const PsimLevels *levels)
{
    psim_free(group, levels->members);
}

PsimJob psim_leaders_job(const PsimJob *job)
{
    PsimJob leaders = *job;
    leaders.machine.ranks = psim_nodes_used(&job->machine);
    return leaders;
}

PsimFormula psim_two_level_formula(const PsimJob *job, PsimFormula between_nodes, const char *text,
                                   uint64_t trees)
{
    const PsimMachine *machine = &job->machine;
    int on_a_node = psim_locate(machine, 0).ranks;
    if (on_a_node == 1)
        return between_nodes;
    PsimPrice price = psim_link_price(&machine->inside.link, job->workload.bytes);
    PsimWide rounds = (PsimWide)trees * (unsigned)psim_ceil_log2((uint64_t)on_a_node);
    PsimFormula formula = between_nodes;
    formula.text = text;
    formula.time = psim_time_clamp((PsimWide)between_nodes.time +
                                   rounds * ((PsimWide)price.latency + (PsimWide)price.transfer));
    g_snprintf(formula.symbols, sizeof formula.symbols, "N = %d, r = %d; α′, β′: a node's link",
               psim_nodes_used(machine), on_a_node);
    return formula;
}

/* ---- A ring for each card ---- */

/* A card that has no rank of its own would only repeat another's ring. */
static int ring_count(const PsimMachine *machine, int on_fullest_node)
{
    return MIN(psim_cards(&machine->layout), on_fullest_node);
}

static void lay_ring(const PsimGroup *group, PsimVector list, const PsimRings *rings, int ring)
{
    const Member *members = list.data;
    PsimVector order = psim_alloc(group, list.count, sizeof(int));
    int *ranks = order.data, own_place = 0;
    for (int first = 0, count; first < group->size; first += count) {
        count = run_on_node(list, first);
        int entry = (int)(((int64_t)ring * count + rings->count - 1) / rings->count);
        for (int i = 0; i < count; i++) {
            ranks[first + i] = members[first + (entry + i) % count].rank;
            own_place = ranks[first + i] == group->rank ? first + i : own_place;
        }
    }
    for (int i = 0; i < group->size; i++)
        rings->ranks[(size_t)ring * list.count + (size_t)i] =
            ranks[psim_rank_after(group, own_place, i)];
    psim_free(group, order);
}

PsimRings psim_rings(const PsimGroup *group)
{
    PsimVector list = list_by_node(group);
    int most = 1;
    for (int first = 0, count; first < group->size; first += count) {
        count = run_on_node(list, first);
        most = MAX(most, count);
    }
    size_t count = (size_t)ring_count(psim_machine(group), most);
    PsimRings rings = {(int)count, psim_alloc(group, count * list.count, sizeof(int)).data,
                       psim_alloc(group, 2 * count, sizeof(PsimRequest *)).data};
    for (int ring = 0; ring < rings.count; ring++)
        lay_ring(group, list, &rings, ring);
    psim_free(group, list);
    return rings;
}

void psim_rings_free(const PsimGroup *group, const PsimRings *rings)
{
    psim_free(group, psim_vector(rings->ranks, 0, 1));
    psim_free(group, psim_vector((void *)rings->requests, 0, 1));
}

void psim_start_ring_step(const PsimGroup *group, const PsimRings *rings, int ring, PsimVector out,
                          PsimVector in)
{
    int next = psim_behind_in_ring(group, rings, ring, -1);
    int previous = psim_behind_in_ring(group, rings, ring, 1);
    rings->requests[ring] = psim_irecv(group, previous, in, PSIM_COLLECTIVE_TAG);
    rings->requests[rings->count + ring] = psim_isend(group, next, out, PSIM_COLLECTIVE_TAG);
}

void psim_finish_ring_steps(const PsimGroup *group, const PsimRings *rings)
{
    psim_wait_all(group, rings->requests, 2 * (size_t)rings->count);
}

static uint64_t rings_of_job(const PsimJob *job)
{
    return (uint64_t)ring_count(&job->machine, psim_locate(&job->machine, 0).ranks);
}

PsimFormula psim_rings_formula(const PsimJob *job, const char *text, uint64_t steps, uint64_t cut)
{
    PsimFormula formula = psim_formula_in_parts(job, text, steps, steps, cut * rings_of_job(job));
    g_snprintf(formula.symbols, sizeof formula.symbols, "c = %s",
               psim_show_count_of(rings_of_job(job), "ring").text);
    return formula;
}

uint64_t psim_messages_rings(const PsimJob *job)
{
    return psim_multiply_counts(psim_messages_p_squared(job), rings_of_job(job));
}

uint64_t psim_rings_memory(const PsimJob *job)
{
    return psim_multiply_counts(psim_messages_rings(job), sizeof(int));
}
