/* The settings of studies: scaling, sweep, threshold, check and fit. */
#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "cli/settings/settings.h"
#include "study/batch.h"

static bool multiply_sizes(Settings *settings, const Assignments *given, GError **error)
{
    static const char *const sizes[] = {"keys", "bytes", "argument"};
    const Assignment *weak = assignments_find(given, "weak");
    if (weak && (settings->values || settings->input))
        return assignment_refuse(error, weak, "%s",
                                 "given values cannot grow with p: give a size instead");
    for (size_t i = 0; weak && i < G_N_ELEMENTS(sizes); i++) {
        const Setting *setting = setting_find(sizes[i]);
        uint64_t *size = G_STRUCT_MEMBER_P(settings, setting->offset);
        *size = psim_multiply_counts(*size, (uint64_t)psim_ranks(&settings->job));
        if (*size > (setting->most > 0 ? setting->most : UINT64_MAX - 1))
            return assignment_refuse(error, weak, "--%s times p is too large: give less", sizes[i]);
    }
    return true;
}

static const Setting scaling_table[] = {
    {"weak", 0, &setting_switch, SETTING_AT(weak),
     .help = "weak scaling: keys, bytes and argument are for one rank, and are multiplied by p"},
    {0},
};

const SettingSection scaling_settings = {
    .title = "Scaling",
    .settings = scaling_table,
    .commands = "run sweep check",
    .flags_only = true,
    .finish = multiply_sizes,
};

static const SettingType range_type = {"SETTING=RANGE", sizeof(char *), .parse = NULL};

static const Setting range_table[] = {
    {"vary", 0, &range_type, 0,
     .help = "a list (bytes=8,64,1024) or steps (bytes=1B..16MiB:x2, nodes=2..32:+2); give it once "
             "for each setting",
     .repeats = true},
    {"with", 0, &range_type, 0,
     .help = "a setting that moves in step with the --vary before it, and has as many values",
     .repeats = true},
    {0},
};

const SettingSection range_settings = {
    .title = "Varying settings",
    .settings = range_table,
    .commands = "sweep threshold check",
    .flags_only = true,
};

static const Setting worker_table[] = {
    {"jobs", 'j', &setting_int, SETTING_AT(jobs),
     .help = "how many runs at once (default: one for each core)", .least = 1,
     .most = PSIM_MOST_WORKERS},
    {0},
};

const SettingSection worker_settings = {
    .title = "Using several cores",
    .settings = worker_table,
    .commands = "run sweep threshold check",
    .flags_only = true,
};

static const char *const plot_kinds[] = {"auto", "lines", "map", "bars", NULL};

static const Setting picture_table[] = {
    {"plot-kind", 0, &setting_choice, SETTING_AT(plot_kind), "auto",
     "the picture; lines go along the number that has the most values", .choices = plot_kinds},
    {0},
};

const SettingSection picture_settings = {
    .title = "Plots of studies",
    .settings = picture_table,
    .commands = "sweep threshold",
    .flags_only = true,
};

static SETTING_PARSER(read_shard)
{
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    uint64_t number = 0, count = 0;
    if (g_strv_length(parts) != 2 || !parse_count(parts[0], &number, NULL) ||
        !parse_count(parts[1], &count, NULL) || number < 1 || number > count || count > G_MAXINT)
        return refuse_text(error, PSIM_ERROR_INPUT, text, "is not a share: write %s",
                           "I/N with I from 1 to N, as in 2/8");
    *(PsimShard *)value = (PsimShard){number - 1, count};
    return true;
}

static const SettingType shard_type = {"I/N", sizeof(PsimShard), .parse = read_shard};

static const Setting sweep_table[] = {
    {"repeat", 0, &setting_count, SETTING_AT(repeat), "1",
     "run each point with so many seeds, for a mean and its confidence interval", .least = 1,
     .most = 1000000},
    {"measured", 0, &setting_path, SETTING_AT(measured),
     .help = "simulate the points of a benchmark's output or a table, and compare the times"},
    {"shard", 0, &shard_type, SETTING_AT(shard), "1/1",
     .help = "run only the I-th of N shares of the sweep"},
    {"show", 0, &setting_list, SETTING_AT(show),
     .help = "the fields for the table and the plot, such as time,efficiency,latency_share"},
    {0},
};

const SettingSection sweep_settings = {
    .title = "Sweeps",
    .settings = sweep_table,
    .commands = "sweep",
    .flags_only = true,
};

static SETTING_PARSER(read_efficiency)
{
    PsimRatio *share = value;
    return parse_number(text, share, error) &&
           ((share->numerator > 0 && share->numerator <= share->denominator) ||
            refuse_text(error, PSIM_ERROR_INPUT, text, "is not an efficiency: give %s",
                        "more than 0 and at most 1, such as 0.5 or 50%"));
}

static const SettingType efficiency_type = {"SHARE", sizeof(PsimRatio), .parse = read_efficiency};

static const Setting threshold_table[] = {
    {"efficiency", 0, &efficiency_type, SETTING_AT(efficiency),
     .help = "find the least keys, or argument, at which each algorithm has this efficiency"},
    {0},
};

const SettingSection threshold_settings = {
    .title = "Thresholds",
    .settings = threshold_table,
    .commands = "threshold",
    .flags_only = true,
};

static bool finish_check(Settings *settings, const Assignments *given, GError **error)
{
    return !(settings->expect && settings->reference) ||
           assignment_refuse(error, assignments_find(given, "reference"), "%s",
                             "--expect gives the right output too: keep one");
}

static const SettingType pattern_type = {"REGEX", sizeof(char *), .parse = NULL};
static const SettingType copied_type = {"FILE", sizeof(char *), .parse = NULL};

static const Setting check_table[] = {
    {"expect", 0, &setting_path, SETTING_AT(expect), .help = "the right output"},
    {"reference", 0, &setting_path, SETTING_AT(reference),
     .help = "a program whose output at each point is right"},
    {"ignore", 0, &pattern_type, 0,
     .help = "what is left out of each line before outputs are compared; may be given often",
     .repeats = true},
    {"forbid", 0, &setting_list, SETTING_AT(forbid),
     .help = "MPI functions that must not be called; 'collectives' stands for all of those"},
    {"schedules", 0, &setting_count, SETTING_AT(schedules), "100",
     "the most orders to try for each program and point, with the model's own", .least = 1,
     .most = 1000000},
    {"copy", 0, &copied_type, 0,
     .help = "a file to put in each run's scratch folder; may be given often", .repeats = true},
    {0},
};

const SettingSection check_settings = {
    .title = "Checking programs",
    .settings = check_table,
    .commands = "check",
    .flags_only = true,
    .finish = finish_check,
};

static bool finish_fit(Settings *settings, const Assignments *given, GError **error)
{
    return !(settings->fit.round_trip && settings->fit.one_way) ||
           assignment_refuse(error, assignments_find(given, "one-way"), "%s",
                             "--round-trip says the opposite: keep one");
}

static const char *const decimal_marks[] = {"auto", "point", "comma", NULL};

static const Setting fit_table[] = {
    {"round-trip", 0, &setting_switch, SETTING_AT(fit.round_trip),
     .help = "the times are there and back: halve them"},
    {"one-way", 0, &setting_switch, SETTING_AT(fit.one_way),
     .help = "the times are one-way, whatever their column is called"},
    {"inside", 0, &setting_path, SETTING_AT(inside),
     .help = "the ping-pong times of two ranks on one node, for its link"},
    {"in-socket", 0, &setting_path, SETTING_AT(in_socket),
     .help = "the same for two ranks in one socket"},
    {"curve", 0, &setting_switch, SETTING_AT(curve),
     .help = "save the measured times themselves, beside α and β"},
    {"save-machine", 0, &setting_path, SETTING_AT(save_machine),
     .help = "write a machine file with the α and β that were found"},
    {0},
};

const SettingSection fit_settings = {
    .title = "Fitting",
    .settings = fit_table,
    .commands = "fit",
    .flags_only = true,
    .finish = finish_fit,
};

static const Setting measurement_table[] = {
    {"repetitions", 0, &setting_text, SETTING_AT(fit.repetitions),
     .help = "each time is a total over so many: a count, or the name of a column of counts"},
    {"time-column", 0, &setting_text, SETTING_AT(fit.time_column),
     .help = "the name or number of the column of times; --time-unit gives their unit"},
    {"size-column", 0, &setting_text, SETTING_AT(fit.size_column),
     .help = "the name or number of the column of sizes"},
    {"table", 0, &setting_text, SETTING_AT(fit.table),
     .help = "which of a file's tables to read, from 1; or all, as repeats"},
    {"decimal-mark", 0, &setting_choice, SETTING_AT(fit.decimal_mark), "auto",
     "settles whether 1,024 is about one or about a thousand", .choices = decimal_marks},
    {0},
};

const SettingSection measurement_settings = {
    .title = "Reading measurements",
    .settings = measurement_table,
    .commands = "sweep fit",
    .flags_only = true,
};
