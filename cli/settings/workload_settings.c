/* The settings that say what to run. */
#include "algorithms/algorithm.h"
#include "cli/settings/settings.h"

static bool takes_keys(const PsimJob *job)
{
    return job->algorithm->family->sized_in == PSIM_SIZED_IN_KEYS;
}

static bool takes_bytes(const PsimJob *job)
{
    return job->algorithm->family->sized_in == PSIM_SIZED_IN_BYTES;
}

static bool takes_pieces(const PsimJob *job)
{
    return job->algorithm->default_pieces;
}

static bool takes_root(const PsimJob *job)
{
    return job->algorithm->family->has_root;
}

static bool takes_peer(const PsimJob *job)
{
    return job->algorithm->family->has_peer;
}

static bool has_unlike_nodes(const PsimJob *job)
{
    const PsimMachine *machine = &job->machine;
    return machine->layout.topology->channel || machine->uneven.slow_nodes.count > 0 ||
           machine->uneven.jitter.numerator > 0;
}

static const Setting table[] = {
    {"algo", 'a', &setting_list, SETTING_AT(algo),
     .help = "an algorithm, a family, or several with commas between", .unrecorded = true},
    {"keys", 'n', &setting_count, SETTING_AT(job.workload.keys), "1M",
     "the keys to sort or numbers to add, on all ranks together; a matrix's side",
     .most = UINT64_C(1) << 48, .applies = takes_keys},
    {"bytes", 0, &setting_size, SETTING_AT(job.workload.bytes), "1KiB",
     "the size of the vector, or of one rank's block", .most = UINT64_C(1) << 56,
     .applies = takes_bytes},
    {"pieces", 0, &setting_count, SETTING_AT(job.workload.pieces),
     .help = "the pieces that a message is cut into (default 1; the best for a pipeline)",
     .least = 1, .most = UINT64_C(1) << 40, .applies = takes_pieces},
    {"iterations", 0, &setting_count, SETTING_AT(job.workload.iterations), "1",
     "how often to do the operation within the run", .least = 1},
    {"root", 0, &setting_int, SETTING_AT(job.workload.root), "0",
     "the rank where data starts or ends", .applies = takes_root},
    {"peer", 0, &setting_int, SETTING_AT(job.workload.peer), "1", "the rank that the root talks to",
     .applies = takes_peer},
    {"placement", 0, &setting_choice, SETTING_AT(job.placement), "auto",
     "how ranks are laid onto nodes", .choices = psim_placement_names, .matters = has_unlike_nodes},
    {"seed", 0, &setting_count, SETTING_AT(job.workload.seed), "1",
     .help = "picks the input and every other random choice"},
    {"no-data", 0, &setting_switch, SETTING_AT(job.workload.no_data),
     .help = "send sizes only: the same times, with nothing to verify"},
    {0},
};

const SettingSection workload_settings = {
    .title = "The workload",
    .settings = table,
};
