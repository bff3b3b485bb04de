#include "cli/settings/machine_file.h"

#include "cli/input/text_file.h"
#include "cli/input/typography.h"
#include "cli/settings/setting.h"
#include "sim/units.h"

#include <string.h>

typedef struct {
    const char *name, *folder;
    GHashTable *seen; /* the entry of each setting so far */
    GError **error;
} MachineFile;

#define refuse_at(file, line, format, ...)                                                         \
    psim_refuse((file)->error, PSIM_ERROR_INPUT, "%s:%zu: " format, (file)->name, line, __VA_ARGS__)

/* A setting's name as a file would have it. */
static char *key_of(const char *name)
{
    return g_strdelimit(g_strdup(excerpt(name, -1).text), "-", '_');
}

/* The first setting that is nested under this name, or NULL. */
static const Setting *first_inside(const char *name)
{
    g_autofree char *prefix = g_strconcat(name, "-", NULL);
    for (const SettingSection *const *section = setting_sections; *section; section++)
        for (const Setting *setting = (*section)->settings; setting->name; setting++)
            if (g_str_has_prefix(setting->name, prefix))
                return setting;
    return NULL;
}

static bool refuse_unknown(const MachineFile *file, const YamlEntry *entry)
{
    g_autofree char *key = key_of(entry->name);
    const char *nearest = setting_nearest(entry->name);
    if (!nearest)
        return refuse_at(file, entry->line,
                         "'%s' is not a setting: 'psim list settings' shows them all", key);
    g_autofree char *suggestion = key_of(nearest);
    return refuse_at(file, entry->line, "'%s' is not a setting: did you mean '%s'?", key,
                     suggestion);
}

static bool assign(const MachineFile *file, Assignments *assignments, const YamlEntry *entry)
{
    const Setting *setting = setting_find(entry->name);
    if (!setting) /* a heading such as `node:` may have nothing under it */
        return (!entry->text && first_inside(entry->name)) || refuse_unknown(file, entry);

    g_autofree char *key = key_of(setting->name);
    size_t line = entry->line;
    if (setting_section_of(setting)->flags_only)
        return refuse_at(file, line, "'%s' does not belong in a machine file: give it as --%s", key,
                         setting->name);
    if (!entry->text && setting->type == &setting_text)
        return true;
    if (!entry->text)
        return refuse_at(file, line,
                         "'%s' has no value: write one after the colon, or remove the line", key);
    if (entry->is_sequence && !setting->type->is_list)
        return refuse_at(file, line,
                         "'%s' takes one value, not a list: to try several, use psim sweep with "
                         "--vary %s=…",
                         key, setting->name);
    if (entry->is_table && !setting->type->is_table)
        return refuse_at(file, line, "'%s' takes a list of plain values: remove the inner brackets",
                         key);
    const YamlEntry *earlier = g_hash_table_lookup(file->seen, setting);
    if (earlier && entry->is_merged)
        return true;
    if (earlier && !earlier->is_merged)
        return refuse_at(file, line, "'%s' is given twice, here and on line %zu: keep one", key,
                         earlier->line);
    g_hash_table_insert(file->seen, (void *)setting, (void *)entry);

    const char *text = entry->text;
    bool relative = file->folder && setting->type->is_path && *text && strcmp(text, "-") != 0 &&
                    !g_path_is_absolute(text);
    g_autofree char *path = relative ? g_build_filename(file->folder, text, NULL) : NULL;
    g_autofree char *origin = g_strdup_printf("%s:%zu: %s", file->name, line, key);
    assignments_add(assignments, setting, path ? path : text, LAYER_FILE, origin);
    return true;
}

/* The setting that an entry such as slow-nodes-3 is one pair of, or NULL. */
static const Setting *map_of(const YamlEntry *entry)
{
    size_t length = strcspn(entry->name, "0123456789");
    if (length < 2 || entry->name[length] == '\0' || entry->name[length - 1] != '-')
        return NULL;
    g_autofree char *name = g_strndup(entry->name, length - 1);
    const Setting *setting = setting_find(name);
    return setting && setting->type->is_map ? setting : NULL;
}

/* Assigns the pairs from entry `*at` on as one value, and moves to the last of them. */
static bool assign_map(const MachineFile *file, Assignments *assignments, GArray *entries,
                       guint *at)
{
    YamlEntry *first = &g_array_index(entries, YamlEntry, *at);
    const Setting *setting = map_of(first);
    GString *pairs = g_string_new(NULL);
    for (YamlEntry *pair = first; *at < entries->len && map_of(pair) == setting; pair++, ++*at) {
        const char *key = setting->type->has_units_in_keys ? pair->spelling : pair->name;
        g_string_append_printf(pairs, "%s%s%s%s", pair > first ? "; " : "",
                               key + strlen(setting->name) + 1, pair->text ? ":" : "",
                               pair->text ? pair->text : "");
    }
    --*at;
    first->name[strlen(setting->name)] = '\0';
    g_free(first->text);
    first->text = g_string_free(pairs, false);
    return assign(file, assignments, first);
}

bool machine_file_parse(Assignments *assignments, const char *text, const char *name,
                        const char *folder, GError **error)
{
    g_autoptr(GArray) entries = flat_yaml_read(text, name, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    MachineFile file = {name, folder, seen, error};
    for (guint i = 0; entries && i < entries->len; i++) {
        const YamlEntry *entry = &g_array_index(entries, YamlEntry, i);
        if (!(map_of(entry) ? assign_map(&file, assignments, entries, &i)
                            : assign(&file, assignments, entry)))
            return false;
    }
    return entries != NULL;
}

/* ---- Finding the machine that a user names ---- */

enum { LARGEST_MACHINE_FILE = 1 << 20 };

const ShippedMachine shipped_machines[] = {
#include "generated/machines.inc"
    {NULL, NULL},
};

static char *without_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    bool is_yaml = dot && (strcmp(dot, ".yaml") == 0 || strcmp(dot, ".yml") == 0);
    return is_yaml ? g_strndup(name, (gsize)(dot - name)) : g_strdup(name);
}

char *shipped_machine_name(const ShippedMachine *machine)
{
    return without_extension(machine->file);
}

/* Only by its bare name: `ring16.yaml` means a file, which the user may believe they edited. */
static const ShippedMachine *find_shipped(const char *name)
{
    g_autofree char *normal = g_strdelimit(g_ascii_strdown(name, -1), "_", '-');
    g_autofree char *file = g_strconcat(normal, ".yaml", NULL);
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++)
        if (strcmp(machine->file, file) == 0)
            return machine;
    return NULL;
}

static bool is_file(const char *name)
{
    return strcmp(name, "-") == 0 ||
           (g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR));
}

bool machine_exists(const char *name)
{
    return is_file(name) || find_shipped(name);
}

static bool refuse_missing(const char *name, GError **error)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autofree char *bare = without_extension(base);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    Nearest nearest = {.to = bare};
    for (const ShippedMachine *machine = shipped_machines; machine->file; machine++) {
        g_ptr_array_add(names, shipped_machine_name(machine));
        nearest_consider(&nearest, names->pdata[names->len - 1]);
    }
    g_autofree char *shown = g_filename_display_name(name);
    if (nearest.name)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "there is no machine file '%s': check the path, or write just '%s' for "
                           "the shipped machine",
                           shown, nearest.name);
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "there is no machine file '%s': check the path, or pick a shipped machine "
                       "from 'psim list machines'",
                       shown);
}

bool machine_load(Assignments *assignments, const char *name, GError **error)
{
    const ShippedMachine *shipped = is_file(name) ? NULL : find_shipped(name);
    if (shipped)
        return machine_file_parse(assignments, shipped->text, shipped->file, NULL, error);
    if (!is_file(name) && !g_file_test(name, G_FILE_TEST_IS_DIR))
        return refuse_missing(name, error);

    g_autofree char *text = text_file_read(name, "machine file", LARGEST_MACHINE_FILE, error);
    g_autofree char *folder = g_path_get_dirname(name);
    bool has_folder = g_file_test(name, G_FILE_TEST_IS_REGULAR) && strcmp(folder, ".") != 0;
    return text && machine_file_parse(assignments, text, text_file_name(name),
                                      has_folder ? folder : NULL, error);
}
