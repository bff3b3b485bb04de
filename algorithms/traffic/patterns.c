/* The classic permutations of the ranks, and those that a user lists. */
#include "algorithms/traffic/traffic.h"
#include "sim/random.h"
#include "sim/units.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <string.h>

static int transpose(int rank, int p)
{
    int side = (int)lround(sqrt(p));
    return rank % side * side + rank / side;
}

static int bit_reversal(int rank, int p)
{
    int reversed = 0;
    for (int bit = 1; bit < p; bit *= 2)
        reversed = 2 * reversed + ((rank & bit) != 0);
    return reversed;
}

/* The bits turn left by one, as cards do in a perfect shuffle. */
static int shuffle(int rank, int p)
{
    return 2 * rank % p + 2 * rank / p;
}

static int complement(int rank, int p)
{
    return p - 1 - rank;
}

typedef struct {
    const char *name;
    int (*destination)(int rank, int p);
    const PsimNodeRule *ranks; /* NULL: any number */
} Pattern;

static const Pattern patterns[] = {
    {"transpose", transpose, &psim_square_nodes},
    {"bit-reversal", bit_reversal, &psim_power_of_two_nodes},
    {"shuffle", shuffle, &psim_power_of_two_nodes},
    {"complement", complement, NULL},
};

static bool fill_pattern(const Pattern *pattern, int *destinations, int p, GError **error)
{
    if (pattern->ranks && !pattern->ranks->admits(p)) {
        g_autofree char *advice = psim_node_rule_advice(pattern->ranks, p);
        return psim_refuse(error, PSIM_ERROR_INPUT, "for the pattern %s, p must be %s",
                           pattern->name, advice);
    }
    for (int rank = 0; rank < p; rank++)
        destinations[rank] = pattern->destination(rank, p);
    return true;
}

static bool fill_shift(int64_t distance, int *destinations, int p)
{
    for (int rank = 0; rank < p; rank++)
        destinations[rank] = (int)((rank + distance % p + p) % p);
    return true;
}

static bool fill_list(char **words, int *destinations, int p, GError **error)
{
    int count = (int)g_strv_length(words);
    if (count != p)
        return psim_refuse(error, PSIM_ERROR_INPUT,
                           "--pattern lists %d destinations, for %d ranks: list one for each rank, "
                           "or give -p %d",
                           count, p, count);
    g_autofree int *senders = g_new0(int, p); /* each plus one */
    for (int rank = 0; rank < p; rank++) {
        gint64 to;
        if (!g_ascii_string_to_signed(words[rank], 10, 0, p - 1, &to, NULL))
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "--pattern has no rank in place %d: give numbers from 0 to %d",
                               rank + 1, p - 1);
        if (senders[to] > 0)
            return psim_refuse(error, PSIM_ERROR_INPUT,
                               "--pattern is no permutation, since ranks %d and %d both send to "
                               "rank %d: list each rank once",
                               senders[to] - 1, rank, (int)to);
        senders[to] = rank + 1;
        destinations[rank] = (int)to;
    }
    return true;
}

static bool fill(const PsimJob *job, int *destinations, GError **error)
{
    int p = psim_ranks(job);
    g_autofree char *text =
        g_ascii_strdown(job->workload.pattern ? job->workload.pattern : "shift", -1);
    g_strstrip(g_strdelimit(g_strdelimit(text, "_", '-'), "[](),;:", ' '));
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_str_equal(text, patterns[i].name))
            return fill_pattern(&patterns[i], destinations, p, error);
    if (g_str_equal(text, "random")) {
        g_autoptr(gsl_rng) stream = psim_random_new(job->workload.seed, PSIM_RANDOM_ALGORITHM, 0);
        fill_shift(0, destinations, p);
        gsl_ran_shuffle(stream, destinations, (size_t)p, sizeof *destinations);
        return true;
    }
    gint64 distance = 1;
    if (g_str_equal(text, "shift") ||
        (g_str_has_prefix(text, "shift ") &&
         g_ascii_string_to_signed(text + strlen("shift "), 10, G_MININT, G_MAXINT, &distance,
                                  NULL)))
        return fill_shift(distance, destinations, p);
    if (!g_ascii_isdigit(*text))
        return psim_refuse(error, PSIM_ERROR_INPUT, "--pattern is none that psim knows: give %s",
                           PSIM_PATTERNS);
    g_auto(GStrv) words = g_regex_split_simple("\\s+", text, 0, 0);
    return fill_list(words, destinations, p, error);
}

int *psim_pattern_destinations(const PsimJob *job, GError **error)
{
    g_autofree int *destinations = g_new(int, psim_ranks(job));
    return fill(job, destinations, error) ? g_steal_pointer(&destinations) : NULL;
}
