/* All that an algorithm of your own needs. It is written like a shipped one, and ends with
 *
 *     PSIM_EXPORT(&my_sort);
 *
 * Build it with psimcc or psimcxx, and run it with psim --program. */
#ifndef PSIM_PUBLIC_H
#define PSIM_PUBLIC_H

#include "algorithms/bsp/bsp.h"
#include "algorithms/collective/collective.h"
#include "algorithms/kernels/kernel.h"
#include "algorithms/sort/family/family.h"
#include "algorithms/traffic/traffic.h"
#include "sim/psim.h"

/* Takes the addresses of one or more descriptors. */
#define PSIM_EXPORT(...) const PsimAlgorithm *const psim_exported_algorithms[] = {__VA_ARGS__, NULL}

G_BEGIN_DECLS
extern const PsimAlgorithm *const psim_exported_algorithms[];
G_END_DECLS

#endif
