/* A threshold in words and in records. */
#include "cli/study/threshold.h"

#include <string.h>

static PsimText in_full(const Study *study, uint64_t size)
{
    PsimText text;
    g_snprintf(text.text, sizeof text.text, "%s %.*s", show_grouped(size).text,
               (int)strlen(search_unit(study)) - (size == 1), search_unit(study));
    return text;
}

static PsimText briefly(const Study *study, uint64_t size)
{
    return g_str_equal(search_unit(study), "keys") ? in_full(study, size)
                                                   : psim_show_size_briefly(size);
}

static const char *name_of(const Study *study, size_t algorithm)
{
    return study_algorithm(study, algorithm)->name;
}

/* ---- Words ---- */

static char *comparison_in_words(const Study *study, const Threshold *threshold)
{
    const char *winner = name_of(study, threshold->first_winner);
    PsimText from = briefly(study, threshold->smallest), to = briefly(study, threshold->largest);
    if (threshold->crossing_count == 0 && threshold->is_tied && study->algorithms->len == 2)
        return g_strdup_printf("they take the same time at every size from %s to %s", from.text,
                               to.text);
    if (threshold->crossing_count == 0 && threshold->is_tied)
        return g_strdup_printf("%s ties for fastest with others at every size from %s to %s",
                               winner, from.text, to.text);
    if (threshold->crossing_count == 0)
        return g_strdup_printf("%s always wins: nothing is faster at any size from %s to %s",
                               winner, from.text, to.text);
    GString *words = g_string_new(winner);
    for (size_t i = 0; i < threshold->crossing_count; i++)
        g_string_append_printf(words, ", then %s from %s",
                               name_of(study, threshold->crossings[i].after),
                               in_full(study, threshold->crossings[i].size).text);
    return g_string_free(words, false);
}

char *threshold_in_words(const Study *study, const Threshold *threshold)
{
    switch (threshold->kind) {
    case THRESHOLD_BALANCED:
        return g_strdup_printf("latency and transfer take equal shares at %s",
                               in_full(study, threshold->size).text);
    case THRESHOLD_UNBALANCED:
        return g_strdup_printf("latency outweighs transfer at every size up to %s",
                               briefly(study, threshold->largest).text);
    case THRESHOLD_NO_ALPHA:
        return g_strdup("α is 0, so there is no latency: transfer takes all the time on the "
                        "network at every size");
    case THRESHOLD_NO_BETA:
        return g_strdup("β is 0, so bytes are free: latency takes all the time on the network at "
                        "every size");
    case THRESHOLD_NO_COSTS:
        return g_strdup("α and β are both 0, so messages take no time and there is nothing to "
                        "balance");
    case THRESHOLD_NO_MESSAGES:
        return g_strdup("no message leaves its node, so there is nothing to balance");
    case THRESHOLD_COMPARED:
        return comparison_in_words(study, threshold);
    default:
        return g_strdup(threshold->message);
    }
}

static void explain_balance(const Study *study, const Threshold *threshold, Sheet *sheet)
{
    const PsimPath *path = &threshold->path;
    const PsimMachine *machine = &sheet->settings->job.machine;
    sheet_finding(sheet, "n*", "%s, by simulation", in_full(study, threshold->size).text);
    sheet_finding(sheet, "α/β", "%s bytes%s", psim_show_number(alpha_over_beta(machine), 12).text,
                  machine->hop_latency > 0 ? ", counting one hop latency in α" : "");
    sheet_finding(sheet, "at n*", "latency %s and transfer %s on the critical path",
                  psim_show_time(path->latency).text, psim_show_time(path->transfer).text);
    sheet_finding(sheet, "below n*", "latency takes most of the time: send fewer messages");
    sheet_finding(sheet, "above n*", "transfer takes most of the time: send fewer bytes");
}

static void explain_crossings(const Study *study, const Threshold *threshold, Sheet *sheet)
{
    for (size_t i = 0; i < threshold->crossing_count; i++) {
        const Crossing *crossing = &threshold->crossings[i];
        sheet_finding(sheet, i == 0 ? "crossover" : "", "at %s %s overtakes %s",
                      in_full(study, crossing->size).text, name_of(study, crossing->after),
                      name_of(study, crossing->before));
    }
    sheet_finding(sheet, "searched", "%s to %s", briefly(study, threshold->smallest).text,
                  briefly(study, threshold->largest).text);
}

/* Where a larger size might give another answer. */
static void explain_reach(const Study *study, const Threshold *threshold, Sheet *sheet)
{
    if (threshold->kind != THRESHOLD_UNBALANCED && threshold->kind != THRESHOLD_COMPARED)
        return;
    if (threshold->gave_up)
        sheet_finding(sheet, "beyond",
                      "larger runs take too many messages or too much memory to "
                      "search: try one with --%s",
                      search_unit(study));
    else if (search_axis(study) != PSIM_UNIT_BYTES)
        sheet_finding(sheet, "beyond", "to search further, give a larger --keys");
}

void threshold_explain(const Study *study, const Threshold *threshold, Sheet *sheet)
{
    g_autofree char *words = threshold_in_words(study, threshold);
    if (threshold->kind == THRESHOLD_BALANCED)
        explain_balance(study, threshold, sheet);
    else if (threshold->crossing_count > 0)
        explain_crossings(study, threshold, sheet);
    else
        sheet_finding(sheet, study->algorithms->len > 1 ? "no crossover" : "no balance", "%s",
                      words);
    explain_reach(study, threshold, sheet);
    if (threshold->message[0])
        sheet_finding(sheet, "left out", "%s", threshold->message);
}

/* ---- Records ---- */

typedef struct {
    const Study *study;
    const Threshold *threshold;
    const Settings *settings; /* at the size that was found */
    const Crossing *crossing; /* or NULL */
} Row;

static void record_size(Record *record, const Row *row, const char *what, bool known, uint64_t size)
{
    const char *const units[] = {"bytes", "keys"};
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        g_autofree char *name = g_strconcat(what, "_", units[i], NULL);
        record_count_if(record, name, known && g_str_equal(search_unit(row->study), units[i]),
                        size);
    }
}

static void row_fields(Record *record, const void *data)
{
    const Row *row = data;
    const Study *study = row->study;
    const Threshold *threshold = row->threshold;
    const Crossing *crossing = row->crossing;
    bool failed = threshold->kind == THRESHOLD_ERROR;
    bool has_winner = threshold->kind == THRESHOLD_COMPARED && (crossing || !threshold->is_tied);
    g_autofree char *words = threshold_in_words(study, threshold);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < study->algorithms->len; i++)
        g_string_append_printf(names, "%s%s", i > 0 ? "," : "", name_of(study, i));

    record_text(record, "algorithm", names->str);
    settings_record(record, row->settings);
    record_size(record, row, "threshold", !crossing && threshold_has_size(threshold),
                threshold->size);
    record_real(record, "alpha_over_beta_bytes", alpha_over_beta(&row->settings->job.machine));
    record_size(record, row, "crossover", crossing, crossing ? crossing->size : 0);
    record_text(record, "faster_below",
                has_winner ? name_of(study, crossing ? crossing->before : threshold->first_winner)
                           : NULL);
    record_text(record, "faster_above",
                has_winner ? name_of(study, crossing ? crossing->after : threshold->first_winner)
                           : NULL);
    record_text(record, "finding", failed ? NULL : words);
    record_text(record, "error", failed ? words : NULL);
}

void threshold_append_records(GString *page, Study *study, size_t point, const Threshold *threshold,
                              bool is_first)
{
    for (size_t i = 0; i < MAX(threshold->crossing_count, 1); i++) {
        const Crossing *crossing = threshold->crossing_count > 0 ? &threshold->crossings[i] : NULL;
        uint64_t size = threshold_has_size(threshold) ? threshold->size : threshold->largest;
        g_auto(Run) run = {0};
        search_prepare(&(Search){study, point, NULL}, 0, crossing ? crossing->size : size, &run);
        append_record(page, run.settings.format, row_fields,
                      &(Row){study, threshold, &run.settings, crossing}, is_first && i == 0);
    }
}
