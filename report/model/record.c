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

/* A field is this header, then its name and its value, each ending in a zero byte. */
typedef struct {
    FieldKind kind;
    uint32_t name_length, value_length;
    uint32_t is_appended;
} Header;

static void add_field(Record *record, FieldKind kind, const char *name, const char *value,
                      size_t length)
{
    Header header = {kind, (uint32_t)strlen(name), (uint32_t)length, false};
    size_t start = record->len, size = sizeof header + header.name_length + 1 + length + 1;
    char *at = g_string_set_size(record, start + size)->str + start;
    memcpy(at, &header, sizeof header);
    memcpy(at + sizeof header, name, header.name_length + 1);
    memcpy(at + size - length - 1, value, length + 1);
}

bool record_next(const Record *record, Field *field)
{
    const char *at = field->value ? field->value + field->length + 1 : record->str;
    if (at == record->str + record->len)
        return false;
    Header header;
    memcpy(&header, at, sizeof header);
    at += sizeof header;
    *field = (Field){header.kind, at, at + header.name_length + 1, header.value_length,
                     header.is_appended};
    return true;
}

void record_mark_appended(Record *record, size_t length)
{
    for (char *at = record->str + length; at < record->str + record->len;) {
        Header header;
        memcpy(&header, at, sizeof header);
        header.is_appended = true;
        memcpy(at, &header, sizeof header);
        at += sizeof header + header.name_length + 1 + header.value_length + 1;
    }
}

void record_text(Record *record, const char *name, const char *text)
{
    add_field(record, text ? FIELD_TEXT : FIELD_NULL, name, text ? text : "",
              text ? strlen(text) : 0);
}

void record_literal(Record *record, const char *name, const char *literal)
{
    if (literal)
        add_field(record, FIELD_LITERAL, name, literal, strlen(literal));
    else
        record_text(record, name, NULL);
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
    const char *digits = decimal_digits(count, room), *end = room + MOST_DIGITS - 1;
    add_field(record, known ? FIELD_LITERAL : FIELD_NULL, name, digits, (size_t)(end - digits));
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
