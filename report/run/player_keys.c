/* A sort's keys for the player; report/web/sort.js describes the fields. */
#include "algorithms/sort/family/family.h"
#include "report/run/player_writer.h"

#include <string.h>

enum { LETTERS_IN_A_NUMBER = 10 };

/* Stages and history share snapshots, so those are written once and referred to by number. */
typedef struct {
    GPtrArray *list;
    GHashTable *numbers;
} Snapshots;

static guint snapshot_number(const Snapshots *snapshots, PsimSnapshot *snapshot)
{
    void *known;
    if (g_hash_table_lookup_extended(snapshots->numbers, snapshot, NULL, &known))
        return GPOINTER_TO_UINT(known);
    g_hash_table_insert(snapshots->numbers, snapshot, GUINT_TO_POINTER(snapshots->list->len));
    g_ptr_array_add(snapshots->list, snapshot);
    return snapshots->list->len - 1;
}

/* As text, a key is shown as it is written, and JavaScript can still read its value. */
static void write_key(GString *json, const PsimSort *sort, int64_t key)
{
    const int64_t exact_in_javascript = INT64_C(1) << 53;
    PsimKeyBase base = sort->options->key_base;
    if (base != PSIM_DECIMAL && key >= 0) {
        g_autofree char *text =
            g_strconcat(base == PSIM_BINARY ? "0b" : "0x", psim_spell_key(sort, key).text, NULL);
        json_text(json, NULL, text);
        return;
    }
    bool is_exact = key > -exact_in_javascript && key < exact_in_javascript;
    (is_exact ? json_literal : json_text)(json, NULL, psim_spell_key_in(10, 0, key).text);
}

static void write_snapshot(GString *json, const PsimSort *sort, const PsimSnapshot *snapshot)
{
    json_open(json, NULL, '[');
    write_items(json, COUNTS(snapshot->count, snapshot->is_sorted));
    for (size_t i = 0; i < snapshot->drawn; i++)
        write_key(json, sort, psim_snapshot_drawn_key(snapshot, i));
    json_close(json, ']');
}

/* ---- Stages ---- */

static guint stages_that_fit(const PsimStages *stages)
{
    size_t weight = 0;
    for (guint i = 0; i < stages->list->len; i++) {
        const PsimStage *stage = stages->list->pdata[i];
        for (const PsimRankStage *own = stage->ranks; own < stage->ranks + stages->rank_count;
             own++)
            if (own->keys)
                weight +=
                    own->keys->weight + (own->note ? strlen(own->note) / LETTERS_IN_A_NUMBER : 0);
        if (weight > PSIM_WEIGHT_OF_PICTURES)
            return i;
    }
    return stages->list->len;
}

/* With what differs between the ranks if that is little, such as their pivots; to be freed. */
static char *stage_title(const PsimStage *stage, int ranks)
{
    const char *first = NULL, *second = NULL;
    for (int rank = 0; rank < ranks; rank++) {
        const char *note = stage->ranks[rank].note;
        if (!note || g_strcmp0(note, first) == 0 || g_strcmp0(note, second) == 0)
            continue;
        if (second)
            return g_strdup(stage->title);
        *(first ? &second : &first) = note;
    }
    return !first ? g_strdup(stage->title)
                  : g_strdup_printf("%s (%s%s%s)", stage->title, first, second ? ", " : "",
                                    second ? second : "");
}

static void write_stage(const Writer *writer, const Snapshots *snapshots, const PsimStage *stage)
{
    int ranks = writer->trace->stages->rank_count;
    g_autofree char *title = stage_title(stage, ranks);
    json_open(writer->json, NULL, '{');
    json_text(writer->json, "title", title);
    json_open(writer->json, "ranks", '[');
    for (int rank = 0; rank < ranks; rank++) {
        const PsimRankStage *own = &stage->ranks[rank];
        if (own->keys)
            write_list(writer->json,
                       COUNTS(rank, own->time, snapshot_number(snapshots, own->keys),
                              name_number(writer, own->details ? own->details : own->note)));
    }
    json_close(writer->json, ']');
    json_close(writer->json, '}');
}

static void write_stages(const Writer *writer, const Snapshots *snapshots)
{
    const PsimStages *stages = writer->trace->stages;
    guint count = stages_that_fit(stages);
    bool has_all = count == stages->list->len && !stages->is_cut_short;
    json_bool(writer->json, "hasAllStages", has_all);
    json_open(writer->json, "stages", '[');
    for (guint i = 0; i < count; i++)
        write_stage(writer, snapshots, stages->list->pdata[i]);
    json_close(writer->json, ']');
    if (!has_all)
        report_paragraph(writer->omissions,
                         "Only the first %s stages of the sort are kept. After them, a step goes "
                         "to the next moment at which the keys change.",
                         psim_show_count(count).text);
}

/* ---- The history ---- */

static void write_history(const Writer *writer, const Snapshots *snapshots)
{
    const PsimKeyHistory *history = writer->trace->keys;
    json_open(writer->json, "history", '[');
    for (int rank = 0; rank < history->rank_count; rank++) {
        const GArray *shown = history->ranks[rank].shown;
        json_open(writer->json, NULL, '[');
        for (guint i = 0; i < shown->len; i++) {
            const PsimShownKeys *each = &g_array_index(shown, PsimShownKeys, i);
            write_list(writer->json, COUNTS(MIN(each->from, writer->trace->end),
                                            snapshot_number(snapshots, each->keys)));
        }
        json_close(writer->json, ']');
    }
    json_close(writer->json, ']');
    if (history->grain > 1)
        report_paragraph(writer->omissions, "While the run plays, its keys are redrawn every %s.",
                         psim_show_time_briefly(history->grain).text);
}

void write_keys(const Writer *writer)
{
    const PsimKeyHistory *history = writer->trace->keys;
    const PsimAlgorithm *algorithm = writer->run->job.algorithm;
    GString *json = writer->json;
    if (!history && algorithm->family == &psim_sort_family)
        report_paragraph(writer->omissions, "Keys are drawn for at most %s nodes.",
                         psim_show_count(PSIM_MOST_RANKS_WITH_KEYS).text);
    if (!history || !history->has_keys) {
        json_literal(json, "keys", NULL);
        return;
    }
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Snapshots snapshots = {list, numbers};
    int (*place)(int, int) = algorithm->sort.place;
    json_open(json, "keys", '{');
    json_open(json, "places", '[');
    for (int rank = 0; rank < history->rank_count; rank++)
        json_signed(json, NULL, place ? place(rank, history->rank_count) : rank);
    json_close(json, ']');
    write_stages(writer, &snapshots);
    write_history(writer, &snapshots);
    PsimSortOptions options;
    PsimSort sort = psim_sort_outline(&writer->run->job, &options);
    json_open(json, "snapshots", '[');
    for (guint i = 0; i < list->len; i++)
        write_snapshot(json, &sort, list->pdata[i]);
    json_close(json, ']');
    json_close(json, '}');
}
