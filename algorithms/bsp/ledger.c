#include "algorithms/bsp/ledger.h"

#include <string.h>

typedef struct {
    PsimTime working_since, work;
    uint64_t sent, received; /* bytes */
    size_t puts_to_it, expected;
} Account;

struct PsimBspLedger {
    PsimBspOutcome *outcome;
    int ranks;
    int begun, entered, left; /* how many ranks have */
    uint64_t superstep, messages;
    PsimSuperstep ending;  /* all ranks have entered its sync, and not all have left */
    PsimTime since, ended; /* when the last rank left a sync, and when it ended */
    Account accounts[];
};

static PsimTime sum(PsimTime a, PsimTime b)
{
    return psim_time_clamp((PsimWide)a + (PsimWide)b);
}

static PsimRatio g_of(const PsimMachine *machine, uint64_t word)
{
    PsimRatio g = {0};
    if (machine->bsp.g.is_given)
        return (PsimRatio){(uint64_t)machine->bsp.g.time, 1};
    if (machine->beta.numerator > 0 &&
        !psim_ratio_make((PsimWide)machine->beta.numerator * word, machine->beta.denominator, &g))
        return (PsimRatio){(uint64_t)psim_time_for(machine->beta, word), 1};
    return g;
}

PsimBspLedger *psim_ledger_new(const PsimGroup *world, PsimBspOutcome *outcome)
{
    const PsimMachine *machine = psim_machine(world);
    uint64_t word = machine->bsp.word > 0 ? machine->bsp.word : PSIM_BSP_WORD;
    *outcome = (PsimBspOutcome){.is_bsp = true, .word = word, .g = g_of(machine, word)};

    size_t size = sizeof(PsimBspLedger) + (size_t)world->size * sizeof(Account);
    PsimBspLedger *ledger = memset(psim_alloc(world, size, 1).data, 0, size);
    ledger->outcome = outcome;
    ledger->ranks = world->size;
    return ledger;
}

/* ---- Supersteps ---- */

/* Takes the largest of the ranks' accounts, and clears them for the next superstep. */
static PsimSuperstep sum_up_accounts(PsimBspLedger *ledger)
{
    PsimSuperstep step = {.messages = ledger->messages};
    uint64_t bytes = 0, word = ledger->outcome->word;
    for (Account *each = ledger->accounts; each < ledger->accounts + ledger->ranks; each++) {
        step.w = MAX(step.w, each->work);
        bytes = MAX(bytes, MAX(each->sent, each->received));
        *each = (Account){.expected = each->puts_to_it};
    }
    step.h = bytes / word + (bytes % word != 0);
    step.gh = psim_time_for(ledger->outcome->g, step.h);
    ledger->messages = 0;
    return step;
}

static void record_superstep(PsimBspLedger *ledger, PsimSuperstep step, PsimTime end)
{
    PsimBspOutcome *outcome = ledger->outcome;
    PsimSuperstep *total = &outcome->total;
    step.time = end - ledger->since;
    ledger->since = end;
    if (outcome->count < PSIM_SUPERSTEPS_KEPT)
        outcome->first[outcome->count] = step;
    outcome->count++;
    total->w = sum(total->w, step.w);
    total->h = psim_add_counts(total->h, step.h);
    total->barriers += step.barriers;
    total->messages += step.messages;
    total->gh = sum(total->gh, step.gh);
    total->time += step.time;
}

uint64_t psim_ledger_superstep(const PsimBspLedger *ledger)
{
    return ledger->superstep;
}

void psim_ledger_begin(PsimBspLedger *ledger, const PsimGroup *world)
{
    ledger->accounts[world->rank].working_since = psim_now(world);
    if (ledger->begun < ledger->ranks) {
        ledger->begun++;
        ledger->since = psim_now(world);
    }
}

void psim_ledger_end(PsimBspLedger *ledger, const PsimGroup *world)
{
    Account *own = &ledger->accounts[world->rank];
    ledger->ended = psim_now(world);
    own->work += ledger->ended - own->working_since;
}

void psim_ledger_enter_sync(PsimBspLedger *ledger, const PsimGroup *world)
{
    psim_ledger_end(ledger, world);
    if (++ledger->entered < ledger->ranks)
        return;
    ledger->entered = 0;
    ledger->superstep++;
    ledger->ending = sum_up_accounts(ledger);
    ledger->ending.barriers = 1;
}

void psim_ledger_leave_sync(PsimBspLedger *ledger, const PsimGroup *world)
{
    ledger->accounts[world->rank].working_since = psim_now(world);
    if (++ledger->left < ledger->ranks)
        return;
    ledger->left = 0;
    record_superstep(ledger, ledger->ending, psim_now(world));
}

void psim_ledger_put(PsimBspLedger *ledger, int from, int to, uint64_t bytes)
{
    Account *sender = &ledger->accounts[from], *receiver = &ledger->accounts[to];
    receiver->puts_to_it++;
    if (from == to)
        return;
    ledger->messages++;
    sender->sent = psim_add_counts(sender->sent, bytes);
    receiver->received = psim_add_counts(receiver->received, bytes);
}

size_t psim_ledger_expected(const PsimBspLedger *ledger, int rank)
{
    return ledger->accounts[rank].expected;
}

/* ---- After the run ---- */

static void only_a_barrier(const PsimGroup *world, G_GNUC_UNUSED void *argument)
{
    psim_bsp_barrier(world);
}

static bool simulate_barrier(const PsimJob *job, const int *node_of_rank, PsimTime *time,
                             GError **error)
{
    PsimRunOptions options = job->options;
    options.observer = NULL;
    PsimResult result = {0};
    g_autoptr(PsimSimulation) simulation =
        psim_simulation_new(&job->machine, node_of_rank, &options, error);
    bool ran = simulation && psim_simulation_run(simulation, only_a_barrier, NULL, &result, error);
    *time = result.time;
    psim_result_clear(&result);
    return ran;
}

static void price(PsimSuperstep *step, PsimTime l)
{
    step->cost = sum(sum(step->w, step->gh), psim_time_clamp((PsimWide)l * step->barriers));
}

bool psim_ledger_close(PsimBspLedger *ledger, const PsimJob *job, const int *node_of_rank,
                       GError **error)
{
    PsimBspOutcome *outcome = ledger->outcome;
    PsimSuperstep last = sum_up_accounts(ledger);
    if (last.w > 0)
        record_superstep(ledger, last, ledger->ended);

    outcome->l = job->machine.bsp.l.time;
    if (!job->machine.bsp.l.is_given && !simulate_barrier(job, node_of_rank, &outcome->l, error))
        return false;
    for (size_t i = 0; i < psim_supersteps_kept(outcome); i++)
        price(&outcome->first[i], outcome->l);
    price(&outcome->total, outcome->l);
    return true;
}
