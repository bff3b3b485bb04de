#include "cli/settings/slow_nodes.h"

#include "cli/input/quantity.h"
#include "cli/input/typography.h"
#include "sim/units.h"

#include <string.h>

bool parse_slow_factor(const char *text, PsimRatio *factor, GError **error)
{
    if (!parse_number(text, factor, error))
        return false;
    return (factor->numerator > 0 && factor->numerator >= factor->denominator) ||
           psim_refuse(error, PSIM_ERROR_INPUT,
                       "a factor of %s is no slower: give 1 or more, such as 2 for twice as long",
                       psim_spell_number(*factor).text);
}

/* Reads the digits at `*at`, and moves past them. */
static bool read_node(const char **at, uint64_t *node)
{
    char *end;
    if (!g_ascii_isdigit(**at))
        return false;
    *node = g_ascii_strtoull(*at, &end, 10);
    *at = end;
    return true;
}

static bool read_range(const char *item, PsimNodeRange *range, GError **error)
{
    const char *at = item, *last_digits = item;
    uint64_t first = 0;
    bool is_valid = read_node(&at, &first);
    uint64_t last = first;
    if (is_valid && *at == '-') {
        last_digits = ++at;
        is_valid = read_node(&at, &last) && last >= first;
    }
    Excerpt shown = excerpt(item, -1);
    if (!is_valid || (*at != '\0' && *at != ':'))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' is not a node: write 3, or 8-11 for a range, or 3:1.5 for a node "
                           "with its own factor",
                           shown.text);
    if (last >= PSIM_MAX_NODES)
        return psim_refuse(error, PSIM_ERROR_INPUT, "there is no node %s: a machine has at most %s",
                           excerpt(last_digits, at - last_digits).text,
                           psim_show_count_of(PSIM_MAX_NODES, "node").text);
    *range = (PsimNodeRange){(int)first, (int)last, {0}};
    return *at == '\0' || parse_slow_factor(at + 1, &range->factor, error);
}

static int by_first_node(const void *a, const void *b)
{
    return ((const PsimNodeRange *)a)->first - ((const PsimNodeRange *)b)->first;
}

/* The one lasting copy of these ranges. */
static const PsimNodeRange *intern(const GArray *ranges)
{
    static GMutex lock;
    static GHashTable *copies;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!copies)
        copies = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GBytes) bytes = g_bytes_new(ranges->data, ranges->len * sizeof(PsimNodeRange));
    if (!g_hash_table_contains(copies, bytes))
        g_hash_table_add(copies, g_bytes_ref(bytes));
    return g_bytes_get_data(g_hash_table_lookup(copies, bytes), NULL);
}

bool parse_slow_nodes(const char *text, PsimNodeList *list, GError **error)
{
    static const char *const spellings[][2] = {
        {"..", "-"}, {"--", "-"}, {"–", "-"}, {": ", ":"}, {" - ", "-"}};
    g_autoptr(GString) plain = g_string_new(g_ascii_strcasecmp(text, "none") == 0 ? "" : text);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);

    if (g_regex_match_simple(":\\d+,\\d+($|[,; ])", plain->str, 0, 0))
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "'%s' has two readings: write a factor with a point, as in 3:1.5, or "
                           "put a space before the next node",
                           excerpt(text, -1).text);

    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(PsimNodeRange));
    g_auto(GStrv) items = g_strsplit_set(plain->str, ",; \t\n[]{}", -1);
    for (char **item = items; *item; item++) {
        PsimNodeRange range;
        if (**item == '\0')
            continue;
        if (!read_range(*item, &range, error))
            return false;
        g_array_append_val(ranges, range);
    }
    g_array_sort(ranges, by_first_node);
    const PsimNodeRange *sorted = (const void *)ranges->data;
    for (guint i = 1; i < ranges->len; i++)
        if (sorted[i].first <= sorted[i - 1].last)
            return psim_refuse(error, PSIM_ERROR_INPUT, "node %d is listed twice: keep one",
                               sorted[i].first);
    *list = (PsimNodeList){ranges->len, ranges->len > 0 ? intern(ranges) : NULL};
    return true;
}
