#include "cli/input/key_list.h"

#include "cli/input/keys/keys.h"
#include "cli/input/text_file.h"

static bool read_keys(KeyReader *reader, const char *column)
{
    static const char remedy[] = "give integers, such as 4 2 7 8";
    Sections sections = find_key_sections(reader->input.text);
    if (*sections.data.at != '\0') {
        bool complete = column || sections.is_table ? read_key_column(reader, sections, column)
                                                    : read_key_list(reader, sections.data.at);
        if (!complete || reader->keys.count > 0)
            return complete;
    }
    const char *header = sections.header.at;
    if (!header)
        return input_refuse(&reader->input, NULL, "there are no keys: %s", remedy);
    return input_refuse(&reader->input, header, "there are no keys, only the text '%s': %s",
                        excerpt(header, (gssize)strcspn(header, "\n")).text, remedy);
}

bool key_list_parse(const char *text, const char *origin, const char *column, PsimVector *keys,
                    GError **error)
{
    /* Text from the command line may be in any encoding. */
    g_autofree char *repaired =
        g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    KeyReader reader = {{origin, repaired ? repaired : text, error}, .keys.width = sizeof(int32_t)};
    if (!read_keys(&reader, column)) {
        g_free(reader.keys.data);
        return false;
    }
    *keys = reader.keys;
    keys->data = g_realloc(keys->data, psim_bytes(*keys));
    return true;
}

bool key_list_read(const char *path, const char *column, uint64_t max_bytes, PsimVector *keys,
                   GError **error)
{
    g_autofree char *text = text_file_read(path, "key file", max_bytes, error);
    return text && key_list_parse(text, text_file_name(path), column, keys, error);
}
