#include "report/format/svg.h"

#include <math.h>
#include <string.h>

/* ---- Colours ---- */

const char *svg_colour(size_t index)
{
    static const char *const colours[SVG_COLOURS] = {
        "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#333333", "#f0e442",
    };
    return colours[index % SVG_COLOURS];
}

SvgShade svg_shade(double share)
{
    /* Five stops of viridis. */
    static const double stops[][3] = {
        {68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37},
    };
    double place = CLAMP(share, 0, 1) * (G_N_ELEMENTS(stops) - 1);
    size_t below = MIN((size_t)place, G_N_ELEMENTS(stops) - 2);
    unsigned rgb = 0;
    for (int i = 0; i < 3; i++) {
        double rise = stops[below + 1][i] - stops[below][i];
        rgb = rgb << 8 | (unsigned)lround(stops[below][i] + rise * (place - (double)below));
    }
    SvgShade shade;
    g_snprintf(shade.text, sizeof shade.text, "#%06x", rgb);
    return shade;
}

const char *svg_ink_on(const char *colour)
{
    guint64 rgb = g_ascii_strtoull(colour + 1, NULL, 16);
    guint64 brightness = (299 * (rgb >> 16) + 587 * (rgb >> 8 & 255) + 114 * (rgb & 255)) / 1000;
    return brightness > 135 ? "#000000" : "#ffffff";
}

/* ---- Text ---- */

void svg_escape(GString *svg, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* XML forbids these even as references, which is how g_markup_escape_text writes them. */
        bool forbidden = g_unichar_iscntrl(character) || character == 0xfffe || character == 0xffff;
        if (forbidden)
            g_string_append_c(svg, character == '\n' ? '\n' : ' ');
        else if (strchr("<>&\"'", *at))
            g_string_append_printf(svg, "&#%d;", *at);
        else
            g_string_append_unichar(svg, character);
    }
}

void svg_text(GString *svg, double x, double y, SvgAnchor anchor, double size, const char *style,
              const char *text)
{
    static const char *const anchors[] = {"", " text-anchor=\"middle\"", " text-anchor=\"end\""};
    g_string_append_printf(svg, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.4g\"%s%s%s>", x, y, size,
                           anchors[anchor], *style ? " " : "", style);
    svg_escape(svg, text);
    g_string_append(svg, "</text>\n");
}

double svg_text_width(const char *text, double size)
{
    double ems = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (strchr(" .,:;-()/*fijlrt", *at))
            ems += 0.33;
        else if (g_unichar_iswide(g_utf8_get_char(at)))
            ems += 1;
        else
            ems += g_ascii_isupper(*at) || strchr("mw%", *at) ? 0.8 : 0.58;
    }
    return ems * size;
}

/* ---- Shapes ---- */

void svg_begin(GString *svg, int width, int height, const char *title)
{
    g_string_append_printf(svg,
                           "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                           "viewBox=\"0 0 %d %d\" role=\"img\" fill=\"" SVG_INK "\" "
                           "font-family=\"Helvetica, Arial, sans-serif\">\n<title>",
                           width, height, width, height);
    svg_escape(svg, title);
    g_string_append(svg, "</title>\n");
    svg_rect(svg, 0, 0, width, height, "#ffffff", NULL);
}

void svg_end(GString *svg)
{
    g_string_append(svg, "</svg>\n");
}

static void end_shape(GString *svg, const char *element, const char *fill, const char *tip)
{
    g_string_append_printf(svg, " fill=\"%s\"", fill);
    if (!tip) {
        g_string_append(svg, "/>\n");
        return;
    }
    g_string_append(svg, "><title>");
    svg_escape(svg, tip);
    g_string_append_printf(svg, "</title></%s>\n", element);
}

void svg_rect(GString *svg, double x, double y, double width, double height, const char *fill,
              const char *tip)
{
    g_string_append_printf(svg, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"", x, y,
                           width, height);
    end_shape(svg, "rect", fill, tip);
}

void svg_line(GString *svg, double x1, double y1, double x2, double y2, const char *stroke,
              const char *style)
{
    g_string_append_printf(
        svg, "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\"%s%s/>\n", x1, y1,
        x2, y2, stroke, *style ? " " : "", style);
}

void svg_marker(GString *svg, double x, double y, size_t index, const char *fill, const char *tip)
{
    /* Seven, so that a shape meets a colour again only after 56 series. */
    static const char *const shapes[] = {
        "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0", /* circle */
        "m0-6l5.5 10h-11",                             /* triangle */
        "m-4-4h8v8h-8",                                /* square */
        "m0-6l6 6l-6 6l-6-6",                          /* diamond */
        "m0 6l5.5-10h-11",                             /* triangle, pointing down */
        "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4",            /* cross */
        "m6 0l-10 5.5v-11",                            /* triangle, pointing right */
    };
    g_string_append_printf(svg, "<path d=\"M%.1f %.1f%sz\"", x, y,
                           shapes[index % G_N_ELEMENTS(shapes)]);
    end_shape(svg, "path", fill, tip);
}
