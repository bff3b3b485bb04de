#include "cli/report/conditions.h"

#include "cli/output/layout.h"
#include "cli/report/topic.h"
#include "sim/units.h"

static void append_network(GString *page, const PsimMachine *machine)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "α = %s, β = %s (%s)", psim_show_time(machine->alpha).text,
                    psim_show_time_per_byte(machine->beta).text,
                    psim_show_bandwidth(machine->beta).text);
    if (machine->hop_latency > 0)
        g_string_append_printf(text, ", %s a hop", psim_show_time(machine->hop_latency).text);
    PsimRatio bytes_per_ps = {machine->beta.denominator, machine->beta.numerator};
    PsimTime startup = psim_startup_time(machine);
    if (machine->beta.numerator > 0 && startup > 0)
        g_string_append_printf(
            text, ", so n* = %s",
            psim_show_size_briefly((uint64_t)psim_time_for(bytes_per_ps, (uint64_t)startup)).text);
    append_labelled(page, "network", "%s", text->str);
}

void append_machine(GString *page, const PsimMachine *machine)
{
    g_autofree char *layout = psim_layout_describe(&machine->layout);
    const char *switching =
        machine->switching == PSIM_CUT_THROUGH ? ", cut-through" : ", store-and-forward";
    append_labelled(page, "machine", "%s%s", layout,
                    machine->layout.topology->channel ? switching : "");
    append_network(page, machine);
    for (const Topic *const *topic = topics; *topic; topic++)
        if ((*topic)->machine)
            (*topic)->machine(page, machine);
}

char *workload_in_words(const Run *run)
{
    const PsimJob *job = &run->settings.job;
    const PsimFamily *family = job->algorithm->family;
    const PsimWorkload *workload = &job->workload;
    GString *words = g_string_new(NULL);
    if (family->sized_in == PSIM_SIZED_IN_BYTES)
        g_string_append_printf(words, ", %s (%s)", psim_show_size(workload->bytes).text,
                               family->size_meaning);
    if (family->sized_in == PSIM_SIZED_IN_KEYS)
        g_string_append_printf(words, ", %s %s", psim_show_count(workload->keys).text,
                               workload->keys == 1 ? family->size_of_one : family->size_meaning);
    for (const Topic *const *topic = topics; *topic; topic++)
        if ((*topic)->workload)
            (*topic)->workload(words, run);
    if (run->outcome.pieces > 0)
        g_string_append_printf(words, ", k = %s",
                               psim_show_count_of(workload->pieces, "piece").text);
    if (family->has_peer && psim_ranks(job) > 1)
        g_string_append_printf(words, ", from rank %d to %d", workload->root, workload->peer);
    else if (family->has_root)
        g_string_append_printf(words, ", root %d", workload->root);
    if (workload->iterations > 1)
        g_string_append_printf(words, ", %s times", psim_show_count(workload->iterations).text);
    if (job->placement != PSIM_PLACEMENT_AUTO)
        g_string_append_printf(words, ", %s placement",
                               setting_find("placement")->choices[job->placement]);
    return g_string_free(g_string_erase(words, 0, (gssize)MIN(words->len, 2)), false);
}

char *run_in_brief(const Run *run)
{
    const PsimMachine *machine = &run->settings.job.machine;
    g_autofree char *workload = workload_in_words(run);
    g_autofree char *layout = psim_layout_describe(&machine->layout);
    return g_strdup_printf("%s%s%s · α = %s, β = %s", workload, *workload ? " · " : "", layout,
                           psim_show_time(machine->alpha).text,
                           psim_show_time_per_byte(machine->beta).text);
}
