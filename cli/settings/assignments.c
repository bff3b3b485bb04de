#include "cli/settings/assignments.h"

#include <string.h>

static void free_assignment(void *data)
{
    Assignment *assignment = data;
    g_free(assignment->text);
    g_free(assignment->origin);
    g_free(assignment);
}

Assignments *assignments_new(void)
{
    Assignments *assignments = g_new(Assignments, 1);
    assignments->list = g_ptr_array_new_with_free_func(free_assignment);
    return assignments;
}

void assignments_free(Assignments *assignments)
{
    g_ptr_array_unref(assignments->list);
    g_free(assignments);
}

static const char *meaning_of(const Setting *setting)
{
    return setting->same_as ? setting->same_as : setting->name;
}

Assignment *assignments_add(Assignments *assignments, const Setting *setting, const char *text,
                            Layer layer, const char *origin)
{
    for (guint i = assignments->list->len; i-- > 0 && !setting->repeats;) {
        const Assignment *other = assignments->list->pdata[i];
        if (strcmp(meaning_of(other->setting), meaning_of(setting)) != 0)
            continue;
        if (other->layer > layer)
            return NULL;
        if (other->layer < layer || other->setting == setting)
            g_ptr_array_remove_index(assignments->list, i);
    }
    Assignment *assignment = g_new(Assignment, 1);
    *assignment =
        (Assignment){setting, layer, g_strdup(text), g_strdup(origin), .is_parsed = false};
    g_ptr_array_add(assignments->list, assignment);
    return assignment;
}

const Assignment *assignments_find(const Assignments *assignments, const char *name)
{
    for (guint i = 0; i < assignments->list->len; i++) {
        const Assignment *assignment = assignments->list->pdata[i];
        if (strcmp(assignment->setting->name, name) == 0)
            return assignment;
    }
    return NULL;
}
