#include "sim/containers/ordered_set.h"

#include <glib.h>

void psim_ordered_set_init(PsimOrderedSet *set, int bound)
{
    gsize words = ((gsize)bound + 63) / 64;
    *set = (PsimOrderedSet){.words = g_new0(uint64_t, words), .top = -1};
    do {
        words = (words + 63) / 64;
        set->levels[++set->top] = g_new0(uint64_t, words);
    } while (words > 1);
}

void psim_ordered_set_clear(PsimOrderedSet *set)
{
    g_free(set->words);
    for (int level = 0; level <= set->top; level++)
        g_free(set->levels[level]);
}

/* For a word, other than the first, that was zero. */
void psim_ordered_set_add_word(PsimOrderedSet *set, unsigned word, uint64_t bits)
{
    unsigned later = word;
    uint64_t later_bits = bits;
    if (word < set->first_word || (set->first_bits == 0 && set->later_words == 0)) {
        later = set->first_word;
        later_bits = set->first_bits;
        set->first_word = word;
        set->first_bits = bits;
        if (later_bits == 0)
            return;
    }
    set->words[later] = later_bits;
    set->later_words++;
    for (int level = 0; level <= set->top; level++, later /= 64)
        set->levels[level][later / 64] |= UINT64_C(1) << later % 64;
}

void psim_ordered_set_next_word(PsimOrderedSet *set)
{
    unsigned least = 0;
    for (int level = set->top; level >= 0; level--)
        least = least * 64 + (unsigned)__builtin_ctzll(set->levels[level][least]);
    set->first_word = least;
    set->first_bits = set->words[least];
    set->words[least] = 0;
    set->later_words--;

    for (int level = 0; level <= set->top; level++) {
        least /= 64;
        set->levels[level][least] &= set->levels[level][least] - 1;
        if (set->levels[level][least] != 0)
            return;
    }
}
