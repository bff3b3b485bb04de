/* The names of units: us, microseconds, KiB, Gbit, Gbps, TFLOPS, the M of 40M. */
#ifndef PSIM_CLI_INPUT_UNIT_H
#define PSIM_CLI_INPUT_UNIT_H

#include "cli/input/numeral.h"

typedef enum { UNIT_OF_NOTHING, UNIT_OF_TIME, UNIT_OF_DATA, UNIT_OF_WORK } UnitKind;

enum { LONGEST_QUANTITY = 128 }; /* in bytes of plain text */

/* Whether the b or B in a unit's name leaves open if it counts bits or bytes. */
typedef enum {
    B_IS_CLEAR,
    B_SUGGESTS_BITS, /* Gb: bits in a bandwidth, but often a slip in a size */
    B_HAS_NO_CASE,   /* gb, GBPS: bytes in a size, but either in a bandwidth */
} LetterB;

typedef struct {
    UnitKind kind;
    Amount scale;    /* in picoseconds, bytes or operations */
    bool per_second; /* Gbps, TFLOPS */
    LetterB letter_b;
    const char *prefix; /* as it should be spelled */
} Unit;

/* An empty name is the unit of plain numbers. */
bool unit_find(const char *name, size_t length, Unit *unit);

#endif
