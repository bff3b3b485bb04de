#include "cli/output/file_kind.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

/* The patterns are tried in this order. */
static const struct {
    const char *words, *start, *name;
} kinds[] = {
    [FILE_OTHER] = {"code or data", "^#(!|include)",
                    "\\.(c|cc|cpp|cxx|h|hpp|f90|py|sh|js|mk|tex|ipynb|pdf)$|(^|/)makefile$"},
    [FILE_PLOT] = {"an SVG picture", "^(<\\?xml[^>]*>\\s*)?<svg", "\\.svg$"},
    [FILE_PAGE] = {"an HTML page", "^<!doctype html", "\\.html?$"},
    [FILE_TRACE] = {"a trace", "^(\\{\"displayTimeUnit\"|message,from,to,)", NULL},
    [FILE_KEYS] = {"a list of keys", "^[-\\d\\s,;]+$", NULL},
    [FILE_MACHINE] = {"a machine file", "(?m)^[{\\s]*\"?(topology|alpha|beta)\"?: ", "\\.ya?ml$"},
    [FILE_RESULTS] = {"text or a table", "^\\{\"\\w+\":\\S", NULL},
};

static gboolean matches(const char *pattern, const char *text)
{
    return pattern && g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

FileKind file_kind_of(const char *path)
{
    char start[4096] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return FILE_OTHER;
    size_t length = fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    if (strlen(start) < length)
        return FILE_OTHER;
    if (strspn(start, " \r\n") == length)
        return FILE_EMPTY;
    for (FileKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (matches(kinds[kind].start, start))
            return kind;
    for (FileKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        if (matches(kinds[kind].name, path))
            return kind;
    return FILE_RESULTS;
}

const char *file_kind_in_words(FileKind kind)
{
    return kinds[kind].words;
}
