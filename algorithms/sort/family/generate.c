/* The distributions use integers only, because hosts' logarithms differ in their last bits. */
#include "algorithms/sort/family/generate.h"

#include "algorithms/sort/host/draw.h"

enum { BELL_TERMS = 4, FEW_VALUES = 8, STAGGERED_STRETCHES = 64 };

static uint64_t scale(uint64_t range, uint64_t part, uint64_t whole)
{
    return (uint64_t)((PsimWide)range * part / whole);
}

/* The mean of a few uniform numbers. */
static uint64_t bell(const PsimKeySource *source)
{
    PsimWide sum = psim_host_draw(source->stream, BELL_TERMS);
    for (int i = 0; i < BELL_TERMS; i++)
        sum += psim_host_draw(source->stream, source->range);
    return (uint64_t)(sum / BELL_TERMS);
}

/* Key k − 1 comes in proportion to 1/k: every octave is as likely, and within the octave that
 * starts at s, k is accepted s/k of the time. */
static uint64_t zipf(const PsimKeySource *source)
{
    uint64_t octaves = (uint64_t)psim_floor_log2(source->range) + 1;
    for (;;) {
        uint64_t start = UINT64_C(1) << psim_host_draw(source->stream, octaves);
        uint64_t k = start + psim_host_draw(source->stream, start);
        if (k <= source->range && psim_host_draw(source->stream, k) < start)
            return k - 1;
    }
}

/* Each stretch of the input draws from one slice of the range: the first half of the stretches
 * from the odd slices, and the second from the even. No rank's keys resemble the whole. */
static uint64_t staggered(const PsimKeySource *source, uint64_t index)
{
    uint64_t stretch = scale(STAGGERED_STRETCHES, index, source->total);
    uint64_t slice =
        stretch < STAGGERED_STRETCHES / 2 ? 2 * stretch + 1 : 2 * stretch - STAGGERED_STRETCHES;
    PsimWide scaled =
        (PsimWide)slice * source->range + psim_host_draw(source->stream, source->range);
    return (uint64_t)(scaled / STAGGERED_STRETCHES);
}

static uint64_t key_at(const PsimKeySource *source, uint64_t index)
{
    switch (source->distribution) {
    case PSIM_KEYS_GAUSSIAN:
        return bell(source);
    case PSIM_KEYS_ZIPF:
        return zipf(source);
    case PSIM_KEYS_SORTED:
        return scale(source->range, index, source->total);
    case PSIM_KEYS_REVERSED:
        return scale(source->range, source->total - 1 - index, source->total);
    case PSIM_KEYS_EQUAL:
        return source->range / 2;
    case PSIM_KEYS_FEW:
        return scale(source->range, psim_host_draw(source->stream, FEW_VALUES), FEW_VALUES);
    case PSIM_KEYS_STAGGERED:
        return staggered(source, index);
    default:
        return psim_host_draw(source->stream, source->range);
    }
}

/* The usual case has a loop of its own, in which the stream stays in registers. */
static void fill_uniformly(gsl_rng *stream, uint32_t range, int32_t *keys, size_t count)
{
    PsimTaus taus = *(PsimTaus *)stream->state;
    for (size_t i = 0; i < count; i++)
        keys[i] = (int32_t)psim_taus_below(&taus, range);
    *(PsimTaus *)stream->state = taus;
}

void psim_generate_keys(PsimKeySource *source, PsimVector keys)
{
    if (source->distribution == PSIM_KEYS_UNIFORM && keys.width == 4)
        fill_uniformly(source->stream, (uint32_t)source->range, keys.data, keys.count);
    else
        for (size_t i = 0; i < keys.count; i++)
            psim_set_key(keys, i, (int64_t)key_at(source, source->made + i));
    source->made += keys.count;
}
