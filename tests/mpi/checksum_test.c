/* psim loads only programs that were built against its own headers. */
#include "tests/support/command.h"

static const char *const other_builds[] = {
    "s/headers [0-9]*/headers 1/", /* the same version, with a struct changed */
    "s/, headers [0-9]*//",        /* as psimcc 0.1 wrote it */
};

START_TEST(a_program_for_other_headers_is_refused)
{
    output_of("psimcc \"$PSIM_SOURCE\"/docs/examples/my_sort.c -o ours");
    assert_contains(output_of("psim --program ours -n 100"), "verified");
    output_of("{ head -n 2 ours | sed '%s'; tail -n +3 ours; } >theirs", other_builds[_i]);
    assert_contains(error_of(2, "psim --program theirs -n 100"), "build it again");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_program_for_other_headers_is_refused, 0,
                        G_N_ELEMENTS(other_builds));
}
