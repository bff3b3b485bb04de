/* GOption takes neither -p8 nor --hop_latency, suggests nothing for a mistyped flag, and needs a
 * locale for µ. Working around that takes more code than reading the flags from the table. */
#include "cli/input/numeral.h"
#include "cli/input/typography.h"
#include "cli/settings/assignments.h"

#include <string.h>

static const Setting *setting_of_letter(char letter)
{
    for (const SettingSection *const *section = setting_sections; *section; section++)
        for (const Setting *setting = (*section)->settings; setting->name; setting++)
            if (setting->letter == letter)
                return setting;
    return NULL;
}

static bool refuse_unknown(const char *flag, GError **error)
{
    Excerpt shown = excerpt(flag, -1);
    const char *name = flag + strspn(flag, "-");
    const char *nearest = strcmp(name, "np") == 0 ? "ranks" : setting_nearest(name);
    if (nearest)
        return psim_refuse(error, PSIM_ERROR_INPUT, "'%s' is not a setting: did you mean --%s?",
                           shown.text, nearest);
    return psim_refuse(error, PSIM_ERROR_INPUT, "'%s' is not a setting: see 'psim --help'",
                       shown.text);
}

/* As in `--alpha 20 us`, typed without quotes. */
static bool is_unit_of(const char *value, const char *next)
{
    Unit unit;
    return next && *value && g_ascii_isdigit(value[strlen(value) - 1]) && strcspn(next, "/") > 0 &&
           unit_find(next, strcspn(next, "/"), &unit) && !g_file_test(next, G_FILE_TEST_EXISTS);
}

/* Reads the flag at `*at`, and moves on to its value if that is the next word. */
static bool read_flag(Assignments *given, char *const **at, GError **error)
{
    const char *word = **at;
    bool is_long = word[1] == '-';
    bool has_attached_value = !is_long && (g_ascii_isdigit(word[2]) || word[2] == '=');
    size_t length = has_attached_value ? 2 : strcspn(word, "=");
    g_autofree char *flag = g_strndup(word, length);
    const Setting *setting = is_long       ? setting_find(flag + 2)
                             : length == 2 ? setting_of_letter(flag[1])
                                           : NULL;
    if (!setting)
        return refuse_unknown(flag, error);

    const char *value = word[length] ? word + length + (word[length] == '=') : NULL;
    const char *placeholder = setting->type->placeholder;
    if (placeholder && !value && (*at)[1] && !g_str_has_prefix((*at)[1], "--"))
        value = *++*at;
    if (placeholder && !value)
        return psim_refuse(error, PSIM_ERROR_INPUT, "%s needs a value: write %s %s", flag, flag,
                           placeholder);
    if (!placeholder && value)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "%s takes no value: give it alone, or leave it out", flag);
    bool has_unit = value && is_unit_of(value, (*at)[1]);
    g_autofree char *text = g_strjoin(" ", value ? value : "true", has_unit ? *++*at : NULL, NULL);
    assignments_add(given, setting, text, LAYER_FLAG, flag);
    return true;
}

bool command_line_parse(CommandLine *line, char *const *argv, GError **error)
{
    *line = (CommandLine){.given = assignments_new()};
    g_autoptr(GStrvBuilder) operands = g_strv_builder_new();
    char *const *at = argv;
    for (; *at && strcmp(*at, "--") != 0; at++) {
        if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0)
            line->wants_help = true;
        else if (strcmp(*at, "--version") == 0 || strcmp(*at, "-V") == 0)
            line->wants_version = true;
        else if ((*at)[0] != '-' || (*at)[1] == '\0')
            g_strv_builder_add(operands, *at);
        else if (!read_flag(line->given, &at, error))
            return false;
    }
    line->operands = g_strv_builder_end(operands);
    line->arguments = g_strdupv((char **)(*at ? at + 1 : at));
    return true;
}

void command_line_clear(CommandLine *line)
{
    g_clear_pointer(&line->given, assignments_free);
    g_strfreev(line->operands);
    g_strfreev(line->arguments);
}
