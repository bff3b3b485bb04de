/* Writing SVG. All text is escaped, and no ids or style sheets are used, so that several pictures
 * can share an HTML page. `style` is further attributes, written as they are. */
#ifndef PSIM_REPORT_FORMAT_SVG_H
#define PSIM_REPORT_FORMAT_SVG_H

#include <glib.h>
#include <stdbool.h>

#define SVG_INK "#222222"
#define SVG_FAINT_INK "#666666"
#define SVG_GRID "#e3e3e3"
#define SVG_ABSENT "#eeeeee"

/* Colours that the colour-blind can tell apart (Okabe and Ito's); after the last they repeat. */
enum { SVG_COLOURS = 8 };
const char *svg_colour(size_t index);

/* A colour from dark at 0 to light at 1, which keeps its order in grey too. */
typedef struct {
    char text[8];
} SvgShade;
SvgShade svg_shade(double share);

/* Black or white, whichever can be read on a colour written as #rrggbb. */
const char *svg_ink_on(const char *colour);

/* Safe in an element and in a quoted attribute, in XML and in HTML. */
void svg_escape(GString *svg, const char *text);

/* On a white ground. `title` is for screen readers. */
void svg_begin(GString *svg, int width, int height, const char *title);
void svg_end(GString *svg);

/* `tip` shows under the pointer, and may be NULL. */
void svg_rect(GString *svg, double x, double y, double width, double height, const char *fill,
              const char *tip);
void svg_line(GString *svg, double x1, double y1, double x2, double y2, const char *stroke,
              const char *style);

/* Each index has a shape of its own, so that colour is never the only clue. */
void svg_marker(GString *svg, double x, double y, size_t index, const char *fill, const char *tip);
enum { SVG_DARK_CIRCLE = 14 }; /* the index of that marker and colour */

typedef enum { SVG_START, SVG_MIDDLE, SVG_END } SvgAnchor;

/* `y` is the baseline. */
void svg_text(GString *svg, double x, double y, SvgAnchor anchor, double size, const char *style,
              const char *text);

/* An estimate that errs on the wide side, since the reader's font is not known. */
double svg_text_width(const char *text, double size);

#endif
