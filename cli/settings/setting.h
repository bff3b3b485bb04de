/* The table of settings, which drives machine files, flags, --help and the output's fields.
 * It is made of sections; a section is one file that defines a `const SettingSection`. */
#ifndef PSIM_CLI_SETTINGS_SETTING_H
#define PSIM_CLI_SETTINGS_SETTING_H

#include "algorithms/job.h"
#include "report/format/rows.h"

#include <stddef.h>

typedef struct Setting Setting;
typedef struct Settings Settings;
typedef struct Assignments Assignments;

typedef struct {
    int dimensions, sides[PSIM_MAX_DIMENSIONS];
} GridShape;

/* Room for the value of any setting. */
typedef union {
    int small;
    uint64_t whole;
    PsimRatio ratio;
    GridShape largest;
} SettingValue;

typedef struct {
    const char *placeholder; /* for --help, as in TIME; NULL for a switch */
    size_t size;             /* of the value */
    /* Times without a unit count `time_unit`, unless that is 0. The text outlives the value. */
    bool (*parse)(const Setting *setting, const char *text, PsimTime time_unit, void *value,
                  GError **error);
    /* Writes the value so that it reads back the same; `value` is NULL where it does not apply. */
    void (*record)(Record *record, const Setting *setting, const void *value);
    bool is_path; /* in a machine file, relative to that file */
    bool is_list; /* in a machine file, may be a sequence */
    bool is_map;  /* in a machine file, may map numbers to values, which it reads as `3:1.5; 4:2` */
    bool has_units_in_keys; /* of such a map, whose keys are then taken as they are spelled */
    bool is_table;          /* in a machine file, may be a sequence of sequences */
} SettingType;

/* The head of a `parse` function, few of which need every argument. */
#define SETTING_PARSER(name)                                                                       \
    bool name(G_GNUC_UNUSED const Setting *setting, const char *text,                              \
              G_GNUC_UNUSED PsimTime time_unit, void *value, G_GNUC_UNUSED GError **error)

/* For other types whose values are a uint64_t or a PsimRatio. */
void record_count_setting(Record *record, const Setting *setting, const void *value);
void record_number_setting(Record *record, const Setting *setting, const void *value);

/* The C type of the value is in the comment. */
extern const SettingType setting_int;       /* int */
extern const SettingType setting_count;     /* uint64_t */
extern const SettingType setting_size;      /* uint64_t */
extern const SettingType setting_time;      /* PsimTime */
extern const SettingType setting_beta;      /* PsimRatio: picoseconds a byte, ... */
extern const SettingType setting_bandwidth; /* ... as is this */
extern const SettingType setting_rate;      /* PsimRatio: picoseconds an operation */
extern const SettingType setting_number;    /* PsimRatio */
extern const SettingType setting_choice;    /* an enum in the order of `choices` */
extern const SettingType setting_switch;    /* bool */
extern const SettingType setting_text;      /* const char * */
extern const SettingType setting_list;      /* const char *; a sequence is joined by commas */
extern const SettingType setting_path;      /* const char * */

/* Finds a word among choices that end with NULL; the error suggests the nearest. */
bool setting_choose(const char *const *choices, const char *text, int *index, GError **error);

struct Setting {
    const char *name; /* as a flag; in a file, a hyphen may also be `_` or a level of nesting */
    char letter;
    const SettingType *type;
    size_t offset;       /* of the value in Settings: see SETTING_AT */
    const char *initial; /* the default, as a user would write it; NULL for zero bytes */
    const char *help;

    uint64_t least, most;       /* of whole numbers; a `most` of 0 is the type's largest */
    const char *const *choices; /* ends with NULL */
    const char *same_as;        /* the setting that this one is another way to give */
    bool repeats;               /* may be given many times: read it from the assignments */
    bool unrecorded;            /* left out of JSON and CSV: it changes no result */

    /* Whether it can matter to a job, which for a machine's setting may lack an algorithm.
     * NULL: always. */
    bool (*applies)(const PsimJob *job);

    /* The same for a setting that is recorded whether it matters or not. */
    bool (*matters)(const PsimJob *job);
};

#define SETTING_AT(member) offsetof(Settings, member)

typedef struct {
    const char *title;
    const Setting *settings; /* ends with one that has no name */
    const char *commands;    /* the names of those that take it, between spaces; NULL for all */
    bool describes_machine;
    bool flags_only;  /* not for machine files, and not part of a run's record */
    bool is_appended; /* its columns are newer than version 1: see record_mark_appended */

    /* Checks settings against each other and works out what follows from them. May be NULL. */
    bool (*finish)(Settings *settings, const Assignments *given, GError **error);
} SettingSection;

/* Ends with NULL. */
extern const SettingSection *const setting_sections[];

/* Takes a name in any letter case, with `_`, `.` or spaces for hyphens. NULL if there is none. */
const Setting *setting_find(const char *name);
const SettingSection *setting_section_of(const Setting *setting);

/* The name of the most similar setting, or NULL. */
const char *setting_nearest(const char *name);

/* A name as the table has it, to be freed. */
char *setting_normal_name(const char *name);

/* The name of a setting's field in JSON and CSV, with a suffix such as "_ps". */
typedef struct {
    char text[48];
} FieldName;
FieldName setting_field_name(const Setting *setting, const char *suffix);

/* ---- "Did you mean ...?" ---- */

/* Set `to`, then consider each candidate. */
typedef struct {
    const char *to;
    const char *name; /* the best so far; NULL while none is close enough to suggest */
    size_t distance;
} Nearest;

void nearest_consider(Nearest *nearest, const char *candidate);

#endif
