/* Lists of slow nodes, as in `3, 8-11, 20:1.5`: a node or a range, perhaps with its own factor. */
#ifndef PSIM_CLI_SETTINGS_SLOW_NODES_H
#define PSIM_CLI_SETTINGS_SLOW_NODES_H

#include "sim/machine.h"

/* 1 or more. */
bool parse_slow_factor(const char *text, PsimRatio *factor, GError **error);

/* The list lasts as long as the program, as interned text does, so
 * that settings stay plain data. */
bool parse_slow_nodes(const char *text, PsimNodeList *list, GError **error);

#endif
