/* Any text gives some keys or an error, with or without a column. */
#include "cli/input/key_list.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const columns[] = {NULL, "1", "2", "key"};
    g_autofree char *text = fuzz_text(data, size);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        GError *error = NULL;
        PsimVector keys;
        if (fuzz_outcome(key_list_parse(text, "keys", columns[i], &keys, NULL, &error), &error)) {
            g_assert_true(keys.count > 0 && keys.count <= (size + 1) / 2);
            g_free(keys.data);
        }
    }
    return 0;
}
