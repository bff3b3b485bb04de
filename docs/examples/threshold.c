/* Finds n* by a sweep: the least size whose transfer takes as long as its latency.
 *     cc threshold.c $(pkg-config --cflags --libs psim) */
#include <psim.h>
#include <stdio.h>
#include <study/sweep.h>

static bool set_size(const PsimStudy *study, size_t point, PsimJob *job, G_GNUC_UNUSED GError **e)
{
    job->workload.bytes = psim_study_number(study, &study->variables[0], point).numerator;
    return true;
}

int main(void)
{
    const PsimAlgorithm *send = psim_algorithm_find("send");
    PsimMachine machine = {{psim_topology_find("full"), .nodes = 2}, .alpha = 20 * PSIM_US};
    machine.beta = (PsimRatio){100, 1}; /* picoseconds for a byte */
    PsimJob job = {.machine = machine, .workload = {.iterations = 1, .peer = 1}};
    g_auto(PsimVariable) sizes = {"bytes", .unit = PSIM_UNIT_BYTES};
    for (uint64_t bytes = 1000; bytes <= 1000000; bytes += 1000)
        psim_variable_add(&sizes, (PsimRatio){bytes, 1});

    PsimStudy study = {job, &send, 1, &sizes, 1, .vary = set_size};
    g_auto(PsimSweep) sweep = {.study = &study};
    bool ran = psim_sweep_run(&sweep, NULL) && sweep.finished == sizes.numbers->len;
    for (size_t i = 0; ran && i < sweep.results->points; i++)
        if (sweep.results->cells[i].transfer >= sweep.results->cells[i].latency)
            return printf("n* = %s\n", psim_variable_show(&sizes, i).text) < 0;
    return 1;
}
