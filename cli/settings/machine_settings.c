/* The settings of the network. */
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/settings.h"
#include "sim/units.h"

/* ---- Values with a form of their own ---- */

static SETTING_PARSER(read_time_unit)
{
    return parse_time_unit(text, value, error);
}

static SETTING_PARSER(read_topology)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const PsimTopology *const *each = psim_topologies; *each; each++)
        g_ptr_array_add(names, (char *)(*each)->name);
    g_ptr_array_add(names, NULL);
    int index;
    if (!setting_choose((const char *const *)names->pdata, text, &index, error))
        return false;
    *(const PsimTopology **)value = psim_topologies[index];
    return true;
}

static void record_topology(Record *record, const Setting *setting, const void *topology)
{
    record_text(record, setting->name, (*(const PsimTopology *const *)topology)->name);
}

static SETTING_PARSER(read_shape)
{
    GridShape *grid = value;
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "×", "x", 0);
    g_auto(GStrv) sides = g_strsplit_set(plain->str, "xX*,", PSIM_MAX_DIMENSIONS + 1);
    if (g_strv_length(sides) > PSIM_MAX_DIMENSIONS)
        return psim_refuse(error, PSIM_ERROR_LIMIT, "a grid has at most %d sides: give fewer",
                           PSIM_MAX_DIMENSIONS);
    uint64_t nodes = 1;
    for (grid->dimensions = 0; grid->dimensions == 0 || sides[grid->dimensions];) {
        const char *word = sides[grid->dimensions];
        uint64_t side = 0;
        if (!word || !parse_count(word, &side, NULL) || side == 0) {
            Excerpt shown = excerpt(text, -1);
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "'%s' is not a shape: give sides of 1 or more, as in 8x8 or 4x4x2",
                               shown.text);
        }
        nodes = psim_multiply_counts(nodes, side);
        if (nodes > PSIM_MAX_NODES)
            return psim_refuse(error, PSIM_ERROR_LIMIT,
                               "the shape is past the limit of %s nodes: give shorter sides",
                               psim_show_count(PSIM_MAX_NODES).text);
        grid->sides[grid->dimensions++] = (int)side;
    }
    return true;
}

static void record_shape(Record *record, const Setting *setting, const void *value)
{
    const GridShape *grid = value;
    g_autoptr(GString) shape = g_string_new(NULL);
    for (int i = 0; grid && i < grid->dimensions; i++)
        g_string_append_printf(shape, "%s%d", i > 0 ? "x" : "", grid->sides[i]);
    record_text(record, setting->name, grid ? shape->str : NULL);
}

static const SettingType time_unit_type = {"UNIT", sizeof(PsimTime), .parse = read_time_unit};
static const SettingType topology_type = {"NAME", sizeof(PsimTopology *), read_topology,
                                          .record = record_topology};
static const SettingType shape_type = {"AxB", sizeof(GridShape), read_shape, record_shape,
                                       .is_list = true};

/* ---- The table ---- */

static bool is_grid(const PsimJob *job)
{
    return job->machine.layout.topology->sized_by & PSIM_SIZED_BY_SHAPE;
}

static bool is_tree(const PsimJob *job)
{
    return job->machine.layout.topology->sized_by & PSIM_SIZED_BY_ARITY;
}

static bool matters_to_switching(const PsimJob *job)
{
    return job->machine.layout.topology->channel || job->machine.switching == PSIM_PIPELINED;
}

static const char *const switchings[] = {"store-and-forward", "cut-through", "pipelined", NULL};

static const Setting table[] = {
    {"description", 0, &setting_text, SETTING_AT(description), .help = "a line about the machine",
     .unrecorded = true},
    {"time-unit", 0, &time_unit_type, SETTING_AT(time_unit),
     .help = "what times without a unit count, such as us", .unrecorded = true},
    {"topology", 0, &topology_type, SETTING_AT(job.machine.layout.topology), "full",
     .help = "full, ring, mesh, torus, hypercube, tree, fat-tree, omega or graph"},
    {"nodes", 0, &setting_int, SETTING_AT(job.machine.layout.nodes), "8", "how many nodes",
     .least = 1, .most = PSIM_MAX_NODES},
    {"shape", 0, &shape_type, SETTING_AT(shape),
     .help = "the sides of a mesh or a torus, such as 8x8 or 4x4x2", .same_as = "nodes",
     .applies = is_grid},
    {"dimension", 0, &setting_int, SETTING_AT(dimension), .help = "of a hypercube of 2^N nodes",
     .most = PSIM_MAX_DIMENSIONS, .same_as = "nodes", .unrecorded = true},
    {"arity", 0, &setting_int, SETTING_AT(job.machine.layout.arity), "2",
     "the children of each node of a tree, or of each switch of a fat tree", .least = 1,
     .most = PSIM_MAX_NODES, .applies = is_tree},
    {"alpha", 0, &setting_time, SETTING_AT(job.machine.alpha), "20us",
     .help = "α: what any transfer costs"},
    {"latency", 0, &setting_time, SETTING_AT(job.machine.alpha), .help = "another name for alpha",
     .same_as = "alpha", .unrecorded = true},
    {"beta", 0, &setting_beta, SETTING_AT(job.machine.beta), "0.1ns/B",
     .help = "β: what each byte adds"},
    {"bandwidth", 0, &setting_bandwidth, SETTING_AT(job.machine.beta),
     .help = "1/β, such as 10GB/s or 100Gbit/s", .same_as = "beta", .unrecorded = true},
    {"switching", 0, &setting_choice, SETTING_AT(job.machine.switching), "store-and-forward",
     "how a message crosses the network; pipelined wherever the machine needs that",
     .choices = switchings, .matters = matters_to_switching},
    {"hop-latency", 0, &setting_time, SETTING_AT(job.machine.hop_latency), "0",
     .help = "what each channel on a transfer's route adds"},
    {0},
};

const SettingSection machine_settings = {
    .title = "The network",
    .settings = table,
    .describes_machine = true,
};
