/* What psim tells programs, as data: a record is a list of named fields. They are packed into one
 * string of bytes, so that a worker can hand a record to its parent as it is. */
#ifndef PSIM_REPORT_MODEL_RECORD_H
#define PSIM_REPORT_MODEL_RECORD_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef GString Record;

static inline Record *record_new(void)
{
    return g_string_sized_new(1000);
}

static inline void record_free(Record *record)
{
    g_string_free(record, true);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* An array that frees its Records, and a new empty one at the end of such an array. */
GPtrArray *records_new(void);
Record *records_add(GPtrArray *records);

typedef enum { FIELD_NULL, FIELD_TEXT, FIELD_LITERAL } FieldKind;

typedef struct {
    FieldKind kind;
    const char *name;
    const char *value; /* a literal is a number, true, false or a list, as JSON writes them */
    size_t length;     /* of the value */
    bool is_appended;
} Field;

/* NULL, a false condition and a number that is not finite each add a null. */
void record_text(Record *record, const char *name, const char *text);
void record_literal(Record *record, const char *name, const char *literal);
void record_count(Record *record, const char *name, uint64_t count);
void record_count_if(Record *record, const char *name, bool known, uint64_t count);
void record_flag_if(Record *record, const char *name, bool known, bool flag);
void record_real(Record *record, const char *name, double value); /* to nine digits */

/* Marks the fields that were added since the record had `length`. In CSV they come after all
 * others, so that the columns of version 1 stay where scripts look for them. */
void record_mark_appended(Record *record, size_t length);

/* Moves on to the next field, starting from one that is all zeros. False after the last. */
bool record_next(const Record *record, Field *field);

/* Writes a count at the end of `room`, and returns where it starts. Sweeps and traces write
 * millions, and printf would take most of their time. */
enum { MOST_DIGITS = 24 };
char *decimal_digits(uint64_t count, char room[MOST_DIGITS]);

#endif
