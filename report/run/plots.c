/* Figures of runs. */
#include "report/figures/bars.h"
#include "report/figures/chart.h"
#include "report/figures/trace_figures.h"
#include "report/run/runs.h"

#include <math.h>

Figure *ranking_plot(const PsimJobRun *runs, size_t count)
{
    while (runs[count - 1].error)
        count--;
    StackChart *chart = stack_chart_new(count, "simulated time");
    g_autofree char *conditions = run_in_brief(runs, false);
    figure_set_titles(&chart->figure, "Where the time went, along each critical path", conditions);
    for (size_t i = 0; i < count; i++) {
        Stack *stack = &chart->stacks[i];
        g_strlcpy(stack->name.text, runs[i].job.algorithm->name, sizeof stack->name.text);
        for (int part = 0; part < PSIM_PATH_PARTS; part++) {
            chart->part_names[part] = psim_path_part_name(part);
            stack->parts[part] = psim_path_part(&runs[i].outcome.result.path, part);
        }
    }
    return &chart->figure;
}

Figure *supersteps_plot(const PsimJobRun *run)
{
    const PsimBspOutcome *bsp = &run->outcome.bsp;
    if (!bsp->is_bsp || bsp->count == 0 || bsp->total.cost == PSIM_TIME_OVERFLOW)
        return NULL;
    size_t count = psim_supersteps_kept(bsp);
    StackChart *chart = stack_chart_new(count, "time");
    chart->part_names[0] = "barrier L";
    chart->part_names[1] = "words g·h";
    chart->part_names[2] = "work w";
    chart->mark_name = "simulated";
    for (size_t i = 0; i < count; i++) {
        const PsimSuperstep *step = &bsp->first[i];
        chart->stacks[i] = (Stack){psim_show_count(i + 1),
                                   {step->barriers > 0 ? bsp->l : 0, step->gh, step->w},
                                   step->time};
    }
    g_autofree char *totals = g_strdup_printf(
        "%s%s supersteps cost %s in the model, and %s as simulated",
        count < bsp->count ? "the first are drawn; all " : "", psim_show_count(bsp->count).text,
        psim_show_time_briefly(bsp->total.cost).text, psim_show_time_briefly(bsp->total.time).text);
    figure_set_titles(&chart->figure, "BSP supersteps: w + g·h + L", totals);
    return &chart->figure;
}

/* ---- The roofline ---- */

/* Operations a second that a processor can reach at so many operations a byte. */
static double roof_at(const PsimProcessor *processor, double intensity)
{
    double op_cost = psim_ratio_value(processor->op_cost) / MAX(processor->cores, 1);
    return PSIM_SECOND / fmax(op_cost, psim_ratio_value(processor->byte_cost) / intensity);
}

/* Where the roofs meet, or 0 if one is unlimited. */
static double ridge_of(const PsimProcessor *processor)
{
    double op_cost = psim_ratio_value(processor->op_cost) / MAX(processor->cores, 1);
    return op_cost > 0 ? psim_ratio_value(processor->byte_cost) / op_cost : 0;
}

static void add_roof(Chart *chart, const char *name, size_t look, const PsimProcessor *processor,
                     double least, double most)
{
    double ridge = ridge_of(processor);
    if (psim_processor_is_free(processor))
        return;
    chart_add_curve(chart, name, look, STYLE_LINE);
    for (int power = (int)floor(log10(least)) - 1; power <= (int)ceil(log10(most)) + 1; power++) {
        double x = pow(10, power);
        if (ridge > x / 10 && ridge < x)
            chart_add_point(chart, ridge, roof_at(processor, ridge), 0);
        chart_add_point(chart, x, roof_at(processor, x), 0);
    }
    if (ridge > 0)
        chart_add_mark(chart, ridge, ridge, "ridge at %s", psim_show_number(ridge, 3).text);
}

Figure *roofline_plot(const PsimJobRun *run)
{
    const PsimMachine *machine = &run->job.machine;
    const PsimResult *result = &run->outcome.result;
    bool offloads = result->work.offloads > 0;
    const PsimRoofline *work = offloads ? &result->work.accelerator : &result->work.node;
    double computing = (double)(work->compute_bound + work->memory_bound);
    if (work->ops == 0 || work->bytes == 0 || computing == 0)
        return NULL;

    double intensity = (double)work->ops / (double)work->bytes;
    PsimProcessor share = psim_processor_of(machine, 0);
    const PsimProcessor *processors[] = {&share, &machine->accelerator.processor};
    double least = intensity;
    double most = intensity;
    for (size_t i = 0; i < G_N_ELEMENTS(processors); i++) {
        double ridge = ridge_of(processors[i]);
        least = ridge > 0 ? fmin(least, ridge) : least;
        most = fmax(most, ridge);
    }
    Chart *chart = chart_new(PSIM_UNIT_NUMBER, "operations a byte", PSIM_UNIT_RATE,
                             machine->inside.ranks > 1 ? "rate of one rank" : "rate of one node");
    add_roof(chart, "the node's roof", 0, processors[0], least, most);
    add_roof(chart, "the accelerator's roof", 2, processors[1], least, most);

    double ops = (double)work->ops * PSIM_SECOND;
    double occupied = (double)result->time * psim_rank_count(machine);
    chart_add_curve(chart, "while computing", 1, STYLE_POINTS);
    chart_add_point(chart, intensity, ops / computing, 0);
    if (occupied > computing) {
        chart_add_curve(chart, "over the whole run", 3, STYLE_POINTS);
        chart_add_point(chart, intensity, ops / occupied, 0);
    }
    g_autofree char *verdict = g_strdup_printf(
        "%s operations a byte: mostly %s-bound on the %s", psim_show_number(intensity, 3).text,
        work->memory_bound > work->compute_bound ? "memory" : "compute",
        offloads ? "accelerator" : "node");
    figure_set_titles(&chart->figure, "Roofline", verdict);
    return &chart->figure;
}

/* ---- From a trace ---- */

Figure *timeline_plot(const PsimTrace *trace, const PsimJobRun *run)
{
    Figure *figure = timeline_svg_new(trace, run);
    g_autoptr(GPtrArray) stuck = psim_stuck_operations(run);
    const char *ending = stuck->len > 0 ? "deadlock after " : run->error ? "stopped after " : "";
    figure->title = g_strdup_printf("%s: %s%s", run->job.algorithm->name, ending,
                                    psim_show_time_briefly(run->outcome.result.time).text);
    figure->subtitle = run_in_brief(run, true);
    return figure;
}

void report_timeline(Report *report, const PsimTrace *trace, const PsimJobRun *run,
                     Terminal terminal)
{
    report_section(report, "Timeline", CARD_WIDE);
    if (trace->end > 0)
        report_add(report, (Block){.figure = timeline_text_new(trace, run, terminal)});
    else if (!run->error)
        report_paragraph(report, "nothing took any time, so there is no timeline");
}
