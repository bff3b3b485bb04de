/* The setting of --algo permute. */
#include "algorithms/traffic/traffic.h"
#include "cli/settings/settings.h"

static bool takes_pattern(const PsimJob *job)
{
    return job->algorithm->family == &psim_pattern_family;
}

static const Setting table[] = {
    {"pattern", 0, &setting_list, SETTING_AT(job.workload.pattern), "shift",
     "whom each rank sends to: " PSIM_PATTERNS, .applies = takes_pattern},
    {0},
};

const SettingSection pattern_settings = {
    .title = "Permutations",
    .settings = table,
    .is_appended = true,
};
