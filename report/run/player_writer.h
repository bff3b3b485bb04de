/* What the files that write the player's data share. */
#ifndef PSIM_REPORT_RUN_PLAYER_WRITER_H
#define PSIM_REPORT_RUN_PLAYER_WRITER_H

#include "report/format/json.h"
#include "report/run/runs.h"

typedef struct {
    GString *json;
    const PsimTrace *trace;
    const PsimJobRun *run;
    Report *omissions;

    /* Phases, sites and other words are written once, and referred to by number. */
    GPtrArray *names;
    GHashTable *numbers;
} Writer;

/* NULL counts as no text. */
guint name_number(const Writer *writer, const char *name);

/* Items of a list that is open, none of them negative; and a whole list of them. */
#define COUNTS(...)                                                                                \
    (const uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t)

void write_items(GString *json, const uint64_t *counts, size_t length);
void write_list(GString *json, const uint64_t *counts, size_t length);

/* player_keys.c and player_holdings.c: each writes its field, which is null if the run has none. */
/* Where a step starts and ends in the picture of the machine. */
PsimStepRanks step_places(const PsimTrace *trace, const PsimStep *step);

void write_machine(const Writer *writer);
void write_keys(const Writer *writer);
void write_holdings(const Writer *writer);

#endif
