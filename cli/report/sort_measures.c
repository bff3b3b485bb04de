#include "cli/report/sort_measures.h"

#include "algorithms/algorithm.h"
#include "cli/output/layout.h"

#include <math.h>

double sort_speedup(const Run *run, PsimTime baseline)
{
    PsimTime time = run->outcome.result.time;
    return has_sorted(run) && baseline > 0 && time > 0 ? (double)baseline / (double)time : NAN;
}

double sort_efficiency(const Run *run, PsimTime baseline)
{
    return sort_speedup(run, baseline) / psim_ranks(&run->settings.job);
}

double sort_imbalance(const Run *run)
{
    const PsimSortOutcome *sort = &run->outcome.sort;
    double mean = (double)run->settings.job.workload.keys / psim_ranks(&run->settings.job);
    if (!has_sorted(run))
        return NAN;
    return mean > 0 ? MAX((double)sort->max_keys - mean, mean - (double)sort->min_keys) / mean : 0;
}

void append_lack_of_speedup(GString *page)
{
    append_labelled(page, "speed-up",
                    "none, as computing is free: give --node-rate, such as 1Gop/s");
}
