#include "report/run/difference.h"

#include "algorithms/collective/cost.h"
#include "sim/units.h"

static const char longer_routes[] = "longer routes";
static const char waiting[] = "waiting for ports or channels";

static void add_if(Causes *causes, bool applies, const char *phrase)
{
    if (applies)
        causes->phrases[causes->count++] = phrase;
}

static bool is_rounding(const PsimRun *run, PsimTime gap)
{
    return gap == 0 || (run->job.machine.beta.denominator > 1 &&
                        (uint64_t)ABS(gap) <= run->outcome.result.path.transfers);
}

static Causes why_slower(const PsimRun *run, PsimTime gap)
{
    const PsimResult *result = &run->outcome.result;
    const PsimMachine *machine = &run->job.machine;
    const char *inexact = run->outcome.formula.inexact;
    /* A sort's formula has its computing in it already, but for the delays of an uneven machine. */
    PsimTime computing = run->outcome.sort.is_sort && result->work.delay == 0
                             ? 0
                             : result->path.compute + result->path.link;
    if (is_rounding(run, gap - computing))
        return (Causes){{"computing"}, 1};

    bool detours = result->extra_hops > 0;
    bool hops_cost = machine->switching == PSIM_STORE_AND_FORWARD || machine->hop_latency > 0;
    Causes causes = {.count = 0};
    add_if(&causes, detours && hops_cost, longer_routes);
    add_if(&causes, result->held_up > 0 && (detours || result->path.compute == 0), waiting);
    add_if(&causes, computing > 0, result->work.delay > 0 ? "uneven computing" : "computing");
    add_if(&causes, inexact && inexact != psim_iterations_overlap, inexact);
    add_if(&causes, causes.count == 0, waiting);
    return causes;
}

static Causes why_faster(const PsimRun *run)
{
    const char *inexact = run->outcome.formula.inexact;
    Causes causes = {.count = 0};
    add_if(&causes, run->job.workload.iterations > 1, psim_iterations_overlap);
    add_if(&causes, inexact && inexact != psim_iterations_overlap, inexact);
    add_if(&causes, causes.count == 0, "steps overlap");
    return causes;
}

Causes causes_of_difference(const PsimRun *run)
{
    PsimTime gap = run->outcome.result.time - run->outcome.formula.time;
    if (!run->outcome.formula.text || gap == 0)
        return (Causes){.count = 0};
    if (is_rounding(run, gap))
        return (Causes){{"each transfer is rounded to a picosecond"}, 1};
    return gap > 0 ? why_slower(run, gap) : why_faster(run);
}

char *difference_in_words(const PsimRun *run)
{
    Causes causes = causes_of_difference(run);
    if (causes.count == 0)
        return NULL;
    const PsimResult *result = &run->outcome.result;
    PsimTime gap = result->time - run->outcome.formula.time;
    GString *words = g_string_new(psim_show_time(ABS(gap)).text);
    g_string_append(words, gap > 0 ? " more" : " less");
    for (int i = 0; i < causes.count; i++) {
        g_string_append_printf(words, "%s %s", i == 0 ? ":" : ";", causes.phrases[i]);
        if (causes.phrases[i] == longer_routes) {
            double hops = (double)result->hops / (double)MAX(result->hops - result->extra_hops, 1);
            g_string_append_printf(words, " (%s hops a message)", psim_show_number(hops, 3).text);
        }
    }
    return g_string_free(words, false);
}
