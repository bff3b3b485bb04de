#include "tests/support/mpi_programs.h"

static const char *program_file(const char *name, const char *suffix)
{
    return source_path(keep(g_strconcat("tests/mpi/programs/", name, suffix, NULL)));
}

/* From a copy, so that messages name the file alone. */
void build_mpi_program(const char *name)
{
    output_of("cp '%s' '%s'*.h . && psimcc %s.c -o %s -lm", program_file(name, ".c"),
              program_file("", ""), name, name);
}

void assert_output_is_expected(const char *name)
{
    build_mpi_program(name);
    const char *ways[] = {"", "--machine ring16 --stacks shared --eager-limit 0",
                          "--topology fat-tree --overhead 1us --gap 3us --collectives mpich"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        output_of("echo word | psimrun --summary none -np 6 %s ./%s >got 2>errors", ways[i], name);
        output_of("diff got '%s' >&2", program_file(name, ".expected"));
        assert_lacks(file_contents("errors"), "psim:");
    }
}

void assert_mistakes(const char *name, const Mistake *mistakes, size_t count)
{
    build_mpi_program(name);
    for (const Mistake *each = mistakes; each < mistakes + count; each++) {
        Finished run =
            shell("psimrun -np 4 --compute none %s ./%s '%s'", each->settings, name, each->mistake);
        const char *pattern =
            pattern_with_lines(keep(g_strconcat(name, ".c", NULL)), each->message);
        ck_assert_msg(run.status == each->status && g_pattern_match_simple(pattern, run.err),
                      "'%s' should end with %d and %s, not with %d and\n%.2000s", each->mistake,
                      each->status, pattern, run.status, run.err);
    }
}
