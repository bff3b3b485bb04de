/* Files of measurements, for fits and for --measured. */
#ifndef PSIM_CLI_RUN_MEASUREMENTS_H
#define PSIM_CLI_RUN_MEASUREMENTS_H

#include "cli/input/typography.h"
#include "cli/settings/settings.h"

typedef struct {
    char *path;   /* as shown */
    Excerpt name; /* without its folder */
    Timings timings;
} MeasurementFile;

/* It must be cleared even after an error. */
bool measurement_file_read(MeasurementFile *file, const char *path, const TimingHints *hints,
                           GError **error);
void measurement_file_clear(MeasurementFile *file);

/* What --measured gives a sweep. All zeros without it. */
typedef struct {
    MeasurementFile file;
    GArray *times; /* of PsimTime, for each point */
} Measured;

/* Reads the file, and adds what it settles to the assignments: the range, and perhaps the ranks and
 * the algorithms. It must be cleared even after an error. */
bool measured_read(Measured *measured, Assignments *given, GError **error);
void measured_clear(Measured *measured);

#endif
