#include "report/figures/axis.h"

#include <math.h>

/* Keeps a value that is round but for floating-point error from being taken as off its tick. */
static const double SLACK = 1e-9;

double axis_place(const Axis *axis, double value)
{
    double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                     : (value - axis->low) / (axis->high - axis->low);
    return axis->from + share * (axis->to - axis->from);
}

/* ---- Ticks ---- */

static bool is_whole(const Axis *axis)
{
    return axis->unit == PSIM_UNIT_COUNT || axis->unit == PSIM_UNIT_BYTES;
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double ratio = least / power * (1 - SLACK);
    return power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
}

void axis_round_ends(Axis *axis)
{
    if (axis->logarithmic) {
        double spread = axis->high > axis->low ? 1 : 2;
        axis->high = round_step(axis->high * spread);
        axis->low = 1 / round_step(spread / axis->low);
        return;
    }
    if (axis->high <= axis->low)
        axis->high = axis->low + MAX(fabs(axis->low), 1);
    double step = round_step((axis->high - axis->low) / 8);
    axis->low = step * floor(axis->low / step + SLACK);
    axis->high = step * ceil(axis->high / step - SLACK);
}

static void add_tick(Ticks *ticks, const Axis *axis, double value)
{
    double slack = SLACK * (axis->logarithmic ? value : axis->high - axis->low);
    if (value < axis->low - slack || value > axis->high + slack ||
        (is_whole(axis) && value < 1 && value != 0) || ticks->count == AXIS_MOST_TICKS)
        return;
    ticks->values[ticks->count] = value;
    ticks->labels[ticks->count++] = psim_show_quantity(axis->unit, value, 12);
}

static void add_even_ticks(Ticks *ticks, const Axis *axis, double most)
{
    double step = MAX(round_step((axis->high - axis->low) / most), is_whole(axis) ? 1 : 0);
    double first = ceil(axis->low / step - SLACK);
    for (int i = 0; i < AXIS_MOST_TICKS; i++)
        add_tick(ticks, axis, (first + i) * step);
}

static void add_power_ticks(Ticks *ticks, const Axis *axis, double most)
{
    double base = axis->binary ? 2 : 10;
    double powers = log(axis->high / axis->low) / log(base);
    int stride = (int)ceil(powers / most);
    bool has_room_between = !axis->binary && powers * 3.4 <= most;
    int first = (int)floor(log(axis->low) / log(base) / stride) * stride;
    for (int power = first; power <= first + stride + (int)powers + 1; power += stride) {
        double value = pow(base, power);
        add_tick(ticks, axis, value);
        if (has_room_between) {
            add_tick(ticks, axis, 2 * value);
            add_tick(ticks, axis, 5 * value);
        }
    }
}

Ticks axis_ticks(const Axis *axis, double spacing)
{
    Ticks ticks = {0};
    double most = CLAMP(fabs(axis->to - axis->from) / spacing, 2, AXIS_MOST_TICKS - 1);
    if (axis->logarithmic)
        add_power_ticks(&ticks, axis, most);
    if (ticks.count < 2) {
        ticks.count = 0;
        add_even_ticks(&ticks, axis, most);
    }
    return ticks;
}
