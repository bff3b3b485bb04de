/* Time is cut into bins, which merge in pairs whenever the run outgrows them. A bin holds only the
 * changes within it, so a step costs the same however many bins it covers. The first steps
 * wait in a list, since the bins of a small run take longer than the run and are seldom looked at.
 */
#include "study/trace/loads.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { BINS = 4096, MOST_WAITING = 1 << 17 };

typedef struct {
    double change; /* starts less ends */
    double busy;   /* what those add to the bin's own busy time */
} Bin;

typedef struct {
    int band;
    PsimLane lane;
    PsimTime start, end;
} Span;

struct PsimActivity {
    PsimBands bands;
    int shift;       /* a bin lasts 2^shift picoseconds */
    GArray *waiting; /* of Span; NULL once there are bins */
    Bin *bins;
};

PsimBands psim_bands_of(int ranks, int most)
{
    int size = (ranks + most - 1) / most;
    return (PsimBands){ranks, size, (ranks + size - 1) / size};
}

static int ranks_in(PsimBands bands, int band)
{
    return MIN(bands.size, bands.ranks - band * bands.size);
}

PsimText psim_band_name(PsimBands bands, int band)
{
    PsimText name;
    int first = band * bands.size;
    int last = first + ranks_in(bands, band) - 1;
    if (first == last)
        g_snprintf(name.text, sizeof name.text, "%d", first);
    else
        g_snprintf(name.text, sizeof name.text, "%d–%d", first, last);
    return name;
}

PsimActivity *psim_activity_new(PsimBands bands)
{
    PsimActivity *activity = g_new(PsimActivity, 1);
    *activity = (PsimActivity){bands, .waiting = g_array_new(false, false, sizeof(Span))};
    return activity;
}

void psim_activity_free(PsimActivity *activity)
{
    g_clear_pointer(&activity->waiting, g_array_unref);
    g_free(activity->bins);
    g_free(activity);
}

static Bin *bin_at(const PsimActivity *activity, int64_t index, int band, PsimLane lane)
{
    return &activity->bins[(index * activity->bands.count + band) * PSIM_LANE_COUNT + lane];
}

static void merge_pairs(PsimActivity *activity)
{
    double width = ldexp(1, activity->shift);
    size_t row = (size_t)activity->bands.count * PSIM_LANE_COUNT;
    for (int64_t index = 0; index < BINS / 2; index++) {
        Bin *merged = bin_at(activity, index, 0, 0);
        const Bin *first = bin_at(activity, 2 * index, 0, 0);
        const Bin *second = first + row;
        for (size_t i = 0; i < row; i++)
            merged[i] = (Bin){first[i].change + second[i].change,
                              first[i].busy + first[i].change * width + second[i].busy};
    }
    memset(bin_at(activity, BINS / 2, 0, 0), 0, BINS / 2 * row * sizeof(Bin));
}

static void add_change(PsimActivity *activity, int band, PsimLane lane, PsimTime time,
                       double change)
{
    uint64_t width = UINT64_C(1) << activity->shift;
    Bin *bin = bin_at(activity, time >> activity->shift, band, lane);
    bin->change += change;
    bin->busy += change * (double)(width - ((uint64_t)time & (width - 1)));
}

static void add_span(PsimActivity *activity, Span span)
{
    for (; span.end >> activity->shift >= BINS; activity->shift++)
        merge_pairs(activity);
    add_change(activity, span.band, span.lane, span.start, 1);
    add_change(activity, span.band, span.lane, span.end, -1);
}

static void make_bins(PsimActivity *activity)
{
    g_autoptr(GArray) waiting = g_steal_pointer(&activity->waiting);
    activity->bins = g_new0(Bin, (size_t)BINS * PSIM_LANE_COUNT * activity->bands.count);
    for (guint i = 0; i < waiting->len; i++)
        while (g_array_index(waiting, Span, i).end >> activity->shift >= BINS)
            activity->shift++;
    for (guint i = 0; i < waiting->len; i++)
        add_span(activity, g_array_index(waiting, Span, i));
}

void psim_activity_add(PsimActivity *activity, int rank, PsimLane lane, PsimTime start,
                       PsimTime end)
{
    Span span = {rank / activity->bands.size, lane, start, end};
    if (!activity->waiting)
        add_span(activity, span);
    else if (g_array_append_val(activity->waiting, span)->len == MOST_WAITING)
        make_bins(activity);
}

PsimShares *psim_activity_sample(PsimActivity *activity, int band, PsimTime end, int columns)
{
    if (activity->waiting)
        make_bins(activity);
    PsimShares *shares = g_new0(PsimShares, columns);
    double width = ldexp(1, activity->shift);
    double ranks = ranks_in(activity->bands, band);
    for (PsimLane lane = 0; lane < PSIM_LANE_COUNT; lane++) {
        double level = 0;
        for (int index = 0; index < BINS && index * width < (double)end; index++) {
            const Bin *bin = bin_at(activity, index, band, lane);
            double until = fmin((index + 1) * width, (double)end);
            double share = (level * width + bin->busy) / (until - index * width) / ranks;
            share = fmin(share, 1); /* on a cluster, a rank has two ports in a lane */
            level += bin->change;

            double from = index * width / (double)end * columns;
            double to = until / (double)end * columns;
            for (int column = (int)from; column < to && column < columns; column++)
                shares[column].of[lane] += share * (fmin(to, column + 1) - fmax(from, column));
        }
    }
    return shares;
}
