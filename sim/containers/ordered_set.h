/* A set of small integers that gives them back in order: a bitmap, with a bitmap of its non-zero
 * words above it, and so on up to one word. The first word in use is kept apart from those,
 * so that most calls touch nothing else. */
#ifndef PSIM_SIM_CONTAINERS_ORDERED_SET_H
#define PSIM_SIM_CONTAINERS_ORDERED_SET_H

#include <stdint.h>

typedef struct {
    uint64_t first_bits;
    unsigned first_word;  /* all before it are zero */
    unsigned later_words; /* how many after it are not */
    uint64_t *words;
    uint64_t *levels[4]; /* enough for 2³⁰ members */
    int top;
} PsimOrderedSet;

/* For the integers from 0 up to `bound`. */
void psim_ordered_set_init(PsimOrderedSet *set, int bound);
void psim_ordered_set_clear(PsimOrderedSet *set);

void psim_ordered_set_add_word(PsimOrderedSet *set, unsigned word, uint64_t bits);
void psim_ordered_set_next_word(PsimOrderedSet *set);

static inline void psim_ordered_set_add(PsimOrderedSet *set, int member)
{
    unsigned word = (unsigned)member / 64;
    uint64_t bit = UINT64_C(1) << (unsigned)member % 64;
    if (word == set->first_word)
        set->first_bits |= bit;
    else if (set->words[word] != 0)
        set->words[word] |= bit;
    else
        psim_ordered_set_add_word(set, word, bit);
}

/* The least member, or -1 if there is none. */
static inline int psim_ordered_set_least(PsimOrderedSet *set)
{
    if (set->first_bits == 0) {
        if (set->later_words == 0)
            return -1;
        psim_ordered_set_next_word(set);
    }
    unsigned member = set->first_word * 64 + (unsigned)__builtin_ctzll(set->first_bits);
    if (member > INT32_MAX) /* so that the caller's test of the sign can go */
        __builtin_unreachable();
    return (int)member;
}

/* The same, and removes it. */
static inline int psim_ordered_set_take(PsimOrderedSet *set)
{
    int member = psim_ordered_set_least(set);
    set->first_bits &= set->first_bits - 1;
    return member;
}

#endif
