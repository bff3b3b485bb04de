/* Numbers as people write them, read exactly: 20, 0,0001, 40.000.000, 1 000, 2e-5, 2^20, 3x10^6. */
#ifndef PSIM_CLI_INPUT_NUMERAL_H
#define PSIM_CLI_INPUT_NUMERAL_H

#include "sim/exact.h"

/* top / bottom × 2^twos × 5^fives, where neither 2 nor 5 divides top or bottom. With the powers
 * kept apart, 1e-30 and 2^100 are exact too. */
typedef struct {
    PsimWide top, bottom;
    int twos, fives;
    bool too_long; /* the digits passed 128 bits, so the value is unknown */
} Amount;

/* digits × 10^tens × 2^twos */
Amount amount_of(PsimWide digits, int tens, int twos);

Amount amount_times(Amount a, Amount b);

/* `amount` must not be zero. */
Amount amount_inverse(Amount amount);

static inline bool amount_is_zero(Amount amount)
{
    return amount.top == 0 && !amount.too_long;
}

bool amount_has_fraction(Amount amount);

/* False if the numerator or the denominator needs more than 64 bits. */
bool amount_to_ratio(Amount amount, PsimRatio *ratio);
double amount_to_double(Amount amount);

typedef enum {
    NUMERAL_OK,
    NUMERAL_MISSING,
    NUMERAL_NEGATIVE,
    NUMERAL_NOT_FINITE,
    NUMERAL_HEXADECIMAL,
    NUMERAL_BADLY_GROUPED,
} NumeralStatus;

typedef struct {
    Amount value;
    const char *end;
    /* The comma of 1,500 or the dot of 1.500, which may mark decimals or thousands; else NULL.
     * `value` takes it for a decimal mark. */
    const char *ambiguous_mark;
    /* The writer's decimal mark, if the number shows it, as 1,5 and 1.000.000 both do; else 0. */
    char decimal_mark;
} Numeral;

/* Reads the number at the start of text from plain_text. */
NumeralStatus numeral_scan(const char *ascii, Numeral *numeral);

/* ---- unit.c: the unit after a number: us, microseconds, KiB, Gbps, TFLOPS, the M of 40M ---- */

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
