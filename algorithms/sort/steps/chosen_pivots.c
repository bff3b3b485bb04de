/* Quicksort with the pivots of --pivot. They are chosen by their place, so these partitions keep
 * the keys' order, and sorted keys stay the worst case at every level. */
#include "algorithms/sort/host/host.h"
#include "algorithms/sort/steps/passes.h"
#include "algorithms/sort/steps/pivot.h"
#include "sim/simulation.h"
#include "sim/units.h"

/* The host must really take them, which lasts about two seconds. */
#define MOST_STEPS UINT64_C(1000000000)

static int64_t key_in_place(PsimPivotRule rule, PsimVector keys)
{
    return psim_key(keys, rule == PSIM_PIVOT_FIRST  ? 0
                          : rule == PSIM_PIVOT_LAST ? keys.count - 1
                                                    : (keys.count - 1) / 2);
}

/* Equal keys go low, as on the slides, unless that would leave none to go high. */
PsimPivot psim_pivot_in_place(PsimPivotRule rule, PsimVector keys)
{
    int64_t value = key_in_place(rule, keys);
    bool has_lower = false;
    for (size_t i = 0; i < keys.count; i++) {
        if (psim_key(keys, i) > value)
            return (PsimPivot){value, PSIM_WHOLE_SHARE};
        has_lower |= psim_key(keys, i) < value;
    }
    return (PsimPivot){value, has_lower ? 0 : PSIM_WHOLE_SHARE / 2};
}

/* Puts the keys below the value first, then the equal ones, and then the rest. */
static PsimEqualKeys partition_stably(PsimVector keys, int64_t value, PsimVector scratch)
{
    size_t below = 0, above = 0;
    for (size_t i = 0; i < keys.count; i++) {
        int64_t key = psim_key(keys, i);
        psim_set_key(keys, below, key);
        psim_set_key(scratch, above, key);
        below += key < value;
        above += key > value;
    }
    for (size_t i = below; i < keys.count - above; i++)
        psim_set_key(keys, i, value);
    psim_copy(psim_tail(keys, keys.count - above), psim_head(scratch, above));
    return (PsimEqualKeys){below, keys.count - below - above};
}

size_t psim_partition_in_order(const PsimGroup *group, PsimVector keys, PsimPivot pivot)
{
    PsimVector scratch = psim_alloc_like(group, keys, keys.count);
    PsimEqualKeys equal = partition_stably(keys, pivot.value, scratch);
    psim_free(group, scratch);
    psim_charge_moves(group, keys, keys.count);
    return equal.first + psim_equal_keys_low(group, pivot, equal.count);
}

/* ---- On one rank ---- */

typedef struct {
    const PsimGroup *group;
    const PsimSort *sort;
    PsimVector keys, scratch;
    bool shows_passes;
    int passes;
    uint64_t taken, skipped; /* steps */
} Quicksort;

static int64_t pivot_of(const Quicksort *run, PsimVector part)
{
    PsimPivotRule rule = run->sort->options->pivot;
    if (psim_goes_by_place(rule))
        return key_in_place(rule, part);
    PsimVector sorted = psim_head(run->scratch, part.count);
    psim_copy(sorted, part);
    psim_host_sort(run->group, sorted);
    return key_in_place(PSIM_PIVOT_MIDDLE, sorted);
}

/* Whether every partition from here on would take off only its pivot. */
static bool is_worst_case(const Quicksort *run, PsimVector part)
{
    bool rises = psim_key(part, 0) < psim_key(part, 1);
    for (size_t i = 1; i < part.count; i++)
        if (rises ? psim_key(part, i - 1) >= psim_key(part, i)
                  : psim_key(part, i - 1) <= psim_key(part, i))
            return false;
    return run->sort->options->pivot != PSIM_PIVOT_MIDDLE;
}

static void count_steps(Quicksort *run, size_t steps)
{
    run->taken += steps;
    if (run->taken > MOST_STEPS)
        psim_abandon(
            run->group,
            g_error_new(PSIM_ERROR, PSIM_ERROR_LIMIT,
                        "psim must take every step of a quicksort with --pivot, and this "
                        "one passed the limit of %s: give fewer keys, or leave out --pivot",
                        psim_show_count(MOST_STEPS).text));
}

static void quicksort(Quicksort *run, PsimVector part)
{
    while (part.count > 1) {
        if (!run->shows_passes && is_worst_case(run, part)) {
            run->skipped += psim_multiply_counts(part.count, part.count + 1) / 2 - 1;
            psim_host_sort(run->group, part);
            return;
        }
        int64_t pivot = pivot_of(run, part);
        PsimEqualKeys equal = partition_stably(part, pivot, run->scratch);
        count_steps(run, part.count);
        if (run->shows_passes)
            psim_show_keys(run->group, run->keys, "pass %d: pivot %s", ++run->passes,
                           psim_spell_key(run->sort, pivot).text);

        /* Taking the shorter side first keeps the stack shallow, but the slides go left first. */
        PsimVector low = psim_head(part, equal.first);
        PsimVector high = psim_tail(part, equal.first + equal.count);
        bool low_first = run->shows_passes || low.count < high.count;
        quicksort(run, low_first ? low : high);
        part = low_first ? high : low;
    }
}

uint64_t psim_take_quicksort(const PsimGroup *group, const PsimSort *sort, PsimVector keys,
                             bool shows_passes)
{
    Quicksort run = {group, sort, keys, psim_alloc_like(group, keys, keys.count),
                     .shows_passes = shows_passes};
    quicksort(&run, keys);
    psim_free(group, run.scratch);
    return run.taken + run.skipped;
}
