#include "algorithms/algorithm.h"

#include <string.h>

#include "generated/algorithms.inc" /* defines psim_algorithms */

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
