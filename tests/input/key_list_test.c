#include "cli/input/key_list.h"
#include "sim/random.h"
#include "tests/support/support.h"

static int64_t key_at(PsimVector keys, size_t index)
{
    return keys.width == 4 ? ((int32_t *)keys.data)[index] : ((int64_t *)keys.data)[index];
}

/* The keys with spaces between them, or the error. */
static const char *outcome(const char *text, const char *column, int *code)
{
    g_autoptr(GError) error = NULL;
    PsimVector keys;
    *code = key_list_parse(text, "keys.txt", column, &keys, NULL, &error) ? 0 : error->code;
    if (error)
        return keep(g_strdup(error->message));
    GString *shown = g_string_new(NULL);
    for (size_t i = 0; i < keys.count; i++)
        g_string_append_printf(shown, "%s%" G_GINT64_FORMAT, i ? " " : "", (gint64)key_at(keys, i));
    g_free(keys.data);
    return keep(g_string_free(shown, FALSE));
}

static void expect_keys(const char *text, const char *column, const char *expected)
{
    int code;
    const char *found = outcome(text, column, &code);
    ck_assert_msg(strcmp(found, expected) == 0, "%s\ngave: %s", text, found);
}

START_TEST(the_form_of_a_list_makes_no_difference)
{
    static const char *const lists[] = {
        "4 -2 7 8",
        "4,-2,7,8",
        "4;-2;7;8;",
        "4, -2;7\t8,\n",
        "\n\n4\n-2\n\n7\r\n8",
        "4,-2\n7,8\n",
        "key\n4\n-2\n7\n8\n",
        "\"Key value\"\n\"4\"\n\"-2\"\n\"\"\n\"7\"\n\"8\"\n",
        "Keys, unsorted\n4\n-2\n7\n8",
        "Keys for lab 3\nExported 2024-01-05\n\nkey\n---\n4\n-2\n7\n8",
        "my keys\n4 -2 7 8",
        "ключи\n4 -2 7 8",
        "x1\n4 -2 7 8",
        "sep=;\nkey;;\n4;;\n-2;;\n;;\n7;;\n8;;\n",
        "# 3 keys, or 4\n4 -2 # 5, 6\n7#9\n8",
        "[4, -2, 7, 8]",
        "[\n  4,\n  -2,\n  7,\n  8\n]\n",
        "[[4,-2],[7,8]]",
        "(4, -2, 7, 8,)",
        "{4, -2, 7, 8};",
        "['4', '-2', \"7\", “8”]",
        "keys = [4, -2, 7, 8]",
        "array([ 4., -2.,  7.,  8.])",
        "{\"keys\": [4, -2, 7, 8]}",
        "{\n  \"keys\": [\n    4, -2, 7, 8\n  ]\n}",
        "'4 -2 7 8'",
        "```csv\nkey\n4\n-2\n7\n8\n```\n",
        "+4 −2 007 8.0",
        "4\u00a0–2\u30007 \u200b8\u200b",
        "4.000000000000000000e+00\n-2.000000000000000000e+00\n7.00\n0.8e1",
        ",key\n0,4\n1,-2\n2,7\n3,8\n",
        "\"\",\"x\"\n\"1\",4\n\"2\",-2\n\"3\",7\n\"4\",8\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        expect_keys(lists[i], NULL, "4 -2 7 8");
}
END_TEST

START_TEST(lists_that_only_resemble_ambiguous_ones_are_read)
{
    expect_keys("3,5", NULL, "3 5");
    expect_keys("100,200,300", NULL, "100 200 300");
    expect_keys("4,2;7 8", NULL, "4 2 7 8");
    expect_keys("3, 5\n4, 2", NULL, "3 5 4 2");
    expect_keys("1,2,3\n4,5\n6", NULL, "1 2 3 4 5 6");
    expect_keys("100 200\n300 400", NULL, "100 200 300 400");
    expect_keys("9 010 8", NULL, "9 10 8");
    expect_keys("001,000,002", NULL, "1 0 2");
    expect_keys("1\n2\n3\n4\n5", NULL, "1 2 3 4 5");
    expect_keys("\"1,234\"\n\"1,000,000\"\n1'000\n1_000\n2.000.000\n1e3", NULL,
                "1234 1000000 1000 1000 2000000 1000");
}
END_TEST

START_TEST(a_column_is_picked_by_name_or_number)
{
    static const char *const tables[] = {
        "id,key\n1,40\n2,-5\n",
        "id;KEY;\n1;40;\n\n;;\n2;-5,0;\n",
        "\tkey\tnote\n1\t40\t\n2\t-5\ta, b\n",
        "id  key\n1   40 # first\n2   -5\n",
        "node id   key\n1   40\n2   -5\n",
        "name, key, note\n\"Doe, J.\", 40, \"say \"\"hi\"\",\n7\"\nO'Neil #2, \"-5\", x\n",
        "Results of run 7\n\nid,key\n# dropped\n1,40\n2,-5",
        "id,key,2024\n1,40,3\n2,-5,4\n",
        "# id key\n1 40\n2 -5\n",
        "id | key\n---|---\n1 | 40\n2 | -5\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        expect_keys(tables[i], "key", "40 -5");
        expect_keys(tables[i], "2", "40 -5");
    }
    expect_keys("1,40\n2,-5", "2", "40 -5");
    expect_keys("id,2023,2024\n1,2,3\n4,5,6", "2024", "3 6");
    expect_keys("Sort Key\n1,234\n5", "sort_key", "1234 5");
    expect_keys("id,key\n\"#1\",4\n,5", "key", "4 5");
    expect_keys("order,key\n#1001,4\n#1002,5\n", "key", "4 5");
    expect_keys("tag,key\n#red,4\nblue,5\n# gone,9\n#a note\n#green,6\n#total,15\n", "key",
                "4 5 6");
    expect_keys("tag,key,note\n#red,4e0,x\n#tan,5,y\n", "key", "4 5");
    expect_keys("tag,key\nred,4\n#tan,NaN\nblue,5\n", "key", "4 5");
    expect_keys("#red,4\nblue,5\n", "2", "4 5");
    expect_keys("#id,key\nred,4\nblue,5\n", "key", "4 5");
    expect_keys("id,key\n1,4\n#2,9\n3,5\n", "key", "4 5");
    expect_keys("key,id\n4,1\n#9,2\n5,3\n", "key", "4 5");
    expect_keys("land,2023,2024\nChad,4,7\nPeru,5,8\n", "2", "4 5");
    expect_keys("Sales\n\n2010;2015;2020\n1;4;7\n2;5;8\n", "2015", "4 5");
    expect_keys("land,2024\nChad,4\nPeru,5\n", "2024", "4 5");
    expect_keys("Ann,2000\nBo,5\n", "2", "2000 5");
    expect_keys("Ann,2001,2005\nBo,1999,2003\n", "2", "2001 1999");
    expect_keys("n,N\n1,2", "N", "2");
    expect_keys("Größe;x\n1 234;2", "GRÖSSE", "1234");
}
END_TEST

static const struct {
    const char *text, *column, *message;
} refused[] = {
    {"", NULL, "keys.txt: there are no keys"},
    {"[]", NULL, "there are no keys"},
    {"order,key\n#1,\n#2,5\n", "key", ":2: the row has no key"},
    {"# none\nkey\n", NULL, "keys.txt:2: there are no keys, only the text 'key'"},
    {"4\n\n2x\n", NULL, "keys.txt:3: '2x' is not an integer"},
    {"4 2.5", NULL, "'2.5' has a fraction"},
    {"4 0x1F", NULL, "hexadecimal"},
    {"4 - 2", NULL, "'-' is not an integer"},
    {"1-5", NULL, "'1-5' is not an integer"},
    {"4\n#N/A\n2", NULL, ":2: '#N/A'"},
    {"[1, 2, ..., 9]", NULL, "'...'"},
    {"4 \xff", NULL, "not an integer"},

    {"12a\n4\n2", NULL, ":1: '12a'"},
    {"l2\n4\n2", NULL, ":1: 'l2'"},
    {"1O\n4\n2", NULL, ":1: '1O'"},
    {"$5\n4\n2", NULL, ":1: '$5'"},
    {"NaN\n4\n2", NULL, ":1: 'NaN'"},
    {"x 4 2\n7 8 9", NULL, ":1: 'x'"},
    {"keys: 4 2\n7 8", NULL, ":1: 'keys:'"},
    {"4 is the first\n2", NULL, ":1: 'is'"},
    {"the keys to sort: 4 2\n7", NULL, ":1: 'the'"},
    {"#DIV/0!,2\n7", NULL, ":1: '#DIV/0!'"},
    {"key\nfour\n2", NULL, ":2: 'four'"},

    {"1,000", NULL, "'1,000' is ambiguous"},
    {"5\n1,234\n17", NULL, ":2: '1,234' is ambiguous"},
    {"key\n1,234,567\n12345", NULL, ":2: '1,234,567' is ambiguous"},
    {"1,250, 2,500", NULL, "thousands"},
    {"4,2,1,000,7", NULL, "'1,000'"},
    {"12 345\n7\n−1 234 567", NULL, "'12 345' is ambiguous"},
    {"12\u2009345\n7", NULL, "thousands"},
    {"1.000\n2", NULL, "'1.000' is ambiguous"},
    {"\"1,000\"\n2", NULL, "ambiguous"},
    {"4\n3,5\n7", NULL, "decimal comma"},
    {"3,5; 4,25", NULL, "decimal comma"},
    {"3,5 4", NULL, "decimal comma"},
    {"\"3,5\"\n4", NULL, "has a fraction"},
    {"key\n0 40\n1 7\n2 9\n3 5", NULL, "number the rows"},
    {"[1] 4 2 7", NULL, "in brackets"},
    {"4\n(5)\n", NULL, ":2: some numbers are in brackets"},
    {"[4, 2,\n7", NULL, "never closed"},

    {"id,key\n1,40", NULL, ":1: the table has several columns (id, key)"},
    {"name key\nann 40", NULL, "(name, key)"},
    {"id\tkey\n1 40", NULL, "(id, key)"},
    {"id,key\n1,40", "kee", "no column 'kee' among id, key"},
    {"id,key\n1,3", "3", "from 1 to 2"},
    {"id,key\n1,40", "0", "from 1 to 2"},
    {"key,key\n1,40", "key", "more than one column"},
    {"1,40", "key", "no header"},
    {"id,key\n1,40\n2,\n", "key", ":3: the row has no key in column 2"},
    {"id,key\nann,n/a\nbob,4", "2", ":2: 'n/a'"},
    {"id,key\n1,1,000", "key", ":2: the row has 3 fields"},
    {"1,234\n5", "1", ":2: the row has 1 field"},
    {"a b c\n1 2 3\n4 5", "b", ":3: the row has 2 fields"},
    {"id,key\n1,4\n\"a,40\n\"b\",5", "key", ":3: a quoted field"},
    {"id;key\n1;3,5", "key", "has a fraction"},
    {"id,key\na,1\nb,2\nTotal,3\n", "key", ":4: the last row, 'Total'"},
};

START_TEST(what_could_be_misread_is_refused_with_its_cause)
{
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        int code;
        const char *message = outcome(refused[i].text, refused[i].column, &code);
        assert_contains(message, refused[i].message);
        ck_assert_int_eq(code, PSIM_ERROR_INPUT);
    }
}
END_TEST

static uint32_t width_of(const char *text)
{
    PsimVector keys;
    ck_assert(key_list_parse(text, "--values", NULL, &keys, NULL, NULL));
    g_free(keys.data);
    return keys.width;
}

START_TEST(keys_are_as_wide_as_they_need)
{
    const char *extremes = "-1 2147483647 -9223372036854775808 9223372036854775807 3";
    ck_assert_uint_eq(width_of("2147483647 -2147483648"), 4);
    ck_assert_uint_eq(width_of("1 2147483648"), 8);
    ck_assert_uint_eq(width_of("1 -2147483649"), 8);
    expect_keys(extremes, NULL, extremes);
    int code;
    assert_contains(outcome("1\n9223372036854775808", NULL, &code), ":2: '9223372036854775808'");
    ck_assert_int_eq(code, PSIM_ERROR_LIMIT);
}
END_TEST

START_TEST(a_file_is_decoded_first)
{
    static const char utf16[] = "\xff\xfek\0\r\0\n\0\x12\x22\x34\0\r\0\n\0\x32\0";
    PsimVector keys;
    ck_assert(
        key_list_read(scratch_file("keys", utf16, sizeof utf16 - 1), NULL, 100, &keys, NULL, NULL));
    ck_assert(keys.count == 2 && key_at(keys, 0) == -4 && key_at(keys, 1) == 2);
    g_free(keys.data);
}
END_TEST

/* Whatever the separators, the outcome is the keys or a refusal, and a refusal needs a bare comma
 * or space between digits. */
START_TEST(random_lists_are_never_misread)
{
    static const char *const separators[] = {"\n", ", ", ";", "\n\n", " # 1,5\n", "\t", " ", ","};
    enum { UNAMBIGUOUS = 6 };
    uint64_t state = 0;
    for (int round = 0; round < 2000; round++) {
        size_t choices = round % 2 ? UNAMBIGUOUS : G_N_ELEMENTS(separators);
        g_autoptr(GString) text = g_string_new(round % 3 ? "" : "key\n");
        g_autoptr(GString) expected = g_string_new(NULL);
        for (int count = 1 + round % 7; count > 0; count--) {
            gint64 divisor = (gint64)1 << (psim_mix(++state) % 62);
            gint64 key = (gint64)psim_mix(++state) / divisor;
            const char *quote = psim_mix(++state) % 4 ? "" : "\"";
            g_string_append_printf(text, "%s%" G_GINT64_FORMAT "%s%s", quote, key, quote,
                                   separators[psim_mix(++state) % choices]);
            g_string_append_printf(expected, "%" G_GINT64_FORMAT "%s", key, count > 1 ? " " : "");
        }
        int code;
        const char *found = outcome(text->str, NULL, &code);
        bool rightly_refused = choices > UNAMBIGUOUS && strstr(found, "is ambiguous");
        if (!rightly_refused && strcmp(found, expected->str) != 0)
            ck_abort_msg("%s\ngave: %s", text->str, found);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_form_of_a_list_makes_no_difference);
    tcase_add_test(tests, lists_that_only_resemble_ambiguous_ones_are_read);
    tcase_add_test(tests, a_column_is_picked_by_name_or_number);
    tcase_add_test(tests, what_could_be_misread_is_refused_with_its_cause);
    tcase_add_test(tests, keys_are_as_wide_as_they_need);
    tcase_add_test(tests, a_file_is_decoded_first);
    tcase_add_test(tests, random_lists_are_never_misread);
}
