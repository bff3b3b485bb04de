#include "cli/settings/setting.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "generated/settings.inc" /* defines setting_sections */

char *setting_normal_name(const char *name)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), "_. ", '-');
}

const Setting *setting_find(const char *name)
{
    static const char *const aliases[][2] = {
        {"α", "alpha"}, {"β", "beta"}, {"algorithm", "algo"}, {"p", "ranks"}, {"n", "keys"},
    };
    g_autofree char *normal = setting_normal_name(name);
    const char *wanted = normal;
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (strcmp(normal, aliases[i][0]) == 0)
            wanted = aliases[i][1];

    for (const SettingSection *const *section = setting_sections; *section; section++)
        for (const Setting *setting = (*section)->settings; setting->name; setting++)
            if (strcmp(setting->name, wanted) == 0)
                return setting;
    return NULL;
}

const SettingSection *setting_section_of(const Setting *setting)
{
    for (const SettingSection *const *section = setting_sections; *section; section++)
        for (const Setting *each = (*section)->settings; each->name; each++)
            if (each == setting)
                return *section;
    g_assert_not_reached();
}

const char *setting_nearest(const char *name)
{
    g_autofree char *normal = setting_normal_name(name);
    Nearest nearest = {.to = normal};
    for (const SettingSection *const *section = setting_sections; *section; section++)
        for (const Setting *setting = (*section)->settings; setting->name; setting++)
            nearest_consider(&nearest, setting->name);
    return nearest.name;
}

FieldName setting_field_name(const Setting *setting, const char *suffix)
{
    FieldName name;
    g_strlcpy(name.text, setting->name, sizeof name.text);
    g_strlcat(name.text, suffix, sizeof name.text);
    for (char *hyphen = name.text; (hyphen = strchr(hyphen, '-'));)
        *hyphen = '_';
    return name;
}

/* ---- "Did you mean ...?" ---- */

enum { LONGEST_NAME = 48 };

/* The fewest insertions, deletions, changes and swaps of neighbours that turn a into b. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != b[j - 1]);
            cost[i][j] = MIN(change, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

void nearest_consider(Nearest *nearest, const char *candidate)
{
    size_t length = strlen(nearest->to);
    size_t candidate_length = strlen(candidate);
    if (length > LONGEST_NAME || candidate_length > LONGEST_NAME)
        return;
    size_t distance = edit_distance(nearest->to, length, candidate, candidate_length);
    bool is_part = MIN(length, candidate_length) >= 3 &&
                   (strstr(candidate, nearest->to) || strstr(nearest->to, candidate));
    if ((distance <= (length + 2) / 3 || is_part) &&
        (!nearest->name || distance < nearest->distance)) {
        nearest->name = candidate;
        nearest->distance = distance;
    }
}
