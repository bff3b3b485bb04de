/* The fields that measure a run against its baseline. */
#include "report/run/topics/topic.h"

#include <math.h>

static void fields(Record *record, const PsimJobRun *run)
{
    PsimBaseline baseline = run->error ? (PsimBaseline){0} : run->baseline;
    double speedup = psim_speedup(run, baseline.best);
    record_count_if(record, "sequential_ps", baseline.best > 0, (uint64_t)baseline.best);
    record_real(record, "speedup", speedup);
    record_real(record, "efficiency", psim_efficiency(run, baseline.best));
    record_count_if(record, "one_node_ps", baseline.own > 0, (uint64_t)baseline.own);
    record_real(record, "relative_speedup", psim_speedup(run, baseline.own));
    record_real(record, "relative_efficiency", psim_efficiency(run, baseline.own));
    size_t length = record->len;
    record_real(record, "serial_fraction", psim_serial_fraction(speedup, psim_ranks(&run->job)));
    record_text(record, "scaling", isnan(speedup) ? NULL : baseline.is_weak ? "weak" : "strong");
    record_mark_appended(record, length);
}

const Topic scaling_topic = {.fields = fields};
