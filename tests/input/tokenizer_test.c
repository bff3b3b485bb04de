#include "cli/input/tokenizer.h"
#include "tests/support/support.h"

/* The cells of each row that is not blank, as in "<a><b>/<c>/". */
static const char *cells_of(const char *text, char separator, Dialect dialect)
{
    GString *shown = g_string_new(NULL);
    for (const char *at = text; *(at = skip_blank_lines(at, dialect)) != '\0';) {
        bool by_lines = dialect == DIALECT_LENIENT;
        Row row = {by_lines ? keep(line_content(at)) : at, separator, .dialect = dialect};
        while (!row.has_ended)
            g_string_append_printf(shown, "<%s>", keep(row_next_text(&row)));
        g_string_append(shown, row.has_bad_quote ? "!/" : "/");
        at = by_lines ? next_line(at) : row.at;
    }
    return keep(g_string_free(shown, FALSE));
}

static const struct {
    const char *text;
    char separator;
    const char *strict, *lenient; /* the second is NULL if it is the same */
} tables[] = {
    {"a, b ,,c\n1", ',', "<a><b><><c>/<1>/", NULL},
    {"\ta b\t\tc", '\t', "<><a b><><c>/", NULL},
    {"  a \t b \n", SEPARATOR_SPACES, "<a><b>/", NULL},
    {"a b   c", SEPARATOR_TWO_SPACES, "<a b><c>/", NULL},
    {"a, b", SEPARATOR_NONE, "<a, b>/", NULL},
    {"\n;;\n---|:--\n===\na\n \n", ';', "<a>/", NULL},
    {"?,?\n1", ',', "<?><?>/<1>/", "<1>/"},

    {"\"a,b\" ,\"c\"\"d\"", ',', "<a,b><c\"\"d>/", NULL},
    {"\"a,b", ',', "<\"a><b>!/", NULL},
    {"\"a\nb\",c", ',', "<a\nb><c>/", "<\"a>!/<b\"><c>/"},
    {"\"1,5\" us,2", ',', "<\"1><5\" us><2>!/", "<1,5 us><2>/"},
    {"'a,b',“c”,=\"d\"", ',', "<'a><b'><“c”><=\"d\">/", "<a,b><c><d>/"},
    {"'8,'9", ',', "<'8><'9>/", NULL},

    {"Order #7,1 # a, b", ',', "<Order #7><1>/", NULL},
    {"1 #2", SEPARATOR_SPACES, "<1>/", "<1><#2>/"},
    {" # a,b # c\n1", ',', "<1>/", "<a><b # c>/<1>/"},
    {"%a\n//b\n```c", ',', "<%a>/<//b>/", "<a>/<b>/<```c>/"},
    {"#N/A,1", ',', "<#N/A><1>/", "<N/A><1>/"},
};

START_TEST(text_becomes_rows_of_cells)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const char *strict = cells_of(tables[i].text, tables[i].separator, DIALECT_STRICT);
        const char *lenient = cells_of(tables[i].text, tables[i].separator, DIALECT_LENIENT);
        ck_assert_str_eq(strict, tables[i].strict);
        ck_assert_str_eq(lenient, tables[i].lenient ? tables[i].lenient : tables[i].strict);
    }
    const char *verbatim = cells_of("# \"a,b\" # c", ',', DIALECT_VERBATIM);
    ck_assert_str_eq(verbatim, "<# \"a><b\" # c>/");
}

START_TEST(the_separator_is_the_likeliest_outside_quotes_and_comments)
{
    ck_assert_int_eq(guess_separator("1,5;2,5"), ';');
    ck_assert_int_eq(guess_separator("a;b\tc"), '\t');
    ck_assert_int_eq(guess_separator("a,\tb"), ',');
    ck_assert_int_eq(guess_separator("\"a;b\",c # d;e"), ',');
    ck_assert_int_eq(guess_separator("a\nb,c"), SEPARATOR_SPACES);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, text_becomes_rows_of_cells);
    tcase_add_test(tests, the_separator_is_the_likeliest_outside_quotes_and_comments);
}
