#include "report/format/json.h"

static void begin_item(GString *json, const char *name)
{
    int last = json->len > 0 ? json->str[json->len - 1] : '\n';
    if (last != '[' && last != '{' && last != ',' && last != '\n')
        g_string_append_c(json, ',');
    if (!name)
        return;
    g_string_append_c(json, '"');
    g_string_append(json, name);
    g_string_append_c(json, '"');
    g_string_append_c(json, ':');
}

void json_open(GString *json, const char *name, char bracket)
{
    begin_item(json, name);
    g_string_append_c(json, bracket);
}

void json_close(GString *json, char bracket)
{
    g_string_append_c(json, bracket);
}

void json_literal(GString *json, const char *name, const char *literal)
{
    begin_item(json, name);
    g_string_append(json, literal ? literal : "null");
}

void json_text(GString *json, const char *name, const char *text)
{
    json_literal(json, name, text ? "\"" : NULL);
    if (!text)
        return;
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    for (const char *at = mended ? mended : text; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '<' || *at == 0x7f) {
            g_string_append_printf(json, "\\u%04x", *at);
            continue;
        }
        if (*at == '"' || *at == '\\')
            g_string_append_c(json, '\\');
        g_string_append_c(json, *at);
    }
    g_string_append_c(json, '"');
}

void json_bool(GString *json, const char *name, bool value)
{
    json_literal(json, name, value ? "true" : "false");
}

void json_signed(GString *json, const char *name, int64_t integer)
{
    char room[MOST_DIGITS];
    char *digits = decimal_digits(integer < 0 ? -(uint64_t)integer : (uint64_t)integer, room);
    if (integer < 0)
        *--digits = '-';
    json_literal(json, name, digits);
}

void json_count(GString *json, const char *name, uint64_t count)
{
    char room[MOST_DIGITS];
    json_literal(json, name, decimal_digits(count, room));
}

void json_fields(GString *json, const Record *record)
{
    for (Field field = {0}; record_next(record, &field);)
        (field.kind == FIELD_TEXT ? json_text : json_literal)(
            json, field.name, field.kind == FIELD_NULL ? NULL : field.value);
}
