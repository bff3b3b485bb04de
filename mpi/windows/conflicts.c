/* Finding accesses to a window whose result MPI leaves undefined. Each target keeps the latest
 * footprint on each of its bytes. The program's own loads and stores are not seen. */
#include "mpi/windows/window.h"

enum { FEWEST_SWEPT = 1024 };

static bool lasts(const Footprint *footprint)
{
    return *footprint->span.counter == footprint->span.value;
}

static bool conflict(const Footprint *a, const Footprint *b)
{
    return (a->writes || b->writes) && !(a->is_atomic && b->is_atomic);
}

static void keep(Target *target, Footprint footprint, uintptr_t start, uintptr_t end)
{
    if (start >= end)
        return;
    footprint.range = (Range){start, end};
    Footprint *kept = g_memdup2(&footprint, sizeof footprint);
    g_tree_insert(target->footprints, kept, kept);
}

static void warn(const Target *target, const Footprint *earlier, const Footprint *later)
{
    ProgramRun *run = target->owner->run;
    char place[48] = "the same bytes"; /* a dynamic window has only the host's addresses */
    if (!target->attached)
        g_snprintf(
            place, sizeof place, "byte %zu",
            (size_t)(MAX(earlier->range.start, later->range.start) - (uintptr_t)target->base));
    mpi_name_sites(run->image);
    mpi_warn(run, later->access.site,
             "rank %d's %s and rank %d's %s (%s) reach %s of rank %d's window at once, so the "
             "result is undefined: end the epoch or flush in between, or accumulate",
             later->origin, later->access.call, earlier->origin, earlier->access.call,
             earlier->access.site, place, mpi_world(target->owner)->rank);
}

static gboolean keep_if_lasting(void *key, G_GNUC_UNUSED void *value, void *target)
{
    const Footprint *footprint = key;
    if (lasts(footprint))
        keep(target, *footprint, footprint->range.start, footprint->range.end);
    return false;
}

/* Drops those of past epochs. */
static void sweep(Target *target)
{
    g_autoptr(GTree) old = target->footprints;
    target->footprints = g_tree_new_full(mpi_compare_ranges, NULL, g_free, NULL);
    if (old)
        g_tree_foreach(old, keep_if_lasting, target);
    target->footprints_kept = g_tree_nnodes(target->footprints);
}

void mpi_leave_footprint(Target *target, Footprint footprint)
{
    if (footprint.range.start == footprint.range.end)
        return;
    if (!target->footprints ||
        g_tree_nnodes(target->footprints) > 2 * target->footprints_kept + FEWEST_SWEPT)
        sweep(target);
    Range range = footprint.range;
    for (Footprint *found; (found = g_tree_lookup(target->footprints, &range));) {
        Footprint earlier = *found;
        if (lasts(&earlier) && conflict(&earlier, &footprint))
            warn(target, &earlier, &footprint);
        if (earlier.range.start == range.start && earlier.range.end == range.end) {
            *found = footprint; /* the usual case in a loop */
            return;
        }
        g_tree_remove(target->footprints, found);
        keep(target, earlier, earlier.range.start, range.start);
        keep(target, earlier, range.end, earlier.range.end);
    }
    keep(target, footprint, range.start, range.end);
}
