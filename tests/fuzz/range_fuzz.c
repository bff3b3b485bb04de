/* Every value of a range that is accepted must read back from its spelling. */
#include "cli/settings/range.h"
#include "tests/fuzz/fuzz.h"

static void check_value(const Range *range, size_t index)
{
    g_assert_true(g_utf8_validate(psim_variable_show(&range->variable, index).text, -1, NULL));
    if (range->meanings)
        return;
    const Setting *setting = range->setting;
    PsimText spelled = range_spell(range, g_array_index(range->variable.numbers, PsimRatio, index));
    SettingValue held = range_value(range, index), read = {.largest = {0}};
    g_assert_true(setting->type->parse(setting, spelled.text, 0, &read, NULL));
    g_assert_true(setting->type->size == sizeof(PsimRatio)
                      ? psim_ratio_equal(held.ratio, read.ratio)
                      : memcmp(&held, &read, setting->type->size) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const starts[] = {
        "", "bytes=", "nodes=", "seed=", "alpha=", "beta=", "bandwidth=", "jitter=", "shape="};
    if (size == 0)
        return 0;
    g_autofree char *rest = fuzz_text(data + 1, size - 1);
    g_autofree char *text = g_strconcat(starts[data[0] % G_N_ELEMENTS(starts)], rest, NULL);
    g_auto(Range) range = {0};
    GError *error = NULL;
    if (!fuzz_outcome(range_parse(&range, "--vary", text, data[0] > 127 ? PSIM_US : 0, &error),
                      &error))
        return 0;
    size_t count = psim_variable_count(&range.variable);
    g_assert_true(count > 0);
    for (size_t i = 0; i < count; i += 1 + count / 16)
        check_value(&range, i);
    check_value(&range, count - 1);
    return 0;
}
