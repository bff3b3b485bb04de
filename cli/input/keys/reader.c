/* Reads keys and stores them, in 4 bytes until some key needs 8. */
#include "cli/input/key_list.h"
#include "cli/input/keys/keys.h"
#include "cli/input/numeral.h"
#include "cli/input/text_file.h"

/* ---- Reading ---- */

static bool refuse_key(const KeyReader *reader, Span span, const char *fault)
{
    return input_refuse(&reader->input, span.start, "'%s' %s", span_excerpt(span).text, fault);
}

static bool refuse_wide_key(const KeyReader *reader, Span span)
{
    refuse_key(reader, span, "does not fit in 64 bits: keys run from -2^63 to 2^63 - 1");
    if (reader->input.error)
        (*reader->input.error)->code = PSIM_ERROR_LIMIT;
    return false;
}

/* Nearly every key is a few digits and perhaps .0, which this reads many times faster than
 * numeral_scan. */
static bool read_digits(Span span, int64_t *key)
{
    enum { SAFE_DIGITS = 18 };
    bool negative = *span.start == '-';
    span.start += negative;
    if (span.start >= span.end || span_length(span) > SAFE_DIGITS)
        return false;
    int64_t size = 0;
    const char *at = span.start;
    for (; at < span.end && *at >= '0' && *at <= '9'; at++)
        size = size * 10 + (*at - '0');
    *key = negative ? -size : size;
    return at == span.end || (span.end - at == 2 && at[0] == '.' && at[1] == '0');
}

static char *unquoted(char *text)
{
    static const char wrapping[] = "\"' ";
    text += strspn(text, wrapping);
    for (size_t length = strlen(text); length > 0 && strchr(wrapping, text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

static bool read_numeral(const KeyReader *reader, Span span, int64_t *key)
{
    static const char not_an_integer[] =
        "is not an integer: correct it, or put # before text that is not a key";
    char typed[128] = "", plain[sizeof typed];
    memcpy(typed, span.start, MIN(span_length(span), sizeof typed - 1));
    if (span_length(span) >= sizeof typed || !plain_text(typed, plain, sizeof plain))
        return refuse_key(reader, span, "is too long for a key: separate keys by spaces or commas");

    const char *number = unquoted(plain);
    bool negative = number[0] == '-' && g_ascii_isdigit(number[1]);
    Numeral numeral;
    NumeralStatus status = numeral_scan(number + negative, &numeral);
    if (status == NUMERAL_HEXADECIMAL)
        return refuse_key(reader, span, "is hexadecimal: write keys in decimal");
    if (status != NUMERAL_OK || *numeral.end != '\0')
        return refuse_key(reader, span, not_an_integer);

    /* 1,234 can only be thousands, as a key has no fraction; 1,000 and 1.234 may be either. */
    const char *mark = numeral.ambiguous_mark;
    if (mark && (*mark == '.' || mark[4] != '\0' || strcmp(mark, ",000") == 0))
        return refuse_key(reader, span,
                          "is ambiguous, as its mark may be for thousands or for decimals: write "
                          "keys as plain integers");
    Amount size = mark ? amount_times(numeral.value, amount_of(1, 3, 0)) : numeral.value;
    if (amount_has_fraction(size))
        return refuse_key(reader, span, "has a fraction, and keys are integers: round or scale it");
    PsimRatio whole;
    if (!amount_to_ratio(size, &whole) || whole.numerator > (uint64_t)INT64_MAX + negative)
        return refuse_wide_key(reader, span);
    *key = (int64_t)(negative ? -whole.numerator : whole.numerator);
    return true;
}

/* ---- Storing ---- */

/* A GArray would stop at 2^32 keys, and end the process when memory runs out. */
static bool reserve(KeyReader *reader, size_t bytes)
{
    if (bytes <= reader->capacity)
        return true;
    size_t capacity = bytes + bytes / 2;
    void *data = g_try_realloc(reader->keys.data, capacity);
    if (!data)
        return psim_refuse(reader->input.error, PSIM_ERROR_LIMIT,
                           "%s: the keys do not fit in memory: give fewer", reader->input.name);
    reader->keys.data = data;
    reader->capacity = capacity;
    return true;
}

/* Goes from the back, so that no key is overwritten before it has moved. */
static void widen(PsimVector *keys)
{
    char *bytes = keys->data;
    for (size_t i = keys->count; i-- > 0;) {
        int32_t narrow;
        memcpy(&narrow, bytes + i * sizeof narrow, sizeof narrow);
        int64_t wide = narrow;
        memcpy(bytes + i * sizeof wide, &wide, sizeof wide);
    }
    keys->width = sizeof(int64_t);
}

bool key_reader_add(KeyReader *reader, Span span)
{
    int64_t key = 0;
    if (!read_digits(span, &key) && !read_numeral(reader, span, &key))
        return false;
    PsimVector *keys = &reader->keys;
    size_t width = key < INT32_MIN || key > INT32_MAX ? sizeof(int64_t) : keys->width;
    if (!reserve(reader, (keys->count + 1) * width))
        return false;
    if (width != keys->width)
        widen(keys);
    if (width == sizeof(int32_t))
        ((int32_t *)keys->data)[keys->count++] = (int32_t)key;
    else
        ((int64_t *)keys->data)[keys->count++] = key;
    reader->last_key = key;
    return true;
}

/* ---- Whole files ---- */

static bool read_keys(KeyReader *reader, const char *column)
{
    static const char remedy[] = "give integers, such as 4 2 7 8";
    Sections sections = find_key_sections(reader->input.text);
    if (*sections.data.at != '\0') {
        bool complete = column || sections.is_table ? read_key_column(reader, sections, column)
                                                    : read_key_list(reader, sections.data.at);
        if (!complete || reader->keys.count > 0)
            return complete;
    }
    const char *header = sections.header.at;
    if (!header)
        return input_refuse(&reader->input, NULL, "there are no keys: %s", remedy);
    return input_refuse(&reader->input, header, "there are no keys, only the text '%s': %s",
                        excerpt(header, (gssize)strcspn(header, "\n")).text, remedy);
}

bool key_list_parse(const char *text, const char *origin, const char *column, PsimVector *keys,
                    GPtrArray *notes, GError **error)
{
    /* Text from the command line may be in any encoding. */
    g_autofree char *repaired =
        g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    KeyReader reader = {
        {origin, repaired ? repaired : text, error}, .keys.width = sizeof(int32_t), .notes = notes};
    if (!read_keys(&reader, column)) {
        g_free(reader.keys.data);
        return false;
    }
    *keys = reader.keys;
    keys->data = g_realloc(keys->data, psim_bytes(*keys));
    return true;
}

bool key_list_read(const char *path, const char *column, uint64_t max_bytes, PsimVector *keys,
                   GPtrArray *notes, GError **error)
{
    g_autofree char *text = text_file_read(path, "key file", max_bytes, error);
    return text && key_list_parse(text, text_file_name(path), column, keys, notes, error);
}
