/* A machine file is refused with a message, or gives settings whose record can be written. */
#include "cli/settings/machine_file.h"
#include "cli/settings/settings.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bytes = fuzz_text(data, size);
    g_autofree char *text = g_utf8_make_valid(bytes, -1);
    g_autoptr(Assignments) given = assignments_new();
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(Record) record = record_new();
    GError *error = NULL;
    Settings settings;
    if (fuzz_outcome(machine_file_parse(given, text, "fuzz", NULL, &error), &error) &&
        fuzz_outcome(settings_resolve(&settings, given, &error), &error))
        settings_record_machine(record, &settings);
    append_row(line, FORMAT_JSON, record);
    g_assert_true(g_utf8_validate(line->str, -1, NULL));
    return 0;
}
