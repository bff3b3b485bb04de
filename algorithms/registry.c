#include "algorithms/algorithm.h"

#include <string.h>

#define ENTRY(name) extern const PsimAlgorithm name;
#include "generated/algorithms.inc"
#undef ENTRY

const PsimAlgorithm *const psim_algorithms[] = {
#define ENTRY(name) &(name),
#include "generated/algorithms.inc"
#undef ENTRY
    NULL,
};

const PsimAlgorithm *psim_algorithm_find(const char *name)
{
    for (const PsimAlgorithm *const *algorithm = psim_algorithms; *algorithm; algorithm++)
        if (strcmp((*algorithm)->name, name) == 0)
            return *algorithm;
    return NULL;
}

const PsimFamily *psim_family_find(const char *name)
{
    for (const PsimAlgorithm *const *algorithm = psim_algorithms; *algorithm; algorithm++)
        if (strcmp((*algorithm)->family->name, name) == 0)
            return (*algorithm)->family;
    return NULL;
}
