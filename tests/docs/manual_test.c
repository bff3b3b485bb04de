/* The manual is true: its examples print what it shows, and its links lead somewhere.
 *
 * In a `console` block, a line that starts with `$ ` is run, along with those that a backslash
 * joins to it. The lines after it must appear in its output in that order; `...` skips any lines,
 * and whatever follows the last is ignored. Commands must succeed, unless their output ends with a
 * line such as `(exit status 3)`. */
#include "tests/support/command.h"

#include <stdlib.h>

static GPtrArray *pages;

static void find_pages(const char *root, const char *folder)
{
    g_autofree char *path = g_build_filename(root, folder, NULL);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *page = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".md"))
            g_ptr_array_add(pages, g_steal_pointer(&page));
        else
            find_pages(root, page);
    }
}

static bool ends_example(const char *line)
{
    return !line || g_str_has_prefix(line, "$ ") || g_str_has_prefix(line, "```");
}

static bool shows(char *const *shown, char *const *printed)
{
    if (ends_example(*shown))
        return true;
    if (strcmp(*shown, "...") == 0) {
        for (; *printed; printed++)
            if (shows(shown + 1, printed))
                return true;
        return false;
    }
    return *printed && strcmp(*shown, g_strchomp(*printed)) == 0 && shows(shown + 1, printed + 1);
}

static void check_example(const char *page, char *const *lines, char *const *line)
{
    long number = line - lines + 1;
    g_autoptr(GString) command = g_string_new(*line + 2);
    for (; g_str_has_suffix(*line, "\\"); line++)
        g_string_append_printf(command, "\n%s", line[1]);
    Finished done = shell("{ %s\n} 2>&1 || echo \"(exit status $?)\"", command->str);
    g_auto(GStrv) printed = g_strsplit(done.out, "\n", -1);

    bool failure_is_shown = false;
    for (char *const *shown = line + 1; !ends_example(*shown); shown++)
        failure_is_shown |= g_str_has_prefix(*shown, "(exit status ");
    ck_assert_msg(shows(line + 1, printed) &&
                      (failure_is_shown || !strstr(done.out, "(exit status")),
                  "%s:%ld: %s\nprinted:\n%.3000s", page, number, command->str, done.out);
}

START_TEST(examples_print_what_is_shown)
{
    const char *page = pages->pdata[_i];
    output_of("ln -s \"$PSIM_SOURCE/configs\" \"$PSIM_SOURCE/docs\" .");
    g_auto(GStrv) lines = g_strsplit(file_contents(source_path(page)), "\n", -1);
    bool in_console = false;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "```"))
            in_console = strcmp(*line, "```console") == 0;
        else if (in_console && g_str_has_prefix(*line, "$ "))
            check_example(page, lines, line);
    }
}

START_TEST(every_topic_of_the_course_has_a_command_that_runs)
{
    output_of("ln -s \"$PSIM_SOURCE/docs\" .");
    g_autoptr(GRegex) row = g_regex_new("\\| `(psim .*)` \\|$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    ck_assert(g_regex_match(row, file_contents("docs/course.md"), 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        const char *command = keep(g_match_info_fetch(match, 1));
        Finished done = shell("%s", command);
        if (g_str_has_prefix(command, "psim check"))
            assert_contains(done.err, "did not pass");
        else
            ck_assert_msg(done.status == 0 && !*done.err, "%s: %s", command, done.err);
    }
}

START_TEST(links_lead_to_files)
{
    g_autoptr(GRegex) link = g_regex_new("\\]\\(([\\w./-]+)(#[\\w-]+)?\\)", 0, 0, NULL);
    ck_assert_uint_ge(pages->len, 3);
    for (guint i = 0; i < pages->len; i++) {
        const char *page = source_path(pages->pdata[i]);
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(link, file_contents(page), 0, &match);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            const char *target = keep(g_match_info_fetch(match, 1));
            const char *path = keep(g_build_filename(keep(g_path_get_dirname(page)), target, NULL));
            ck_assert_msg(g_file_test(path, G_FILE_TEST_EXISTS), "%s links to %s", page, target);
        }
    }
}

START_TEST(the_page_of_settings_is_current)
{
    ck_assert_msg(shell("\"$PSIM_BUILD\"/write-manual settings.md | "
                        "cmp - \"$PSIM_SOURCE\"/docs/settings.md")
                          .status == 0,
                  "docs/settings.md is out of date: run 'make update-docs'");
}

static const char *const writers_of_rows[] = {
    "psim --algo send --what-if --format csv",
    "psim sweep --algo send --repeat 2 --format csv",
    "psim threshold --format csv",
    "psim check none --format csv",
    "psim fit \"$PSIM_SOURCE\"/tests/study/samples/osu.txt --format csv",
    "psim describe ring16 --format csv",
    "psim describe send --bytes 8 --format csv",
    "psim list machines --format csv",
    "psim list settings --format csv",
    "psim --algo send --trace t.csv >/dev/null; cat t.csv",
};

START_TEST(every_field_is_a_setting_or_on_the_page_of_output)
{
    const char *page = file_contents(source_path("docs/output.md"));
    const char *settings = output_of("psim list settings --format json | tr - _");
    g_auto(GStrv) fields =
        g_strsplit(output_of("{ %s; } | head -n 1 | tr -d '\\n'", writers_of_rows[_i]), ",", -1);
    ck_assert_uint_ge(g_strv_length(fields), 2);
    for (char **field = fields; *field; field++) {
        int stem = (int)strlen(*field) - (g_str_has_suffix(*field, "_ps") ? 3 : 0);
        if (!strstr(settings, keep(g_strdup_printf("\"setting\":\"%.*s\"", stem, *field))))
            assert_contains(page, keep(g_strconcat("`", *field, "`", NULL)));
    }
}

void add_tests(TCase *tests)
{
    pages = g_ptr_array_new();
    g_ptr_array_add(pages, "README.md");
    find_pages(g_getenv("PSIM_SOURCE") ? g_getenv("PSIM_SOURCE") : ".", "docs");
    tcase_add_loop_test(tests, examples_print_what_is_shown, 0, (int)pages->len);
    tcase_add_test(tests, every_topic_of_the_course_has_a_command_that_runs);
    tcase_add_test(tests, links_lead_to_files);
    tcase_add_loop_test(tests, every_field_is_a_setting_or_on_the_page_of_output, 0,
                        G_N_ELEMENTS(writers_of_rows));
    tcase_add_test(tests, the_page_of_settings_is_current);
}
