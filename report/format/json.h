/* Writing JSON. Each call appends one item, after a comma if it needs one. `name` is the item's in
 * an object, and otherwise NULL. */
#ifndef PSIM_REPORT_FORMAT_JSON_H
#define PSIM_REPORT_FORMAT_JSON_H

#include "report/model/record.h"

void json_open(GString *json, const char *name, char bracket);
void json_close(GString *json, char bracket);

/* NULL is written as null. Text is also safe inside an HTML script element. */
void json_text(GString *json, const char *name, const char *text);
void json_literal(GString *json, const char *name, const char *literal);
void json_bool(GString *json, const char *name, bool value);
void json_signed(GString *json, const char *name, int64_t integer);
void json_count(GString *json, const char *name, uint64_t count);

/* An item for each field, into an object that is open. */
void json_fields(GString *json, const Record *record);

#endif
