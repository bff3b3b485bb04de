/* The numbers of --values and --input: a sort's keys, or the input of a collective. */
#include "algorithms/collective/trial.h"
#include "cli/input/key_list.h"
#include "cli/input/typography.h"
#include "cli/output/console.h"
#include "cli/output/output_file.h"
#include "cli/run/setup.h"
#include "cli/settings/setting.h"

#include <string.h>

/* ---- Reading them ---- */

/* Counts the ranks in a list such as `1 2 | 3 4`. */
static bool read_bars(Setup *setup, const Assignment *values, const char *text, GError **error)
{
    g_auto(GStrv) lists = g_strsplit(text, "|", -1);
    size_t first_count = 0;
    for (int rank = 0; lists[rank]; rank++) {
        PsimVector own = {0};
        if (*g_strstrip(lists[rank]) &&
            !key_list_parse(lists[rank], values->origin, NULL, &own, NULL, error))
            return false;
        g_free(own.data);
        first_count = rank == 0 ? own.count : first_count;
        if (own.count != first_count)
            return assignment_refuse(error, values,
                                     "rank 0 has %s and rank %d has %zu: put as many between "
                                     "every two bars",
                                     psim_show_count_of(first_count, "number").text, rank,
                                     own.count);
    }
    setup->listed_ranks = (int)g_strv_length(lists);
    return true;
}

/* Rewrites the numbers in decimal. They may start with 0b or 0x. */
static bool convert_base(GString *text, unsigned base, const Assignment *values, GError **error)
{
    g_autofree char *given = g_strdup(text->str);
    g_string_truncate(text, 0);
    for (const char *at = given; *at;) {
        size_t length = strspn(at, G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z);
        g_autofree char *word = g_ascii_strdown(at, (gssize)length);
        const char *digits = word + (g_str_has_prefix(word, base == 2 ? "0b" : "0x") ? 2 : 0);
        guint64 number;
        if (length == 0)
            g_string_append_c(text, *at++);
        else if (g_ascii_string_to_unsigned(digits, base, 0, G_MAXUINT64, &number, NULL))
            g_string_append_printf(text, "%" G_GUINT64_FORMAT, number);
        else
            return assignment_refuse(error, values,
                                     "'%s' is no 64-bit number in base %u: mend it, or change "
                                     "--key-base",
                                     excerpt(word, -1).text, base);
        at += length;
    }
    return true;
}

static bool read_values(Setup *setup, const Settings *settings, GPtrArray *notes, GError **error)
{
    const Assignment *values = assignments_find(setup->line->given, "values");
    g_autoptr(GString) text = g_string_new(settings->values);
    unsigned base = psim_base_value(settings->job.workload.sort.key_base);
    if (base != 10 && !convert_base(text, base, values, error))
        return false;
    if (!settings->column && strchr(text->str, '|')) {
        if (!read_bars(setup, values, text->str, error))
            return false;
        g_string_replace(text, "|", " ; ", 0);
    }
    return key_list_parse(text->str, values->origin, settings->column, &setup->keys, notes, error);
}

static bool read_input(Setup *setup, const Settings *settings, GPtrArray *notes, GError **error)
{
    if (strcmp(settings->input, "-") == 0 && g_strcmp0(setup->machine, "-") == 0)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "the machine and the keys cannot both be standard input: put one in a "
                           "file");
    /* The text, the keys in it and their sorting must all fit. */
    uint64_t memory = settings->job.options.limits.memory;
    output_protect(settings->input);
    if (key_list_read(settings->input, settings->column, memory > 0 ? memory / 4 : UINT64_MAX / 4,
                      &setup->keys, notes, error))
        return true;
    if (error && (*error)->code == PSIM_ERROR_LIMIT)
        g_prefix_error(error, "keys may take a quarter of --memory-limit: ");
    return false;
}

bool setup_take_values(Setup *setup, Settings *settings, GError **error)
{
    if (!settings->input && !settings->values)
        return true;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (setup->keys.width == 0 &&
        !(settings->values ? read_values : read_input)(setup, settings, notes, error))
        return false;
    for (guint i = 0; i < notes->len; i++)
        console_note("%s", (const char *)notes->pdata[i]);

    PsimWorkload *workload = &settings->job.workload;
    const Assignment *count = assignments_find(setup->line->given, "keys");
    if (count && workload->keys != setup->keys.count)
        return assignment_refuse(error, count, "%s keys were given to sort: leave this out",
                                 psim_show_count(setup->keys.count).text);
    workload->keys = setup->keys.count;
    workload->sort.given_keys = workload->values = setup->keys;
    return true;
}

/* ---- The number of ranks that follows from them ---- */

static const Assignment *size_of_machine(const Assignments *given)
{
    const Assignment *ranks = assignments_find(given, "ranks"), *nodes = assignment_of_nodes(given);
    return ranks && (!nodes || ranks->layer >= nodes->layer) ? ranks : nodes;
}

/* The algorithm that decides: the first collective, or else the first that takes keys. */
static const PsimFamily *family_of(const GPtrArray *algorithms)
{
    const PsimFamily *found = NULL;
    for (guint i = 0; i < algorithms->len; i++) {
        const PsimFamily *family = ((const PsimAlgorithm *)algorithms->pdata[i])->family;
        if (family->contract)
            return family;
        found = !found && family->sized_in == PSIM_SIZED_IN_KEYS ? family : found;
    }
    return found;
}

/* 0 if the machine stays as it is. A machine file's size gives way only if they do not fit it. */
static int ranks_implied(const Setup *setup, const PsimFamily *family, const Assignment *size)
{
    const PsimContract *contract = family->contract;
    int ranks = psim_ranks(&setup->settings.job);
    size_t count = setup->keys.count;
    if (setup->listed_ranks > 0)
        return setup->listed_ranks;
    if (!contract || contract->in == PSIM_HOLDS_NOTHING ||
        (size && (size->layer > LAYER_FILE || count % psim_input_blocks(family, ranks) == 0)))
        return 0;
    bool is_square = contract->in == PSIM_HOLDS_BLOCKS;
    uint64_t implied = is_square ? psim_floor_sqrt(count) : count;
    return (int)MIN(implied, PSIM_MAX_NODES);
}

static bool imply_ranks(Setup *setup, int ranks, const char *origin, GError **error)
{
    g_autofree char *number = g_strdup_printf("%d", ranks);
    assignments_add(setup->line->given, setting_find("ranks"), number, LAYER_FLAG, origin);
    return setup_resolve(setup, &setup->settings, error);
}

/* A sequential algorithm takes one node of any machine, unless a flag asks for more. */
static bool is_sequential(const Setup *setup, const GPtrArray *algorithms)
{
    const Assignment *size = size_of_machine(setup->line->given);
    return algorithms->len == 1 && (!size || size->layer <= LAYER_FILE) &&
           ((const PsimAlgorithm *)algorithms->pdata[0])->nodes == &psim_one_node;
}

bool setup_fit_values(Setup *setup, const GPtrArray *algorithms, GError **error)
{
    Assignments *given = setup->line->given;
    if (is_sequential(setup, algorithms))
        return imply_ranks(setup, 1, "--algo", error);
    const PsimFamily *family = family_of(algorithms);
    if (setup->keys.width == 0 || !family)
        return true;
    const Assignment *values = assignments_find(given, setup->settings.values ? "values" : "input");
    const Assignment *bytes = assignments_find(given, "bytes"), *size = size_of_machine(given);
    if (family->contract && bytes && bytes->layer >= values->layer)
        return assignment_refuse(error, bytes,
                                 "the size follows from %s, at 8 bytes a number: "
                                 "leave this out",
                                 values->origin);
    if (family->contract && family->contract->in == PSIM_HOLDS_NOTHING && setup->listed_ranks > 0)
        return assignment_refuse(error, values,
                                 "only the root has an input in a %s: give its "
                                 "numbers without |, and the ranks with -p",
                                 family->name);

    int ranks = ranks_implied(setup, family, size);
    bool is_varied = size && size->layer == LAYER_VARIED;
    if (ranks == 0 || (ranks == psim_ranks(&setup->settings.job) && !is_varied))
        return true;
    if (size && size->layer > LAYER_FILE)
        return assignment_refuse(error, size, "%s lists %s between its bars: leave this out",
                                 values->origin, psim_show_count_of((uint64_t)ranks, "rank").text);
    return imply_ranks(setup, ranks, values->origin, error);
}
