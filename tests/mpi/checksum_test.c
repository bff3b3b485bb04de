/* psim loads only programs that were built against its own headers. */
#include "tests/support/command.h"

static const char *const other_builds[] = {
    /* The same version, with a struct changed. */
    "LC_ALL=C sed 's/for headers [0-9]/for headers x/' ours",
    /* As psimcc 0.1 wrote it. */
    "printf '#!/bin/sh\\n# A program for psim 0.1.0.\\n# The image follows.\\n'; cat ours",
};

START_TEST(a_program_for_other_headers_is_refused)
{
    output_of("psimcc \"$PSIM_SOURCE\"/docs/examples/my_sort.c -o ours");
    assert_contains(output_of("psim --program ours -n 100"), "verified");
    output_of("{ %s; } >theirs", other_builds[_i]);
    assert_contains(error_of(2, "psim --program theirs -n 100"), "build it again");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_program_for_other_headers_is_refused, 0,
                        G_N_ELEMENTS(other_builds));
}
