/* The settings of the sorts. Collectives share those that give the input and show the steps. */
#include "algorithms/sort/family/family.h"
#include "cli/settings/settings.h"

enum { MOST_RADIX_BITS = 24 };

static bool is_sort(const PsimJob *job)
{
    return job->algorithm->family == &psim_sort_family;
}

static bool takes_values(const PsimJob *job)
{
    return is_sort(job) || job->algorithm->family->contract;
}

#define TAKES(name, setting)                                                                       \
    static bool name(const PsimJob *job)                                                           \
    {                                                                                              \
        return psim_sort_takes(job, setting);                                                      \
    }

TAKES(takes_local_sort, PSIM_TAKES_LOCAL_SORT)
TAKES(takes_exchange, PSIM_TAKES_EXCHANGE)
TAKES(takes_stop_early, PSIM_TAKES_STOP_EARLY)
TAKES(takes_chunks, PSIM_TAKES_CHUNKS)
TAKES(takes_merge, PSIM_TAKES_MERGE)
TAKES(takes_pivot, PSIM_TAKES_PIVOT)

static bool takes_samples(const PsimJob *job)
{
    return psim_sort_takes(job, PSIM_TAKES_SAMPLES) &&
           psim_sort_options(job).pivot == PSIM_PIVOT_SAMPLED;
}

static bool check_keys(const Settings *settings, const Assignments *given, GError **error)
{
    if (settings->input && settings->values)
        return assignment_refuse(error, assignments_find(given, "values"),
                                 "the keys already come from %s: keep one", settings->input);
    const Assignment *column = assignments_find(given, "column");
    if (column && !settings->input && !settings->values && column->layer > LAYER_FILE)
        return assignment_refuse(error, column, "%s",
                                 "there is no table to pick from: add --input");
    return true;
}

static bool settle_radix(Settings *settings, const Assignments *given, GError **error)
{
    const Assignment *bits = assignments_find(given, "radix-bits");
    if (!bits)
        return true;
    uint64_t base = UINT64_C(1) << settings->radix_bits;
    const Assignment *twin = assignments_find(given, "radix-base");
    if (twin && settings->job.workload.sort.radix_base != base)
        return assignment_refuse(
            error, bits, "this is base %" G_GUINT64_FORMAT ", which disagrees with %s: keep one",
            base, twin->origin);
    settings->job.workload.sort.radix_base = base;
    return true;
}

static bool finish(Settings *settings, const Assignments *given, GError **error)
{
    return check_keys(settings, given, error) && settle_radix(settings, given, error);
}

#define OPTION(member) SETTING_AT(job.workload.sort.member)

static const Setting table[] = {
    {"input", 0, &setting_path, SETTING_AT(input),
     .help = "a file of integers to sort, or for a collective", .same_as = "keys",
     .applies = takes_values},
    {"column", 0, &setting_text, SETTING_AT(column),
     .help = "the name or number of the input's column", .applies = takes_values},
    {"values", 0, &setting_list, SETTING_AT(values),
     .help = "the keys to sort, as in '4 2 7 8', or a collective's input, as in '1 2 | 3 4'",
     .same_as = "keys", .applies = takes_values},
    {"distribution", 0, &setting_choice, OPTION(distribution), "uniform", "how keys are generated",
     .choices = psim_distribution_names, .applies = psim_sort_generates_keys},
    {"key-range", 0, &setting_count, OPTION(key_range),
     .help = "generated keys are from 0 up to this (default: their number, but at least 100)",
     .least = 1, .most = UINT64_C(1) << 63, .applies = psim_sort_generates_keys},
    {"output-keys", 0, &setting_path, SETTING_AT(output_keys),
     .help = "write the sorted keys here, one a line", .unrecorded = true, .applies = is_sort},
    {"steps", 0, &setting_switch, SETTING_AT(steps),
     .help = "print what each rank holds after each step of a sort or round of a collective",
     .unrecorded = true, .applies = takes_values},
    {"scatter", 0, &setting_switch, OPTION(scatter),
     .help = "start and end with all keys on rank 0, and pay for that", .applies = is_sort},
    {"local-sort", 0, &setting_choice, OPTION(local_sort), "quick",
     "the method that a node pays for when it sorts alone", .choices = psim_local_sort_names,
     .applies = takes_local_sort},
    {"samples", 0, &setting_count, OPTION(samples), "32",
     "the keys that each node offers for choosing pivots", .least = 1, .most = 1 << 30,
     .applies = takes_samples},
    {"exchange", 0, &setting_choice, OPTION(exchange), "two-way",
     "both partners send their blocks, or one does and gets half back",
     .choices = psim_exchange_names, .applies = takes_exchange},
    {"stop-early", 0, &setting_switch, OPTION(stop_early),
     .help = "odd-even tests for order between passes, and pays for the test",
     .applies = takes_stop_early},
    {"chunks", 0, &setting_count, OPTION(chunks),
     .help = "the parts that merge-chunks and quicksort-farm cut the keys into (default p)",
     .least = 1, .most = 1 << 24, .applies = takes_chunks},
    {"merge", 0, &setting_choice, OPTION(merge), "heap",
     "how a merge of many runs finds the least of their heads", .choices = psim_merge_names,
     .applies = takes_merge},
    {"radix-base", 0, &setting_count, OPTION(radix_base), "256",
     "the values of a digit in a radix sort", .least = 2, .most = 1 << MOST_RADIX_BITS,
     .applies = psim_sort_uses_radix},
    {"radix-bits", 0, &setting_count, SETTING_AT(radix_bits), .help = "or the bits of a digit",
     .least = 1, .most = MOST_RADIX_BITS, .same_as = "radix-base", .applies = psim_sort_uses_radix},
    {0},
};

const SettingSection sort_settings = {
    .title = "Sorting",
    .settings = table,
    .finish = finish,
};

static const Setting slides_table[] = {
    {"pivot", 0, &setting_choice, OPTION(pivot), "sampled",
     "the key that a quicksort takes as its pivot", .choices = psim_pivot_names,
     .applies = takes_pivot},
    {"key-base", 0, &setting_choice, OPTION(key_base), "10",
     "the base in which --values is written, and in which a sort's steps are shown",
     .choices = psim_key_base_names, .applies = takes_values},
    {0},
};

const SettingSection slides_settings = {
    .title = "Sorting as on the slides",
    .settings = slides_table,
    .is_appended = true,
};
