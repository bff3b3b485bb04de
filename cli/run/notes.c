/* What a user is told about flags that may not do what they seem to. */
#include "algorithms/algorithm.h"
#include "cli/output/console.h"
#include "cli/run/setup.h"
#include "cli/settings/range.h"

#include <string.h>

/* ---- Numbers that look like lists ---- */

/* No item of a list starts with 0, so 1,000,000 and 0,5us are plainly one number. */
static void note_if_like_list(const Assignment *assignment)
{
    const Setting *setting = assignment->setting;
    PsimText reading;
    bool is_whole = setting->type == &setting_int || setting->type == &setting_count ||
                    setting->type == &setting_size;
    if (!assignment->is_parsed || (assignment->layer == LAYER_FILE && !is_whole) ||
        !g_regex_match_simple("^[1-9]\\d*([, ][1-9]\\d*)+\\D*$", assignment->text, G_REGEX_RAW,
                              0) ||
        !range_spell_value(setting, assignment->value, &reading))
        return;
    size_t length = strspn(assignment->text, "0123456789, ");
    g_autofree char *numbers = g_strstrip(g_strndup(assignment->text, length));
    g_auto(GStrv) items = g_strsplit_set(numbers, ", ", -1);
    g_autofree char *joint = g_strconcat(assignment->text + length, ";", NULL);
    g_autofree char *list = g_strjoinv(joint, items);
    if (setting_section_of(setting)->flags_only)
        console_note("%s %s is read as one number, %s", assignment->origin, assignment->text,
                     reading.text);
    else
        console_note("%s %s is read as one number, %s; for several values, use psim sweep --vary "
                     "'%s=%s%s'",
                     assignment->origin, assignment->text, reading.text, setting->name, list,
                     assignment->text + length);
}

static void note_lists(const Assignments *given)
{
    for (guint i = 0; i < given->list->len; i++)
        note_if_like_list(given->list->pdata[i]);
}

/* ---- Flags without an effect ---- */

void note_flags(const Assignments *given, bool (*is_heeded)(const Setting *setting),
                const char *subject)
{
    note_lists(given);
    for (guint i = 0; i < given->list->len; i++) {
        const Assignment *flag = given->list->pdata[i];
        const char *name = flag->setting->name;
        if (flag->layer == LAYER_FLAG && !g_str_equal(name, "format") &&
            !g_str_equal(name, "output") && !(is_heeded && is_heeded(flag->setting)))
            console_note("%s has no effect on %s", flag->origin, subject);
    }
}

bool setting_matters_to(const Setting *setting, PsimJob job, const GPtrArray *algorithms)
{
    for (guint i = 0; i < algorithms->len; i++) {
        job.algorithm = algorithms->pdata[i];
        if ((!setting->applies || setting->applies(&job)) &&
            (!setting->matters || setting->matters(&job)))
            return true;
    }
    return false;
}

static bool matters(const Setup *setup, const Setting *setting, const GPtrArray *algorithms)
{
    const PsimStudy *study = setup->study;
    if (setting_matters_to(setting, setup->settings.job, algorithms))
        return true;
    for (size_t i = 0; study && i < MIN(psim_study_points(study), SAMPLED_POINTS); i++) {
        PsimJob job;
        if (study->vary(study, sampled_point(study, i), &job, NULL) &&
            setting_matters_to(setting, job, algorithms))
            return true;
    }
    return false;
}

void setup_note_assumptions(const Setup *setup, const GPtrArray *algorithms)
{
    const Settings *settings = &setup->settings;
    const PsimLayout *layout = &settings->job.machine.layout;
    if (settings->shape_was_chosen && layout->dimensions == 2)
        console_note("taking the squarest shape for %d nodes, %dx%d; --shape picks another",
                     layout->nodes, layout->sides[0], layout->sides[1]);

    const Assignments *given = setup->line->given;
    note_lists(given);
    for (guint i = 0; i < given->list->len && algorithms->len > 0; i++) {
        const Assignment *assignment = given->list->pdata[i];
        if (assignment->layer == LAYER_FILE || matters(setup, assignment->setting, algorithms))
            continue;
        const PsimAlgorithm *first = algorithms->pdata[0];
        console_note("%s has no effect on %s%s", assignment->origin,
                     algorithms->len == 1 ? first->name : "these algorithms",
                     assignment->setting->matters ? " with these settings" : "");
    }

    const Assignment *summary = assignments_find(given, "summary");
    bool has_summary = !setup->study && algorithms->len == 1 && settings->format == FORMAT_TEXT &&
                       !settings->output;
    bool is_psimruns = settings->program && settings->summary == SUMMARY_ON_STDERR;
    if (summary && !has_summary && !is_psimruns)
        console_note("%s has no effect here: it is for the text of a single run, without --output",
                     summary->origin);
}
