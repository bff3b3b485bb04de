#include "cli/run/measurements.h"

#include "cli/input/text_file.h"
#include "cli/output/output_file.h"
#include "cli/run/setup.h"
#include "cli/settings/range.h"

#include <math.h>

enum { LARGEST_FILE = 16 << 20 };

bool measurement_file_read(MeasurementFile *file, const char *path, const TimingHints *hints,
                           GError **error)
{
    *file = (MeasurementFile){.path = g_filename_display_name(text_file_name(path))};
    g_autofree char *base = g_path_get_basename(file->path);
    file->name = excerpt(base, -1);
    output_protect(path);
    g_autofree char *text = text_file_read(path, "table of times", LARGEST_FILE, error);
    return text && timings_parse(&file->timings, text, file->path, hints, error);
}

void measurement_file_clear(MeasurementFile *file)
{
    g_free(file->path);
    timings_clear(&file->timings);
}

/* ---- What a file settles ---- */

typedef struct {
    MeasurementFile *file;
    Timings *timings;
    Assignments *given;
    Settings settings;
    const PsimFamily *family; /* NULL for a program */
    GError **error;
} Reading;

#define refuse(reading, format, ...)                                                               \
    psim_refuse((reading)->error, PSIM_ERROR_INPUT, "%s: " format, (reading)->file->path,          \
                __VA_ARGS__)
#define assume(reading, ...) phrases_add((reading)->timings->assumptions, __VA_ARGS__)

static const char *whole_number_setting(const char *name)
{
    static const char *const for_ranks[] = {"processes", "procs", "nprocs", "np", "#processes",
                                            "cores",     "tasks", "gpus",   NULL};
    g_autofree char *normal = setting_normal_name(name);
    const Setting *setting = setting_find(g_strv_contains(for_ranks, normal) ? "ranks" : normal);
    bool is_whole = setting && (setting->type == &setting_int || setting->type == &setting_count ||
                                setting->type == &setting_size);
    return is_whole && !setting_section_of(setting)->flags_only ? setting->name : NULL;
}

static const char *size_setting(const Reading *reading)
{
    if (!reading->family)
        return "argument";
    return reading->family->sized_in == PSIM_SIZED_IN_KEYS ? "keys" : "bytes";
}

/* A flag for the same setting must agree with the file. */
static bool settle(Reading *reading, const char *name, const char *text)
{
    const Setting *setting = setting_find(name);
    const Assignment *flag = assignments_find(reading->given, name);
    g_autofree char *origin = g_strdup_printf("%s: %s", reading->file->path, name);
    SettingValue value = {.largest = {0}};
    if (!setting->type->parse(setting, text, 0, &value, reading->error)) {
        g_prefix_error(reading->error, "%s: ", origin);
        return false;
    }
    if (flag && flag->layer > LAYER_FILE && flag->is_parsed &&
        memcmp(&flag->value, &value, setting->type->size) != 0)
        return refuse(reading, "it was measured with %s = %s: leave out %s", name, text,
                      flag->origin);
    assignments_add(reading->given, setting, text, LAYER_FLAG, origin);
    assume(reading, "%s = %s, as the file says", name, text);
    settings_preview(&reading->settings, reading->given);
    return true;
}

static bool settle_count(Reading *reading, const char *name, int count)
{
    g_autofree char *text = g_strdup_printf("%d", count);
    return settle(reading, name, text);
}

static bool settle_machine(Reading *reading)
{
    const Benchmark *benchmark = &reading->timings->benchmark;
    const GPtrArray *constants = reading->timings->constants;
    for (guint i = 0; i < constants->len; i += 2)
        if (!settle(reading, constants->pdata[i] ? constants->pdata[i] : size_setting(reading),
                    constants->pdata[i + 1]))
            return false;
    if (benchmark->tool == TOOL_OSU && !(reading->family && reading->family->has_peer) &&
        !assignments_find(reading->given, "ranks"))
        assume(reading, "it ran on the machine's %d ranks; if not, give -p",
               psim_ranks(&reading->settings.job));
    int each = benchmark->nodes > 0 ? (benchmark->ranks - 1) / benchmark->nodes + 1 : G_MAXINT;
    return (each >= psim_ranks_per_node(&reading->settings.job.machine) ||
            settle_count(reading, "node-ranks", each)) &&
           (benchmark->ranks == 0 || settle_count(reading, "ranks", benchmark->ranks));
}

/* ---- The algorithms ---- */

static bool is_one_way(const PsimFamily *family)
{
    return g_str_equal(family->name, "one-way");
}

static bool check_operation(Reading *reading, const GPtrArray *algorithms)
{
    const char *measured = reading->timings->benchmark.family;
    for (guint i = 0; i < algorithms->len; i++) {
        const PsimAlgorithm *algorithm = algorithms->pdata[i];
        bool is_half = is_one_way(algorithm->family) && g_strcmp0(measured, "round-trip") == 0;
        if (algorithm->family != reading->family ||
            (measured && !g_str_equal(measured, algorithm->family->name) && !is_half))
            return refuse(reading,
                          "%s does not do what was measured: give --algo %s, or some of those",
                          algorithm->name, measured ? measured : reading->family->name);
    }
    return true;
}

static bool settle_algorithms(Reading *reading)
{
    const char *measured = reading->timings->benchmark.family;
    if (reading->settings.program)
        return true;
    if (!reading->settings.algo && measured)
        assignments_add(reading->given, setting_find("algo"), measured, LAYER_FLAG, "--measured");
    g_autoptr(GPtrArray) algorithms = algorithms_named(
        reading->settings.algo ? reading->settings.algo : measured, reading->error);
    if (!algorithms)
        return false;
    reading->family = ((const PsimAlgorithm *)algorithms->pdata[0])->family;
    return check_operation(reading, algorithms);
}

/* ---- The points ---- */

static void note_meaning(Reading *reading, bool are_totals, bool are_halves)
{
    const PsimJob *job = &reading->settings.job;
    const PsimMachine *machine = &job->machine;
    if (reading->timings->benchmark.tool != TOOL_NONE)
        assume(reading, "the file is from %s, and is compared with %s", reading->timings->format,
               reading->timings->times_are_means ? "the mean of the ranks' times"
                                                 : "the time of the slowest rank");
    if (are_totals)
        assume(reading, "its sizes are of all blocks together, and are divided by p");
    if (are_halves)
        assume(reading, "its times are one-way, and are doubled");
    if (reading->family && reading->family->has_peer && machine->inside.ranks > 1 &&
        psim_locate(machine, job->workload.root).node ==
            psim_locate(machine, job->workload.peer).node)
        assume(reading, "both ranks were on one node; if not, give --ranks-per-node 1");
}

/* In psim's terms, with one for each value. */
static GArray *convert_points(Reading *reading)
{
    const Timings *timings = reading->timings;
    const char *family = reading->family ? reading->family->name : timings->benchmark.family;
    bool are_totals = family && benchmark_sizes_are_totals(&timings->benchmark, family);
    bool is_pingpong = g_strcmp0(timings->benchmark.family, "round-trip") == 0;
    bool are_halves = is_pingpong && g_strcmp0(family, "round-trip") == 0;
    bool skips_empty =
        timings->benchmark.tool != TOOL_NONE && !is_pingpong && !timings->has_no_sizes;
    int ranks = MAX(psim_ranks(&reading->settings.job), 1);
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(PsimTiming));
    for (guint i = 0; i < timings->points->len; i++) {
        PsimTiming point = g_array_index(timings->points, PsimTiming, i);
        point.bytes =
            timings->has_no_sizes ? ranks : floor(round(point.bytes) / (are_totals ? ranks : 1));
        point.time *= are_halves ? 2 : 1;
        if (point.bytes > 0 || !skips_empty)
            g_array_append_val(points, point);
    }
    note_meaning(reading, are_totals, are_halves);
    if (points->len < timings->points->len)
        assume(reading, "empty collectives are left out, since libraries return from them at once");
    return psim_median_timings(points);
}

/* A --vary of the file's own setting gives the least and the most value, and is then dropped. */
static bool take_bounds(Reading *reading, const char *name, double bounds[2])
{
    for (guint i = reading->given->list->len; i-- > 0;) {
        const Assignment *flag = reading->given->list->pdata[i];
        if (!flag->setting->repeats)
            continue;
        g_auto(Range) range = {0};
        g_autoptr(GString) text = g_string_new(flag->text);
        if (!strchr(text->str, ':')) /* the ends need no step between them */
            g_string_replace(text, "..", ";", 0);
        if (!range_parse(&range, flag->origin, text->str, reading->settings.time_unit,
                         reading->error))
            return false;
        if (!g_str_equal(range.setting->name, name))
            return assignment_refuse(reading->error, flag,
                                     "with --measured, only the file's own setting varies: give "
                                     "one value of %s, or a range of %s to keep to",
                                     range.setting->name, name);
        g_autofree size_t *order = psim_variable_order(&range.variable);
        size_t last = psim_variable_count(&range.variable) - 1;
        bounds[0] = fmax(bounds[0], psim_variable_place(&range.variable, order[0]));
        bounds[1] = fmin(bounds[1], psim_variable_place(&range.variable, order[last]));
        g_ptr_array_remove_index(reading->given->list, i);
    }
    return true;
}

static bool settle_range(Reading *reading, GArray *times)
{
    const Timings *timings = reading->timings;
    const char *name = timings->has_no_sizes ? "ranks"
                       : timings->setting    ? timings->setting
                                             : size_setting(reading);
    double bounds[2] = {0, INFINITY};
    if (!take_bounds(reading, name, bounds))
        return false;
    g_autoptr(GArray) points = convert_points(reading);
    g_autoptr(GString) range = g_string_new(NULL);
    g_string_printf(range, "%s=", name);
    for (guint i = 0; i < points->len; i++) {
        PsimTiming point = g_array_index(points, PsimTiming, i);
        PsimTime time = MAX(psim_time_clamp((PsimWide)round(point.time)), 1);
        if (point.bytes < bounds[0] || point.bytes > bounds[1])
            continue;
        g_string_append_printf(range, "%.0f;", point.bytes);
        g_array_append_val(times, time);
    }
    assignments_add(reading->given, setting_find("vary"), range->str, LAYER_FLAG, "--measured");
    return times->len > 0 ||
           refuse(reading, "%s",
                  points->len > 0 ? "none of its points is in the range of --vary: widen that"
                                  : "it has no point to simulate: measure sizes above 0");
}

/* ---- The whole ---- */

static bool check_no_hints(const Assignments *given, GError **error)
{
    const SettingSection *for_reading = setting_section_of(setting_find("table"));
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        if (setting_section_of(flag->setting) == for_reading)
            return assignment_refuse(
                error, flag, "%s",
                "this is for a file of times: leave it out, or add --measured FILE");
    }
    return true;
}

static const char *family_wanted(const Settings *settings)
{
    g_autoptr(GPtrArray) algorithms = algorithms_named(settings->algo, NULL);
    return algorithms ? ((const PsimAlgorithm *)algorithms->pdata[0])->family->name : NULL;
}

bool measured_read(Measured *measured, Assignments *given, GError **error)
{
    const Assignment *path = assignments_find(given, "measured");
    if (!path)
        return check_no_hints(given, error);
    Reading reading = {&measured->file, &measured->file.timings, given, .error = error};
    settings_preview(&reading.settings, given);
    TimingHints hints = reading.settings.fit;
    hints.setting_named = whole_number_setting;
    hints.family = family_wanted(&reading.settings);
    measured->times = g_array_new(false, false, sizeof(PsimTime));
    if (!measurement_file_read(&measured->file, path->text, &hints, error))
        return false;
    if (reading.timings->benchmark.tool != TOOL_NONE &&
        reading.settings.job.workload.iterations > 1)
        return refuse(&reading, "%s",
                      "each of its times is for one operation: leave out --iterations");
    return settle_algorithms(&reading) && settle_machine(&reading) &&
           settle_range(&reading, measured->times);
}

void measured_clear(Measured *measured)
{
    measurement_file_clear(&measured->file);
    g_clear_pointer(&measured->times, g_array_unref);
}
