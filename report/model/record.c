#include "report/model/record.h"

#include <math.h>
#include <string.h>

static void free_record(void *record)
{
    record_free(record);
}

GPtrArray *records_new(void)
{
    return g_ptr_array_new_with_free_func(free_record);
}

Record *records_add(GPtrArray *records)
{
    g_ptr_array_add(records, record_new());
    return records->pdata[records->len - 1];
}

/* A field is a byte for its kind, then its name and its value, each ending in a zero byte. */
static void add_field(Record *record, FieldKind kind, const char *name, const char *value)
{
    size_t name_size = strlen(name) + 1, value_size = value ? strlen(value) + 1 : 1;
    size_t start = record->len;
    char *field = g_string_set_size(record, start + 1 + name_size + value_size)->str + start;
    *field = (char)(value ? kind : FIELD_NULL);
    memcpy(field + 1, name, name_size);
    memcpy(field + 1 + name_size, value ? value : "", value_size);
}

bool record_next(const Record *record, Field *field)
{
    const char *at = field->value ? strchr(field->value, '\0') + 1 : record->str;
    if (at == record->str + record->len)
        return false;
    *field = (Field){(FieldKind)*at, at + 1, strchr(at + 1, '\0') + 1};
    return true;
}

void record_text(Record *record, const char *name, const char *text)
{
    add_field(record, FIELD_TEXT, name, text);
}

void record_literal(Record *record, const char *name, const char *literal)
{
    add_field(record, FIELD_LITERAL, name, literal);
}

char *decimal_digits(uint64_t count, char room[MOST_DIGITS])
{
    char *first = room + MOST_DIGITS - 1;
    *first = '\0';
    do
        *--first = (char)('0' + count % 10);
    while ((count /= 10) > 0);
    return first;
}

void record_count_if(Record *record, const char *name, bool known, uint64_t count)
{
    char room[MOST_DIGITS];
    record_literal(record, name, known ? decimal_digits(count, room) : NULL);
}

void record_count(Record *record, const char *name, uint64_t count)
{
    record_count_if(record, name, true, count);
}

void record_flag_if(Record *record, const char *name, bool known, bool flag)
{
    const char *word = flag ? "true" : "false";
    record_literal(record, name, known ? word : NULL);
}

void record_real(Record *record, const char *name, double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    record_literal(record, name,
                   isfinite(value) ? g_ascii_formatd(digits, sizeof digits, "%.9g", value) : NULL);
}
