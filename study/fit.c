#include "study/fit.h"

#include "sim/units.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { LEAST_SIZES_IN_A_RANGE = 3, MOST_SPLITS_TRIED = 256 };

/* One line will do if it misses no point by more than this. */
static const double TOLERABLE_ERROR = 0.1;

typedef struct {
    const double *sizes, *times, *weights;
    size_t count;
} Points;

static Points slice(Points all, size_t from, size_t to)
{
    return (Points){all.sizes + from, all.times + from, all.weights + from, to - from};
}

static void measure_errors(PsimLine *line, Points points)
{
    line->squares = 0;
    for (size_t i = 0; i < points.count; i++) {
        double miss = fabs((line->alpha + line->beta * points.sizes[i]) / points.times[i] - 1);
        line->squares += miss * miss;
        if (miss > line->worst_error) {
            line->worst_error = miss;
            line->worst_size = points.sizes[i];
        }
    }
    line->typical_error = sqrt(line->squares / (double)points.count);
}

/* No machine has a negative cost, so the best line is then one that has none. */
static void keep_costs_positive(PsimLine *line, Points points)
{
    double variance, squares, sum = 0, weight = 0;
    if (line->alpha < 0) {
        line->alpha = 0;
        gsl_fit_wmul(points.sizes, 1, points.weights, 1, points.times, 1, points.count, &line->beta,
                     &variance, &squares);
    } else if (line->beta < 0) {
        for (size_t i = 0; i < points.count; i++) {
            sum += points.weights[i] * points.times[i];
            weight += points.weights[i];
        }
        line->alpha = sum / weight;
        line->beta = 0;
    }
}

static PsimLine fit_line(Points points)
{
    PsimLine line = {points.sizes[0], points.sizes[points.count - 1], .points = points.count};
    double alpha_variance, covariance, beta_variance, squares;
    gsl_fit_wlinear(points.sizes, 1, points.weights, 1, points.times, 1, points.count, &line.alpha,
                    &line.beta, &alpha_variance, &covariance, &beta_variance, &squares);
    /* The weights say only how the errors compare; the scatter says how large they are. */
    double scatter = points.count > 2 ? squares / (double)(points.count - 2) : NAN;
    line.alpha_error = sqrt(alpha_variance * scatter);
    line.beta_error = sqrt(beta_variance * scatter);
    keep_costs_positive(&line, points);
    measure_errors(&line, points);
    return line;
}

/* `starts` holds the first point of each size. */
static void find_switch(PsimFit *fit, Points points, const GArray *starts)
{
    double best = fit->whole.squares;
    for (guint i = LEAST_SIZES_IN_A_RANGE; i + LEAST_SIZES_IN_A_RANGE <= starts->len;
         i += 1 + starts->len / MOST_SPLITS_TRIED) {
        size_t split = g_array_index(starts, size_t, i);
        PsimLine below = fit_line(slice(points, 0, split));
        PsimLine above = fit_line(slice(points, split, points.count));
        if (below.squares + above.squares < best) {
            best = below.squares + above.squares;
            fit->below = below;
            fit->above = above;
        }
    }
    /* Three more free numbers help even with noise: an F test says whether they did more. */
    double freedom = (double)points.count - 5, gain = (fit->whole.squares - best) / 3;
    fit->switches = fit->whole.worst_error > TOLERABLE_ERROR && best < 0.6 * fit->whole.squares &&
                    gain > gsl_cdf_fdist_Qinv(0.01, 3, MIN(freedom, 100)) * best / freedom;
}

/* Over the sizes from a quarter of the largest, which must be two or more. */
static double slope_at_large_sizes(Points points, const GArray *starts, double otherwise)
{
    size_t first = g_array_index(starts, size_t, starts->len - 2);
    while (first > 0 && points.sizes[first - 1] >= points.sizes[points.count - 1] / 4)
        first--;
    double intercept, slope, unused;
    gsl_fit_linear(points.sizes + first, 1, points.times + first, 1, points.count - first,
                   &intercept, &slope, &unused, &unused, &unused, &unused);
    return slope > 0 ? slope : otherwise;
}

static bool has_slope(const PsimLine *line)
{
    double rise = line->beta * (line->largest - line->smallest);
    return isfinite(line->alpha + rise) && !(line->beta <= 2 * line->beta_error) &&
           rise > MAX(2 * line->worst_error * line->alpha, 0.5);
}

static bool refuse_without_slope(Points points, GError **error)
{
    size_t last = points.count - 1;
    bool grows = points.times[last] > 2 * points.times[0];
    return psim_refuse(error, PSIM_ERROR_INPUT,
                       "the times %s (%s at %s, %s at %s), so there is no slope to take β from: %s",
                       grows ? "lie near no straight line" : "do not grow with the size",
                       psim_show_quantity(PSIM_UNIT_TIME, points.times[0], 4).text,
                       psim_show_size_briefly((uint64_t)points.sizes[0]).text,
                       psim_show_quantity(PSIM_UNIT_TIME, points.times[last], 4).text,
                       psim_show_size_briefly((uint64_t)points.sizes[last]).text,
                       grows ? "check that these are sizes in bytes and times, all of one network"
                             : "measure longer messages, and check that the timer is fine enough");
}

bool psim_fit_line(const PsimTiming *timings, size_t count, PsimFit *fit, GError **error)
{
    g_autofree double *sizes = g_new0(double, 3 * count + 1);
    double *times = sizes + count, *weights = times + count;
    g_autoptr(GArray) starts = g_array_new(false, false, sizeof(size_t));
    for (size_t i = 0; i < count; i++) {
        PsimTiming point = timings[i];
        sizes[i] = point.bytes;
        times[i] = point.time;
        weights[i] = 1 / (point.time * point.time);
        if (i == 0 || sizes[i] != sizes[i - 1])
            g_array_append_val(starts, i);
    }
    if (starts->len < 2)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "a line needs times for two sizes or more: measure sizes from a few "
                           "bytes to some megabytes");

    Points points = {sizes, times, weights, count};
    *fit = (PsimFit){.whole = fit_line(points)};
    fit->large_beta = slope_at_large_sizes(points, starts, fit->whole.beta);
    find_switch(fit, points, starts);
    return has_slope(&fit->whole) || refuse_without_slope(points, error);
}

GArray *psim_median_timings(const GArray *timings)
{
    const PsimTiming *all = (const void *)timings->data;
    GArray *medians = g_array_new(false, false, sizeof(PsimTiming));
    g_autofree double *times = g_new(double, timings->len + 1);
    for (guint first = 0, end = 0; first < timings->len; first = end) {
        for (; end < timings->len && all[end].bytes == all[first].bytes; end++)
            times[end - first] = all[end].time;
        PsimTiming median = {all[first].bytes, gsl_stats_median(times, 1, end - first)};
        g_array_append_val(medians, median);
    }
    return medians;
}
