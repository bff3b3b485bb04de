/* Quantities as text, the same in every locale. */
#ifndef PSIM_SIM_UNITS_H
#define PSIM_SIM_UNITS_H

#include "sim/exact.h"

PSIM_BEGIN_DECLS

/* Returned by value, so that `psim_show_time(t).text` can be an argument and needs no freeing. */
typedef struct {
    char text[64];
} PsimText;

/* For people. Times and sizes in full read back as the same value. */
PsimText psim_show_count(uint64_t count);                      /* 1,024, 5,000 */
PsimText psim_show_count_of(uint64_t count, const char *noun); /* 1 key, 5,000 keys */
PsimText psim_show_time(PsimTime time);              /* 140.0056 µs, 8.2 ms: every digit */
PsimText psim_show_time_briefly(PsimTime time);      /* 140 µs, 1.235 ms: four digits at most */
PsimText psim_show_long_time(PsimWide time);         /* in full, or "over 106 days" */
PsimText psim_show_size(uint64_t bytes);             /* 8 B, 1 KiB, 8 MB, 1,234,567 B: exact */
PsimText psim_show_size_briefly(uint64_t bytes);     /* 1 KiB, 1.235 MB */
PsimText psim_show_time_per_byte(PsimRatio cost);    /* 0.1 ns/B: six digits at most */
PsimText psim_show_bandwidth(PsimRatio ps_per_byte); /* 10 GB/s, unlimited: likewise */
PsimText psim_show_rate(PsimRatio ps_per_op);        /* 4 Top/s, unlimited: likewise */
PsimText psim_show_number(double value, int digits); /* 7.52, 1,260, 0.00031: no trailing 0s */
PsimText psim_show_share(uint64_t part, uint64_t whole); /* 16.7%; 0% of nothing */

/* What a number measures, where that is not known until it is shown: on an axis, say. */
typedef enum {
    PSIM_UNIT_NUMBER,
    PSIM_UNIT_COUNT,
    PSIM_UNIT_TIME, /* picoseconds */
    PSIM_UNIT_BYTES,
    PSIM_UNIT_TIME_PER_BYTE,
    PSIM_UNIT_BANDWIDTH, /* bytes a second */
    PSIM_UNIT_RATE,      /* operations a second */
} PsimUnit;

static inline bool psim_is_speed(PsimUnit unit)
{
    return unit == PSIM_UNIT_BANDWIDTH || unit == PSIM_UNIT_RATE;
}

/* By the function above for its unit. Here a speed counts bytes or operations a picosecond. */
PsimText psim_show_exactly(PsimUnit unit, PsimRatio value);

/* To so many significant digits, as in 1.5 ms or 200 kB. */
PsimText psim_show_quantity(PsimUnit unit, double value, int digits);

/* For times that share a unit: the unit that suits those from `least`, above 0, to `most`; and a
 * time in it, to so many digits or to a whole number. `with_name` adds the unit's name. */
PsimTime psim_common_time_unit(double least, double most);
PsimText psim_show_time_in(double time, PsimTime unit, int digits, bool with_name);

/* A remedy, as in "on 8 nodes, give one from 0 to 7". */
PsimText psim_show_choice_of_node(int nodes);

/* For settings: ASCII without spaces, which reads back as exactly the same value. */
PsimText psim_spell_count(uint64_t count);            /* 1,024, 1,000,000, but 5000 */
PsimText psim_spell_time(PsimTime time);              /* 20us */
PsimText psim_spell_beta(PsimRatio ps_per_byte);      /* 0.1ns/B, or 1s/116MB where that is exact */
PsimText psim_spell_bandwidth(PsimRatio ps_per_byte); /* 20GB/s, unlimited */
PsimText psim_spell_rate(PsimRatio ps_per_op);        /* 1Gop/s, unlimited */
PsimText psim_spell_number(PsimRatio number); /* 41.6665: plain decimal, 18 digits at most */

PSIM_END_DECLS

#endif
