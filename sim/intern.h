/* Lists inside a machine last as long as the process, so that a machine stays plain data. */
#ifndef PSIM_SIM_INTERN_H
#define PSIM_SIM_INTERN_H

#include <glib.h>

/* The one lasting copy of an array's elements; NULL if it has none. */
const void *psim_intern(GArray *array);

#endif
