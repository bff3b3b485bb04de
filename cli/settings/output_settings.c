/* The settings that say where results go, and in what form. */
#include "cli/settings/settings.h"

#include <string.h>

static const char *const formats[] = {"text", "json", "csv", NULL};

static const char *const places[] = {"stdout", "stderr", "none", NULL};

static const Setting table[] = {
    {"format", 0, &setting_choice, SETTING_AT(format), "text", "the form of the results",
     .choices = formats},
    {"output", 'o', &setting_path, SETTING_AT(output),
     .help = "write the results here instead of to standard output"},
    {"summary", 0, &setting_choice, SETTING_AT(summary), "stdout",
     "where the text about a single run goes, to keep it apart from a program's",
     .choices = places},
    {"plot", 0, &setting_path, SETTING_AT(plot), .help = "draw the results as SVG"},
    {"what-if", 0, &setting_switch, SETTING_AT(what_if),
     .help = "run again with each limit of the machine twice as good, and show the gain"},
    {"report", 0, &setting_path, SETTING_AT(report),
     .help = "write them as one HTML page, which can play a single run"},
    {0},
};

/* A file that is not what its name says would not open. */
static bool check_extension(const Assignment *flag, const char *extension, GError **error)
{
    const char *known = "\\.(png|jpe?g|gif|pdf|e?ps|svg|html?|json|csv)$";
    if (!flag)
        return true;
    g_autofree char *name = g_ascii_strdown(flag->text, -1);
    return !g_regex_match_simple(known, name, G_REGEX_RAW, 0) ||
           g_str_has_prefix(extension, strrchr(name, '.')) ||
           assignment_refuse(error, flag, "this writes only %s files: end the name in that",
                             extension);
}

static bool finish(G_GNUC_UNUSED Settings *settings, const Assignments *given, GError **error)
{
    return check_extension(assignments_find(given, "plot"), ".svg", error) &&
           check_extension(assignments_find(given, "report"), ".html", error);
}

const SettingSection output_settings = {
    .title = "Output",
    .settings = table,
    .flags_only = true,
    .finish = finish,
};

/* ---- The settings that look inside one run ---- */

static const Setting view_table[] = {
    {"timeline", 0, &setting_switch, SETTING_AT(timeline),
     .help = "draw what each rank did and when, in the terminal"},
    {"explain", 0, &setting_switch, SETTING_AT(explain),
     .help = "tell the critical path, the bottlenecks and the best change"},
    {"trace", 0, &setting_path, SETTING_AT(trace),
     .help = "write every step to FILE.json for Perfetto, or every transfer to FILE.csv"},
    {0},
};

const SettingSection view_settings = {
    .title = "Inside one run",
    .settings = view_table,
    .commands = "run",
    .flags_only = true,
};
