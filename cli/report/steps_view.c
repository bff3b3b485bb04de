/* --steps: every rank's keys after each step of a sort. */
#include "algorithms/sort/family/family.h"
#include "cli/report/slide.h"
#include "cli/report/view.h"

enum { MOST_RANKS = 1024 };

static void add_keys(void *board, int rank, G_GNUC_UNUSED PsimTime now, PsimVector keys,
                     const char *label)
{
    storyboard_add(board, rank, keys, label);
}

static bool watch(void *board, Run *run, PsimObserver *observer, GError **error)
{
    const PsimJob *job = &run->settings.job;
    if (!setting_find("steps")->applies(job))
        return true;
    if (psim_ranks(job) > MOST_RANKS)
        return psim_refuse(error, PSIM_ERROR_LIMIT,
                           "--steps shows at most %d nodes: use fewer, as in -p 4 -n 16",
                           MOST_RANKS);
    storyboard_init(board, psim_ranks(job));
    *observer = (PsimObserver){.keys = add_keys, .data = board};
    return true;
}

static int columns_for(const PsimJob *job)
{
    if (job->algorithm->sort.holds_rows)
        return 1;
    int nodes = psim_ranks(job);
    return job->algorithm->shape == PSIM_SHAPE_GRID ? nodes / psim_squarest_rows(nodes) : nodes;
}

static bool show(void *state, const Run *run, GString *page, G_GNUC_UNUSED GError **error)
{
    Storyboard *board = state;
    if (!board->scenes || board->scenes->len == 0)
        return true;
    storyboard_order(board);
    g_string_append(page, "\nthe keys of each rank after each step\n");
    append_slide(page, board, columns_for(&run->settings.job));
    if (board->is_cut_short)
        g_string_append_printf(
            page, "\n  only the first %u steps are shown: use fewer nodes to see all\n",
            board->scenes->len);
    return true;
}

static void clear(void *board)
{
    storyboard_clear(board);
}

const View steps_view = {
    .setting = "steps",
    .state_size = sizeof(Storyboard),
    .open = watch,
    .close = show,
    .clear = clear,
};
