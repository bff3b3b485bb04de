#include "study/check/transcript.h"

#include <string.h>

enum { LONGEST_QUOTE = 70, CONTEXT = 20, SEVERAL_RANKS = -1 };

/* ---- Lines ---- */

static size_t size_of(const PsimLine *line)
{
    return sizeof *line + strlen(line->text) + 1;
}

static void add_line(GPtrArray *lines, const PsimPrint *print, const char *bytes, size_t size,
                     const GPtrArray *ignored)
{
    g_autofree char *text = g_utf8_make_valid(bytes, (gssize)size);
    for (guint i = 0; ignored && i < ignored->len; i++) {
        char *rest =
            g_regex_replace_literal(ignored->pdata[i], g_strchomp(text), -1, 0, "", 0, NULL);
        if (rest) {
            g_free(text);
            text = rest;
        }
    }
    if (!*g_strchomp(text))
        return;
    PsimLine *line = g_malloc(sizeof *line + strlen(text) + 1);
    line->rank = print->rank;
    memcpy(line->frames, print->frames, sizeof line->frames);
    memcpy(line->text, text, strlen(text) + 1);
    g_ptr_array_add(lines, line);
}

/* `open` holds the start of the rank's next line. */
static void add_print(GPtrArray *lines, GString *open, const PsimPrint *print, const char *bytes,
                      const GPtrArray *ignored)
{
    const char *end = bytes + print->size;
    for (const char *stop; (stop = memchr(bytes, '\n', (size_t)(end - bytes))); bytes = stop + 1) {
        g_string_append_len(open, bytes, stop - bytes);
        add_line(lines, print, open->str, open->len, ignored);
        g_string_truncate(open, 0);
    }
    g_string_append_len(open, bytes, end - bytes);
}

GPtrArray *psim_transcript_of_text(const char *text, const GPtrArray *ignored)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) open = g_string_new(NULL);
    PsimPrint all = {.size = (uint32_t)strlen(text)};
    add_print(lines, open, &all, text, ignored);
    add_line(lines, &all, open->str, open->len, ignored);
    return lines;
}

static int by_rank(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return GPOINTER_TO_INT(a) - GPOINTER_TO_INT(b);
}

static void free_string(void *string)
{
    g_string_free(string, true);
}

/* The program could have written over the journal, so no size in it is trusted. */
GPtrArray *psim_transcript_of_run(const PsimJournal *journal, int stream, const GPtrArray *ignored)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GTree) open_lines = g_tree_new_full(by_rank, NULL, NULL, free_string);
    size_t end = MIN(journal->printed_size, sizeof journal->printed);
    PsimPrint print;
    for (size_t at = 0; at + sizeof print <= end; at += sizeof print + print.size) {
        memcpy(&print, journal->printed + at, sizeof print);
        if (print.stream != stream || print.size > end - at - sizeof print)
            continue;
        GString *open = g_tree_lookup(open_lines, GINT_TO_POINTER(print.rank));
        if (!open)
            g_tree_insert(open_lines, GINT_TO_POINTER(print.rank), open = g_string_new(NULL));
        add_print(lines, open, &print, journal->printed + at + sizeof print, ignored);
    }
    for (GTreeNode *node = g_tree_node_first(open_lines); node; node = g_tree_node_next(node)) {
        const GString *open = g_tree_node_value(node);
        print = (PsimPrint){.rank = GPOINTER_TO_INT(g_tree_node_key(node))};
        add_line(lines, &print, open->str, open->len, ignored);
    }
    return lines;
}

void psim_transcript_pack(const GPtrArray *lines, GString *bytes)
{
    for (guint i = 0; i < lines->len; i++)
        g_string_append_len(bytes, lines->pdata[i], (gssize)size_of(lines->pdata[i]));
}

GPtrArray *psim_transcript_unpack(const char *bytes, size_t size)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t at = 0, length; at < size; at += length) {
        length = sizeof(PsimLine) + strlen(bytes + at + sizeof(PsimLine)) + 1;
        g_ptr_array_add(lines, g_memdup2(bytes + at, length));
    }
    return lines;
}

/* ---- Comparing ---- */

/* Who prints a text on one side. */
typedef struct {
    int rank;
    size_t count, matched;
} Printers;

static GHashTable *printers_of(const GPtrArray *lines)
{
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (guint i = 0; i < lines->len; i++) {
        PsimLine *line = lines->pdata[i];
        Printers *printers = g_hash_table_lookup(table, line->text);
        if (!printers) {
            printers = g_memdup2(&(Printers){.rank = line->rank}, sizeof *printers);
            g_hash_table_insert(table, line->text, printers);
        }
        printers->rank = printers->rank == line->rank ? line->rank : SEVERAL_RANKS;
        printers->count++;
    }
    return table;
}

/* The first that the other side prints less often, or NULL. */
static const PsimLine *first_unmatched(const GPtrArray *lines, GHashTable *others)
{
    for (guint i = 0; i < lines->len; i++) {
        const PsimLine *line = lines->pdata[i];
        Printers *printers = g_hash_table_lookup(others, line->text);
        if (!printers || printers->matched++ == printers->count)
            return line;
    }
    return NULL;
}

/* The ranks that alone print a text on the two sides, as one key; NULL if there are no such. */
static void *pair_of(const PsimLine *line, GHashTable *expected, GHashTable *actual)
{
    int one = ((const Printers *)g_hash_table_lookup(expected, line->text))->rank;
    int other = ((const Printers *)g_hash_table_lookup(actual, line->text))->rank;
    bool is_pair = one != SEVERAL_RANKS && other != SEVERAL_RANKS;
    return is_pair ? GSIZE_TO_POINTER(((gsize)one << 32 | (gsize)other) + 1) : NULL;
}

static void free_queue(void *queue)
{
    g_queue_free(queue);
}

/* For sides that have the same lines. Order counts among those that one rank prints on each side.
 * Returns the actual line that comes too early, and in `*due` the one that should come there. */
static const PsimLine *first_out_of_order(const GPtrArray *expected, const GPtrArray *actual,
                                          GHashTable *wanted, GHashTable *got, const PsimLine **due)
{
    g_autoptr(GHashTable) queues = g_hash_table_new_full(NULL, NULL, NULL, free_queue);
    for (guint i = 0; i < expected->len; i++) {
        void *pair = pair_of(expected->pdata[i], wanted, got);
        if (!g_hash_table_contains(queues, pair))
            g_hash_table_insert(queues, pair, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(queues, pair), expected->pdata[i]);
    }
    for (guint i = 0; i < actual->len; i++) {
        const PsimLine *line = actual->pdata[i];
        void *pair = pair_of(line, wanted, got);
        *due = g_queue_pop_head(g_hash_table_lookup(queues, pair));
        if (pair && !g_str_equal((*due)->text, line->text))
            return line;
    }
    return NULL;
}

/* Of a long line, the part where it starts to differ from the other, which may be NULL. */
static char *quoted(const PsimLine *line, const PsimLine *other)
{
    size_t same = 0;
    while (other && line->text[same] && line->text[same] == other->text[same])
        same++;
    long length = g_utf8_strlen(line->text, -1), from = g_utf8_strlen(line->text, (gssize)same);
    from = from > LONGEST_QUOTE - CONTEXT ? from - CONTEXT : 0;
    long to = MIN(from + LONGEST_QUOTE, length);
    g_autofree char *part = g_utf8_substring(line->text, from, to);
    return g_strconcat(from > 0 ? "\"…" : "\"", part, to < length ? "…\"" : "\"", NULL);
}

char *psim_transcript_difference(const GPtrArray *expected, const GPtrArray *actual,
                                 const PsimLine **line)
{
    g_autoptr(GHashTable) wanted = printers_of(expected);
    g_autoptr(GHashTable) got = printers_of(actual);
    const PsimLine *due = first_unmatched(expected, got);
    *line = first_unmatched(actual, wanted);
    bool has_same_lines = !due && !*line;
    if (has_same_lines && !(*line = first_out_of_order(expected, actual, wanted, got, &due)))
        return NULL;

    g_autofree char *right = due ? quoted(due, *line) : NULL;
    if (!*line)
        return g_strdup_printf("the line %s is missing", right);
    g_autofree char *wrong = quoted(*line, due);
    if (!due)
        return g_strdup_printf("rank %d prints %s, which is a line too many", (*line)->rank, wrong);
    return g_strdup_printf("rank %d prints %s %s %s", (*line)->rank, wrong,
                           has_same_lines ? "too early, before" : "in place of", right);
}
