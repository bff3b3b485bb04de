/* Keys in free form, where every number is a key. A list has no rows or columns, and any mix of
 * separators and brackets will do. */
#include "cli/input/keys/keys.h"

/* ---- Lists that may mean something else ----
 *
 * 1,000 or 1 000 may be one key, 3,5 may be a decimal, and the first key of each line may only
 * number the lines. One example proves little, since `100,200` is a fine list, so a list is refused
 * only if the whole of it fits such a reading. */

enum { MOST_TRIPLES = 7 /* of three digits in a 64-bit number */, FEWEST_NUMBERED_LINES = 4 };

/* The kinds of separator, as bits. A loose comma has a space or another separator beside it. */
enum { SPACE = 1, SEMICOLON = 2, LOOSE_COMMA = 4, BRACKET = 8, NEW_LINE = 16 };

/* A group is keys with just one comma, or just one space, between each and the next. */
typedef struct {
    Span span;
    size_t length; /* in keys */
    bool is_in_threes, has_leading_zero;
} Group;

/* Whether each group of one mark could be a single number. */
typedef struct {
    Group current;
    size_t count;
    Span example; /* the first group of several keys */
    bool any_leading_zero, any_decimal, is_ruled_out;
} GroupEvidence;

/* Whether the lines are equally long, and start with 1, 2, 3 or with 0, 1, 2. */
typedef struct {
    size_t lines, width, keys_in_line;
    int64_t next_number;
    bool is_ruled_out;
} NumberingEvidence;

typedef struct {
    Span first_key, previous_key;
    GroupEvidence commas, spaces;
    NumberingEvidence numbering;
    unsigned separators;
    bool lengths_vary;   /* not all keys have three characters */
    Span split_thousand; /* such as 1,000 amid other keys, where nobody means the key 000 */
} Evidence;

static unsigned separators_in(Span gap)
{
    unsigned seen = 0;
    for (const char *at = gap.start; at < gap.end; at++) {
        if (*at == '\n' || *at == '#')
            return (seen & ~SPACE) | NEW_LINE;
        if (*at == ',')
            seen |= span_length(gap) > 1 ? LOOSE_COMMA : 0;
        else if (*at == ';')
            seen |= SEMICOLON;
        else
            seen |= strchr("[](){}", *at) ? BRACKET : SPACE;
    }
    return seen & SEMICOLON ? seen & ~SPACE : seen;
}

/* Counts no further than 4. */
static size_t leading_digits(const char *text)
{
    size_t count = 0;
    while (count < 4 && g_ascii_isdigit(text[count]))
        count++;
    return count;
}

static bool could_lead_thousands(Span key)
{
    const char *first = key.start;
    while (first < key.end && !g_ascii_isdigit(*first) && *first != '"')
        first++; /* a sign */
    size_t digits = leading_digits(first);
    return digits >= 1 && digits <= 3 && first + digits == key.end && *first != '0';
}

static void end_group(GroupEvidence *evidence, char mark)
{
    const Group *group = &evidence->current;
    if (group->length == 0)
        return;
    evidence->count++;
    if (group->length == 1) {
        /* Whoever writes 12 345 does not write 12345 too. */
        evidence->is_ruled_out |= mark == ' ' && leading_digits(group->span.start) > 3;
        return;
    }
    bool thousands = group->is_in_threes && group->length <= MOST_TRIPLES;
    bool decimal = mark == ',' && group->length == 2;
    evidence->is_ruled_out |= !thousands && !decimal;
    evidence->any_decimal |= !thousands;
    evidence->any_leading_zero |= thousands && group->has_leading_zero;
    if (!evidence->example.start)
        evidence->example = group->span;
}

static void note_in_group(GroupEvidence *evidence, char mark, bool is_joined, Span key)
{
    Group *group = &evidence->current;
    if (evidence->is_ruled_out)
        return;
    if (!is_joined) {
        end_group(evidence, mark);
        *group = (Group){.span = key, .length = 1};
        return;
    }
    if (group->length++ == 1)
        group->is_in_threes = could_lead_thousands(group->span);
    group->span.end = key.end;
    group->is_in_threes &= leading_digits(key.start) == 3;
    group->has_leading_zero |= *key.start == '0';
    evidence->is_ruled_out |= !g_ascii_isdigit(*key.start) || group->length > MOST_TRIPLES;
}

static void end_line(NumberingEvidence *evidence)
{
    if (evidence->lines == 1)
        evidence->width = evidence->keys_in_line;
    evidence->is_ruled_out |= evidence->keys_in_line != evidence->width || evidence->width == 1;
    evidence->keys_in_line = 0;
}

static void note_in_line(NumberingEvidence *evidence, bool starts_line, int64_t key)
{
    if (starts_line && !evidence->is_ruled_out) {
        end_line(evidence);
        if (evidence->lines++ == 0)
            evidence->next_number = key == 0 ? 0 : 1;
        evidence->is_ruled_out |= key != evidence->next_number++;
    }
    evidence->keys_in_line++;
}

static void note_key(Evidence *evidence, Span span, int64_t key)
{
    unsigned separators = NEW_LINE;
    char mark = '\0';
    if (evidence->first_key.start) {
        Span gap = {evidence->previous_key.end, span.start};
        separators = separators_in(gap);
        if (span_length(gap) == 1)
            mark = *gap.start;
        else if (separators == SPACE && g_utf8_next_char(gap.start) == gap.end)
            mark = ' '; /* a thin one */
    } else {
        evidence->first_key = span;
    }
    if (key == 0 && (mark == ',' || mark == ' ') && !evidence->split_thousand.start &&
        leading_digits(span.start) == 3 && span_length(evidence->previous_key) < 3)
        evidence->split_thousand = (Span){evidence->previous_key.start, span.end};

    note_in_group(&evidence->commas, ',', mark == ',', span);
    note_in_group(&evidence->spaces, ' ', mark == ' ', span);
    note_in_line(&evidence->numbering, separators & NEW_LINE, key);
    evidence->lengths_vary |= span_length(span) != 3;
    evidence->separators |= separators;
    evidence->previous_key = span;
}

/* A leading zero, as in 1,050, is reason enough. Otherwise it takes several groups. */
static bool groups_may_be_numbers(const GroupEvidence *evidence, bool several_suffice)
{
    return evidence->example.start && !evidence->is_ruled_out &&
           (evidence->any_leading_zero || (several_suffice && evidence->count > 1));
}

static bool refuse_group(const Input *input, Span group, const char *reading)
{
    return input_refuse(input, group.start,
                        "'%s' is ambiguous, as it may be several keys or one number with %s: "
                        "write plain integers, one a line or with ', ' between them, or "
                        "pick one column of a table with --column",
                        span_excerpt(group).text, reading);
}

static bool check_unambiguous(Evidence *evidence, const Input *input)
{
    end_group(&evidence->commas, ',');
    end_group(&evidence->spaces, ' ');
    end_line(&evidence->numbering);

    if (!evidence->numbering.is_ruled_out && evidence->numbering.lines >= FEWEST_NUMBERED_LINES)
        return input_refuse(input, evidence->first_key.start,
                            "the first column seems to number the rows: pick the keys with "
                            "--column 2, or put all on one line if every number is a key");

    /* Whoever writes decimal commas keeps to one other separator. */
    bool is_mixed = (evidence->separators & (LOOSE_COMMA | BRACKET)) ||
                    ((evidence->separators & SPACE) && (evidence->separators & SEMICOLON));
    bool decimal = evidence->commas.any_decimal;
    if (groups_may_be_numbers(&evidence->commas, !(decimal && is_mixed)))
        return refuse_group(input, evidence->commas.example,
                            decimal ? "a decimal comma" : "its thousands marked");
    if (groups_may_be_numbers(&evidence->spaces, evidence->lengths_vary))
        return refuse_group(input, evidence->spaces.example, "its thousands marked");
    return !evidence->split_thousand.start ||
           refuse_group(input, evidence->split_thousand, "its thousands marked");
}

/* ---- Reading the list ---- */

typedef enum { IN_KEY, SEPARATOR, COMMENT, QUOTE, OPENING, CLOSING, END } CharClass;

static const unsigned char ascii_classes[128] = {
    ['\0'] = END,       [' '] = SEPARATOR,  ['\t'] = SEPARATOR, ['\n'] = SEPARATOR,
    ['\r'] = SEPARATOR, ['\f'] = SEPARATOR, ['\v'] = SEPARATOR, [','] = SEPARATOR,
    [';'] = SEPARATOR,  ['#'] = COMMENT,    ['`'] = COMMENT,    ['"'] = QUOTE,
    ['\''] = QUOTE,     ['['] = OPENING,    ['('] = OPENING,    ['{'] = OPENING,
    [']'] = CLOSING,    [')'] = CLOSING,    ['}'] = CLOSING,
};

/* The class of the character at `text`, which ends at `*next`. */
static inline CharClass class_at(const char *text, const char **next)
{
    *next = text + 1;
    if ((guchar)*text < 0x80)
        return ascii_classes[(guchar)*text];
    *next = g_utf8_next_char(text);
    gunichar character = plain_character(g_utf8_get_char(text));
    if (character == 0) /* invisible, so it cannot be meant to split a key */
        return g_ascii_isdigit(**next) ? IN_KEY : SEPARATOR;
    return character < 0x80 ? ascii_classes[character] : IN_KEY;
}

/* A quote inside a key is the mark of 1'000. */
static const char *end_of_key(const char *text)
{
    for (const char *next;; text = next) {
        while (*text >= '0' && *text <= '9')
            text++;
        CharClass kind = class_at(text, &next);
        if (kind != IN_KEY && kind != QUOTE)
            return text;
    }
}

/* NULL if the line does not close the quotation. */
static const char *end_of_quotation(const char *inside)
{
    for (const char *next; *inside != '\0' && *inside != '\n'; inside = next)
        if (class_at(inside, &next) == QUOTE && !g_ascii_isdigit(*next))
            return next;
    return NULL;
}

/* Quotes around the whole of '4 2 7 8' do not make it one key. */
static bool quotes_whole_list(const KeyReader *reader, Span quoted)
{
    if (reader->keys.count > 0 || quoted.end[strspn(quoted.end, " \n")] != '\0')
        return false;
    size_t separators = 0; /* a single comma is too little, as in "1,234" */
    for (const char *at = quoted.start; at < quoted.end; at++)
        separators += *at == ',' ? 1 : *at == ' ' || *at == ';' ? 2 : 0;
    return separators >= 2;
}

const char *find_pasted_list(const char *line)
{
    const char *bracket = line + strcspn(line, "[\n#,;");
    if (*bracket != '[')
        return NULL;
    const char *lead = bracket, *first = bracket + strspn(bracket, "[ \t\n\"'+-");
    while (lead > line && g_ascii_isspace(lead[-1]))
        lead--;
    bool labelled = lead > line && strchr("=:(", lead[-1]) && !g_ascii_isdigit(*line);
    return lead == line || (labelled && !g_ascii_isalpha(*first)) ? bracket : NULL;
}

typedef struct {
    size_t depth;
    const char *first;   /* the first opening bracket */
    const char *outside; /* the first key outside brackets */
} Brackets;

/* R prints `[1] 4 2 7`, and accountants write (5) for -5. */
static bool check_brackets(const Input *input, const Brackets *brackets)
{
    if (brackets->depth > 0)
        return input_refuse(input, brackets->first,
                            "a bracket is never closed: check that the list is complete");
    if (brackets->first && brackets->outside)
        return input_refuse(input, MAX(brackets->first, brackets->outside),
                            "some numbers are in brackets and some are not: keep only the "
                            "keys, and write a negative one as -5");
    return true;
}

bool read_key_list(KeyReader *reader, const char *start)
{
    Evidence evidence = {0};
    Brackets brackets = {0};
    const char *end = start + strlen(start);
    for (const char *at = start, *next; at < end; at = next) {
        CharClass kind = class_at(at, &next);
        if (kind == COMMENT && comment_text(at, DIALECT_STRICT)) {
            next = at + strcspn(at, "\n");
        } else if (kind == OPENING) {
            brackets.depth++;
            brackets.first = brackets.first ? brackets.first : at;
        } else if (kind == CLOSING) {
            brackets.depth -= brackets.depth > 0; /* a label may have opened it */
        } else if (kind != SEPARATOR) {
            const char *closed = kind == QUOTE ? end_of_quotation(next) : NULL;
            Span key = {at, closed ? closed : end_of_key(next)};
            if (closed && quotes_whole_list(reader, key)) {
                end = g_utf8_prev_char(closed);
                continue;
            }
            next = key.end = MIN(key.end, end);
            if (closed && g_utf8_next_char(g_utf8_next_char(at)) == closed)
                continue; /* an empty cell, "" */
            if (!key_reader_add(reader, key))
                return false;
            note_key(&evidence, key, reader->last_key);
            if (brackets.depth == 0 && !brackets.outside)
                brackets.outside = at;
        }
    }
    return check_brackets(&reader->input, &brackets) &&
           check_unambiguous(&evidence, &reader->input);
}
