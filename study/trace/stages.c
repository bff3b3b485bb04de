/* The keys that the ranks showed, lined up by their labels. */
#include "study/trace/keys.h"

#include <string.h>

enum { MOST_STAGES = 1000, MOST_COPIES = 1 << 16 };

guint psim_most_stages(int rank_count)
{
    return (guint)MIN(MOST_STAGES, MOST_COPIES / rank_count);
}

PsimStages *psim_stages_new(int rank_count)
{
    PsimStages *stages = g_new(PsimStages, 1);
    *stages = (PsimStages){
        .rank_count = rank_count,
        .list = g_ptr_array_new(),
        .by_title = g_hash_table_new(g_str_hash, g_str_equal),
        .latest = g_new0(PsimStage *, rank_count),
        .details = g_new0(char *, rank_count),
    };
    return stages;
}

/* The first with that title that the rank has not been in; NULL if there is no more room. */
static PsimStage *stage_for(PsimStages *stages, int rank, const char *title)
{
    PsimStage *earlier = NULL;
    for (PsimStage *stage = g_hash_table_lookup(stages->by_title, title); stage;
         stage = stage->again) {
        if (!stage->ranks[rank].keys)
            return stage;
        earlier = stage;
    }
    if (stages->is_cut_short || stages->list->len >= psim_most_stages(stages->rank_count))
        return NULL;

    PsimStage *stage =
        g_malloc0(sizeof(PsimStage) + (size_t)stages->rank_count * sizeof(PsimRankStage));
    stage->title = g_strdup(title);
    g_ptr_array_add(stages->list, stage);
    if (earlier)
        earlier->again = stage;
    else
        g_hash_table_insert(stages->by_title, stage->title, stage);
    return stage;
}

void psim_stages_add(PsimStages *stages, int rank, PsimTime now, PsimSnapshot *keys,
                     const char *label)
{
    const char *note = g_str_has_suffix(label, ")") ? strstr(label, " (") : NULL;
    g_autofree char *title = note ? g_strndup(label, (size_t)(note - label)) : g_strdup(label);
    PsimStage *stage = stage_for(stages, rank, title);
    if (!stage) {
        stages->is_cut_short = true;
        return;
    }
    stage->ranks[rank] = (PsimRankStage){
        .keys = g_rc_box_acquire(keys),
        .time = now,
        .note = note ? g_strndup(note + strlen(" ("), strlen(note) - strlen(" ()")) : NULL,
        .details = g_steal_pointer(&stages->details[rank]),
        .before = stages->latest[rank],
    };
    stages->latest[rank] = stage;
}

void psim_stages_explain(PsimStages *stages, int rank, const char *text)
{
    if (stages->is_cut_short)
        return;
    g_autofree char *earlier = stages->details[rank];
    stages->details[rank] = earlier ? g_strconcat(earlier, ", ", text, NULL) : g_strdup(text);
}

static void place(const PsimStages *stages, PsimStage *stage, GPtrArray *ordered)
{
    if (!stage || stage->is_placed)
        return;
    stage->is_placed = true;
    for (int rank = 0; rank < stages->rank_count; rank++)
        place(stages, stage->ranks[rank].before, ordered);
    g_ptr_array_add(ordered, stage);
}

void psim_stages_order(PsimStages *stages)
{
    g_autoptr(GPtrArray) as_they_came = stages->list;
    stages->list = g_ptr_array_new();
    for (guint i = 0; i < as_they_came->len; i++)
        place(stages, as_they_came->pdata[i], stages->list);
}

void psim_stages_free(PsimStages *stages)
{
    for (guint i = 0; i < stages->list->len; i++) {
        PsimStage *stage = stages->list->pdata[i];
        for (int rank = 0; rank < stages->rank_count; rank++) {
            g_free(stage->ranks[rank].note);
            g_free(stage->ranks[rank].details);
            g_clear_pointer(&stage->ranks[rank].keys, g_rc_box_release);
        }
        g_free(stage->title);
        g_free(stage);
    }
    g_ptr_array_unref(stages->list);
    g_hash_table_unref(stages->by_title);
    for (int rank = 0; rank < stages->rank_count; rank++)
        g_free(stages->details[rank]);
    g_free(stages->details);
    g_free(stages->latest);
    g_free(stages);
}
