#include "report/format/html.h"

#include "report/format/svg.h"
#include "sim/units.h"

#include <string.h>

enum { MOST_CELLS = 20000 };

/* ---- Cards ---- */

void html_element(GString *html, const char *tag, const char *class_name, const char *text)
{
    if (class_name)
        g_string_append_printf(html, "<%s class=\"%s\">", tag, class_name);
    else
        g_string_append_printf(html, "<%s>", tag);
    svg_escape(html, text);
    g_string_append_printf(html, "</%s>", tag);
}

/* Flags are set as code, so that no line ends inside one. */
static void append_description(GString *html, const char *text)
{
    g_auto(GStrv) parts = g_regex_split_simple("(?<= )(--[a-z][^\\s,;]*)", text, 0, 0);
    g_string_append(html, "<dd>");
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 1)
            html_element(html, "code", NULL, parts[i]);
        else
            svg_escape(html, parts[i]);
    }
    g_string_append(html, "</dd>\n");
}

static void append_html_table(GString *html, const Table *table)
{
    size_t columns = table->columns->len, rows = table->cells->len / columns;
    size_t shown = MIN(rows, MAX(MOST_CELLS / columns, 2));
    g_string_append(html, "<div class=\"table\"><table><thead>");
    for (size_t row = 0; row < shown; row++) {
        g_string_append(html, "<tr>");
        for (size_t column = 0; column < columns; column++) {
            char alignment = table->columns->str[column];
            html_element(html, row == 0 ? "th" : "td",
                         alignment == 'r'   ? "number"
                         : alignment == 'l' ? "name"
                                            : NULL,
                         table->cells->pdata[row * columns + column]);
        }
        g_string_append(html, row == 0 ? "</tr></thead><tbody>\n" : "</tr>\n");
    }
    g_string_append(html, "</tbody></table></div>\n");
    if (shown < rows)
        g_string_append_printf(html,
                               "<p>These are the first %s of %s rows; --format csv has all.</p>",
                               psim_show_count(shown - 1).text, psim_show_count(rows - 1).text);
}

/* In both layouts, of which the page shows the one that suits its width. */
static void append_plot(GString *html, Figure *figure)
{
    g_string_append(html, "<div class=\"plot\">");
    figure->append_svg(html, figure);
    figure->is_narrow = true;
    figure->append_svg(html, figure);
    figure->is_narrow = false;
    g_string_append(html, "</div>\n");
}

/* Facts that follow each other share a list, so that their labels line up. */
static void append_html_block(GString *html, const Block *block, bool *is_in_list)
{
    if (*is_in_list != (block->label != NULL))
        g_string_append(html, *is_in_list ? "</dl>\n" : "<dl>");
    *is_in_list = block->label != NULL;
    if (block->label) {
        if (*block->label)
            html_element(html, "dt", NULL, block->label);
        append_description(html, block->text);
    } else if (block->text) {
        html_element(html, "p", NULL, block->text);
    } else if (block->table) {
        append_html_table(html, block->table);
    } else if (block->figure->append_svg) {
        append_plot(html, block->figure);
    }
}

/* From a section with a heading up to the next. */
static void append_card(GString *html, const Section *first, const Section *end)
{
    g_autoptr(GString) body = g_string_new(NULL);
    bool is_in_list = false;
    for (const Section *section = first; section == first || (section < end && !section->heading);
         section++)
        for (guint i = 0; i < section->blocks->len; i++)
            append_html_block(body, &g_array_index(section->blocks, Block, i), &is_in_list);
    if (body->len == 0)
        return;
    g_string_append_printf(html, "<section class=\"card%s\">",
                           first->place == CARD_NARROW ? "" : " wide");
    if (*first->heading)
        html_element(html, "h2", NULL, first->heading);
    g_string_append_printf(html, "%s%s</section>\n", body->str, is_in_list ? "</dl>\n" : "");
}

static void append_cards(GString *html, const Report *report, bool first_ones)
{
    const Section *sections = (const Section *)(void *)report->sections->data;
    for (guint i = 0; i < report->sections->len; i++)
        if (sections[i].heading && (sections[i].place == CARD_WIDE_AND_FIRST) == first_ones)
            append_card(html, &sections[i], sections + report->sections->len);
}

/* ---- The whole ---- */

typedef struct {
    const char *name, *text;
} Named;

/* A module comes after those that it imports. */
static const Named web_files[] = {
#include "generated/page.inc"
    {NULL, NULL},
};

static const char *text_named(const Named *list, const char *name)
{
    while (list->name && strcmp(list->name, name) != 0)
        list++;
    return list->text ? list->text : "";
}

/* A file on its own cannot import another, so the modules are joined and their imports dropped. */
static void append_module(GString *html, const char *source)
{
    for (const char *line; (line = strstr(source, "\nimport ")); source = strchr(line, ';') + 1)
        g_string_append_len(html, source, line - source);
    g_string_append(html, source);
}

static void append_scripts(GString *html, const Player *player)
{
    if (player)
        g_string_append_printf(html, "<script type=\"application/json\" id=\"run\">%s</script>\n",
                               player->run->str);
    g_string_append(html, "<script type=\"module\">\n");
    for (const Named *file = web_files; file->name; file++)
        if (player ? g_str_has_suffix(file->name, ".js") : strcmp(file->name, "theme.js") == 0)
            append_module(html, file->text);
    g_string_append(html, "</script>");
}

/* In one pass, so that braces in users' text mean nothing. */
static void fill_slots(GString *html, const char *source, const Named *slots)
{
    for (const char *slot; (slot = strstr(source, "{{")); source = strstr(slot, "}}") + 2) {
        g_autofree char *name = g_strndup(slot + 2, strcspn(slot + 2, "}"));
        g_string_append_len(html, source, slot - source);
        g_string_append(html, text_named(slots, name));
    }
    g_string_append(html, source);
}

void append_html(GString *html, const Report *report, const Player *player)
{
    g_autoptr(GString) title = g_string_new(NULL);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    g_autoptr(GString) cards = g_string_new(NULL);
    g_autoptr(GString) scripts = g_string_new(NULL);
    svg_escape(title, report->title);
    svg_escape(subtitle, report->subtitle);
    append_cards(cards, report, true);
    append_cards(cards, report, false);
    append_scripts(scripts, player);
    g_autofree char *styles =
        g_strconcat("<style>\n", text_named(web_files, "page.css"),
                    player ? text_named(web_files, "player.css") : "", "</style>", NULL);
    const Named slots[] = {
        {"title", title->str},
        {"subtitle", subtitle->str},
        {"styles", styles},
        {"headline", player ? player->headline->str : ""},
        {"alert", player ? player->alert->str : ""},
        {"player", player ? text_named(web_files, "player.html") : ""},
        {"cards", cards->str},
        {"scripts", scripts->str},
        {NULL, NULL},
    };
    fill_slots(html, text_named(web_files, "page.html"), slots);
}
