/* libyaml's events are read one by one, because its own loader takes quadratic time on deep
 * nesting and accepts repeated keys and cyclic aliases. */
#include "cli/input/typography.h"
#include "cli/settings/machine_file.h"
#include "cli/settings/setting.h"

#include <string.h>
#include <yaml.h>

enum { DEEPEST_NESTING = 8, MOST_ENTRIES = 10000, TAB_STOP = 8 };

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *file;
    GHashTable *anchors; /* of arrays of entries */
    size_t entries_made;
    GError **error;
} Reader;

#define refuse_at(reader, code, line, format, ...)                                                 \
    psim_refuse((reader)->error, code, "%s:%zu: " format, (reader)->file, line, __VA_ARGS__)

static size_t current_line(const Reader *reader)
{
    return reader->event.start_mark.line + 1;
}

static void clear_entry(void *data)
{
    g_free(((YamlEntry *)data)->name);
    g_free(((YamlEntry *)data)->text);
    g_free(((YamlEntry *)data)->spelling);
}

static GArray *new_entries(void)
{
    GArray *entries = g_array_new(false, false, sizeof(YamlEntry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

static bool add_entry(Reader *reader, GArray *entries, const char *prefix, YamlEntry entry)
{
    if (++reader->entries_made > MOST_ENTRIES)
        return refuse_at(reader, PSIM_ERROR_LIMIT, current_line(reader),
                         "the file is past the limit of %d keys: a machine needs a few dozen",
                         MOST_ENTRIES);
    entry.spelling = g_strconcat(prefix, *prefix && *entry.name ? "-" : "", entry.spelling, NULL);
    entry.name = setting_normal_name(entry.spelling);
    entry.text = g_strdup(entry.text);
    g_array_append_val(entries, entry);
    return true;
}

static const char *syntax_remedy(const char *problem)
{
    if (strstr(problem, "cannot start any token"))
        return "put quotes around a value that starts with a symbol";
    return "write one 'key: value' on each line, with a space after the colon and even indents";
}

static bool next_event(Reader *reader)
{
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event))
        return true;
    const char *problem = reader->parser.problem ? reader->parser.problem : "out of memory";
    return refuse_at(reader, PSIM_ERROR_INPUT, reader->parser.problem_mark.line + 1,
                     "this is not valid YAML (%s): %s", problem, syntax_remedy(problem));
}

/* ---- Values. Each reader starts on a value's first event and stops on its last. ---- */

static bool read_value(Reader *reader, GArray *entries, int depth);

static const char *scalar_text(const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    bool is_null = *text == '\0' || strcmp(text, "~") == 0 || g_ascii_strcasecmp(text, "null") == 0;
    return is_null && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? NULL : text;
}

static bool read_sequence(Reader *reader, GArray *entries)
{
    YamlEntry entry = {"", .line = current_line(reader), .is_sequence = true, .spelling = ""};
    g_autoptr(GString) items = g_string_new(NULL);
    const char *joint = "";
    for (bool in_row = false; next_event(reader);) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_SCALAR_EVENT) {
            g_string_append_printf(items, "%s%s", joint, (char *)reader->event.data.scalar.value);
            joint = in_row ? " " : items->len > 0 ? ", " : "";
        } else if (type == YAML_SEQUENCE_START_EVENT && !in_row) {
            entry.is_table = in_row = true;
        } else if (type == YAML_SEQUENCE_END_EVENT && in_row) {
            in_row = false;
            joint = ", ";
        } else if (type == YAML_SEQUENCE_END_EVENT) {
            entry.text = items->str;
            return add_entry(reader, entries, "", entry);
        } else {
            return refuse_at(reader, PSIM_ERROR_INPUT, current_line(reader), "%s",
                             "a list holds only plain values, or edges such as [a, b, 10GB/s]: "
                             "write settings as 'key: value' lines, without dashes");
        }
    }
    return false;
}

static bool read_pair(Reader *reader, GArray *entries, GHashTable *keys, int depth)
{
    size_t line = current_line(reader);
    if (reader->event.type != YAML_SCALAR_EVENT)
        return refuse_at(reader, PSIM_ERROR_INPUT, line, "%s",
                         "a key must be a word: write 'key: value'");
    g_autofree char *spelling = g_strstrip(g_strdup((const char *)reader->event.data.scalar.value));
    char *key = setting_normal_name(spelling);
    size_t earlier = GPOINTER_TO_SIZE(g_hash_table_lookup(keys, key));
    g_hash_table_replace(keys, key, GSIZE_TO_POINTER(line));
    if (earlier > 0) {
        Excerpt shown = excerpt(key, -1);
        return refuse_at(reader, PSIM_ERROR_INPUT, line,
                         "'%s' is given twice, here and on line %zu: keep one", shown.text,
                         earlier);
    }

    g_autoptr(GArray) value = new_entries();
    if (!next_event(reader) || !read_value(reader, value, depth + 1))
        return false;
    bool merges = strcmp(key, "<<") == 0;
    for (guint i = 0; i < value->len; i++) {
        YamlEntry entry = g_array_index(value, YamlEntry, i);
        entry.line = *entry.name ? entry.line : line;
        entry.is_merged |= merges;
        if (!add_entry(reader, entries, merges ? "" : spelling, entry))
            return false;
    }
    return true;
}

static bool read_mapping(Reader *reader, GArray *entries, int depth)
{
    if (depth > DEEPEST_NESTING)
        return refuse_at(reader, PSIM_ERROR_LIMIT, current_line(reader),
                         "the nesting is past the limit of %d levels: settings need at most two",
                         DEEPEST_NESTING);
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    while (next_event(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_pair(reader, entries, keys, depth))
            return false;
    }
    return false;
}

static bool read_alias(Reader *reader, GArray *entries)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const GArray *anchored = g_hash_table_lookup(reader->anchors, name);
    if (!anchored)
        return refuse_at(reader, PSIM_ERROR_INPUT, current_line(reader),
                         "*%.40s refers to nothing above it: mark a value with &%.40s first", name,
                         name);
    for (guint i = 0; i < anchored->len; i++)
        if (!add_entry(reader, entries, "", g_array_index(anchored, YamlEntry, i)))
            return false;
    return true;
}

static bool read_scalar(Reader *reader, GArray *entries)
{
    const yaml_event_t *event = &reader->event;
    if (strlen((const char *)event->data.scalar.value) != event->data.scalar.length)
        return refuse_at(reader, PSIM_ERROR_INPUT, current_line(reader), "%s",
                         "a value holds a null character: remove it");
    YamlEntry entry = {"", (char *)scalar_text(event), current_line(reader), .spelling = ""};
    return add_entry(reader, entries, "", entry);
}

static bool read_value(Reader *reader, GArray *entries, int depth)
{
    const yaml_event_t *event = &reader->event;
    g_autofree char *anchor = NULL;
    bool read;
    if (event->type == YAML_ALIAS_EVENT) {
        read = read_alias(reader, entries);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = g_strdup((const char *)event->data.scalar.anchor);
        read = read_scalar(reader, entries);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = g_strdup((const char *)event->data.sequence_start.anchor);
        read = read_sequence(reader, entries);
    } else {
        anchor = g_strdup((const char *)event->data.mapping_start.anchor);
        read = read_mapping(reader, entries, depth);
    }
    /* Only now, so that a value cannot refer to itself. */
    if (read && anchor)
        g_hash_table_replace(reader->anchors, g_steal_pointer(&anchor), g_array_ref(entries));
    return read;
}

/* Empty documents do not count, so `---` may both open and close the file. */
static bool read_documents(Reader *reader, GArray **found)
{
    while (next_event(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT)
            return *found || refuse_at(reader, PSIM_ERROR_INPUT, (size_t)1, "%s",
                                       "the file has no settings: start with a line such as "
                                       "'topology: ring'");
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        g_autoptr(GArray) entries = new_entries();
        if (!next_event(reader))
            return false;
        size_t line = current_line(reader);
        bool is_mapping = reader->event.type == YAML_MAPPING_START_EVENT;
        if (reader->event.type == YAML_SCALAR_EVENT && !scalar_text(&reader->event))
            continue;
        if (*found)
            return refuse_at(reader, PSIM_ERROR_INPUT, line, "%s",
                             "a second document starts here: keep one machine in a file");
        if (!is_mapping)
            return refuse_at(reader, PSIM_ERROR_INPUT, line, "%s",
                             "these are not settings: write one 'key: value' on each line, with a "
                             "space after the colon");
        if (!read_value(reader, entries, 1))
            return false;
        *found = g_steal_pointer(&entries);
    }
    return false;
}

/* YAML forbids tabs in indents, and the fences that come along when a page's example is copied. */
static char *as_valid_yaml(const char *typed)
{
    GString *valid = g_string_new(NULL);
    for (const char *line = typed; *line;) {
        size_t column = 0;
        for (; *line == ' ' || *line == '\t'; line++)
            column += *line == ' ' ? 1 : TAB_STOP - column % TAB_STOP;
        size_t length = strcspn(line, "\n");
        if (!g_str_has_prefix(line, "```")) {
            g_string_append_printf(valid, "%*s", (int)column, "");
            g_string_append_len(valid, line, (gssize)length);
        }
        g_string_append_c(valid, '\n');
        line += length + (line[length] == '\n');
    }
    return g_string_free(valid, false);
}

GArray *flat_yaml_read(const char *typed, const char *file, GError **error)
{
    g_autofree char *text = as_valid_yaml(typed);
    g_autoptr(GHashTable) anchors =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    Reader reader = {.file = file, .anchors = anchors, .error = error};
    if (!yaml_parser_initialize(&reader.parser))
        g_error("failed to allocate a YAML parser");
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    g_autoptr(GArray) entries = NULL;
    bool read = read_documents(&reader, &entries);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return read ? g_steal_pointer(&entries) : NULL;
}
