#include "cli/plot/figures.h"

#include "cli/plot/chart.h"
#include "cli/plot/stacks.h"
#include "cli/report/path_parts.h"
#include "cli/report/summary.h"

#include <math.h>

char *ranking_svg(const Run *runs, size_t count)
{
    Run common = runs[0];
    common.outcome.pieces = 0;
    g_autofree char *setting = run_in_brief(&common);
    g_autofree Stack *stacks = g_new0(Stack, count);
    Stacks picture = {
        .heading = {"Where the time went, along each critical path", setting},
        .label = "simulated time",
        .stacks = stacks,
    };
    for (; picture.count < count && !runs[picture.count].error; picture.count++) {
        const Run *run = &runs[picture.count];
        Stack *stack = &stacks[picture.count];
        g_strlcpy(stack->name.text, run->settings.job.algorithm->name, sizeof stack->name.text);
        for (int part = 0; part < PATH_PARTS; part++) {
            picture.part_names[part] = path_part_name(part);
            stack->parts[part] = path_part(&run->outcome.result.path, part);
        }
    }
    return stacks_svg(&picture);
}

char *supersteps_svg(const Run *run)
{
    const PsimBspOutcome *bsp = &run->outcome.bsp;
    if (!bsp->is_bsp || bsp->count == 0 || bsp->total.cost == PSIM_TIME_OVERFLOW)
        return NULL;
    Stack stacks[PSIM_SUPERSTEPS_KEPT];
    size_t count = psim_supersteps_kept(bsp);
    for (size_t i = 0; i < count; i++) {
        const PsimSuperstep *step = &bsp->first[i];
        stacks[i] = (Stack){psim_show_count(i + 1),
                            {step->barriers > 0 ? bsp->l : 0, step->gh, step->w},
                            step->time};
    }
    g_autofree char *totals = g_strdup_printf(
        "%s%s supersteps cost %s in the model, and %s as simulated",
        count < bsp->count ? "the first are drawn; all " : "", psim_show_count(bsp->count).text,
        psim_show_time_briefly(bsp->total.cost).text, psim_show_time_briefly(bsp->total.time).text);
    return stacks_svg(&(Stacks){
        .heading = {"BSP supersteps: w + g·h + L", totals},
        .label = "time",
        .part_names = {"barrier L", "words g·h", "work w"},
        .mark_name = "simulated",
        .stacks = stacks,
        .count = count,
    });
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

char *roofline_svg(const Run *run)
{
    const PsimMachine *machine = &run->settings.job.machine;
    const PsimResult *result = &run->outcome.result;
    bool offloads = result->work.offloads > 0;
    const PsimRoofline *work = offloads ? &result->work.accelerator : &result->work.node;
    double computing = (double)(work->compute_bound + work->memory_bound);
    if (work->ops == 0 || work->bytes == 0 || computing == 0)
        return NULL;

    double intensity = (double)work->ops / (double)work->bytes;
    const PsimProcessor *processors[] = {&machine->node, &machine->accelerator.processor};
    double least = intensity;
    double most = intensity;
    for (size_t i = 0; i < G_N_ELEMENTS(processors); i++) {
        double ridge = ridge_of(processors[i]);
        least = ridge > 0 ? fmin(least, ridge) : least;
        most = fmax(most, ridge);
    }
    g_autoptr(Chart) chart =
        chart_new(PSIM_UNIT_NUMBER, "operations a byte", PSIM_UNIT_RATE, "rate of one node");
    add_roof(chart, "the node's roof", 0, processors[0], least, most);
    add_roof(chart, "the accelerator's roof", 2, processors[1], least, most);

    double ops = (double)work->ops * PSIM_SECOND;
    double occupied = (double)result->time * machine->layout.nodes;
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
    return chart_svg((Heading){"Roofline", verdict}, chart, NULL);
}
