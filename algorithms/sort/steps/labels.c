/* Keys and lists as text, for the labels of steps. */
#include "algorithms/sort/host/host.h"

#include <glib.h>
#include <string.h>

/* ---- Keys ---- */

static uint64_t magnitude(int64_t key)
{
    return key < 0 ? psim_key_distance(key, 0) : (uint64_t)key;
}

PsimKeyText psim_spell_key_in(unsigned base, uint64_t widest, int64_t key)
{
    PsimKeyText spelt = {{0}};
    char *at = spelt.text;
    for (uint64_t rest = magnitude(key); at == spelt.text || rest > 0 || widest > 0;
         rest /= base, widest /= base)
        *at++ = "0123456789abcdef"[rest % base];
    *at = key < 0 ? '-' : '\0';
    g_strreverse(spelt.text);
    return spelt;
}

PsimKeyText psim_spell_key(const PsimSort *sort, int64_t key)
{
    PsimKeyBase base = sort->options->key_base;
    uint64_t widest = MAX(magnitude(sort->least), magnitude(sort->greatest));
    return psim_spell_key_in(psim_base_value(base), base == PSIM_DECIMAL ? 0 : widest, key);
}

void psim_explain_keys(const PsimGroup *group, const PsimSort *sort, const char *verb,
                       PsimVector keys)
{
    if (!keys.data || keys.count > (size_t)2 * PSIM_FEW_KEYS)
        return;
    g_autoptr(GString) list = g_string_new(keys.count > 0 ? "" : " nothing");
    for (size_t i = 0; i < keys.count; i++)
        g_string_append_printf(list, " %s", psim_spell_key(sort, psim_key(keys, i)).text);
    psim_explain_step(group, "%s%s", verb, list->str);
}

/* ---- Lists in labels ---- */

static const char ELLIPSIS[] = " …";

void psim_note(PsimNote *note, const char *format, ...)
{
    if (note->is_full)
        return;
    char item[sizeof note->text] = " ";
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(item + 1, sizeof item - 1, format, arguments);
    va_end(arguments);
    note->is_full = strlen(note->text) + strlen(item) + sizeof ELLIPSIS > sizeof note->text;
    g_strlcat(note->text, note->is_full ? ELLIPSIS : item, sizeof note->text);
}
