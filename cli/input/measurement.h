/* Nothing of its own: include typography.h for refuse_text. */
#include "cli/input/numeral.h"
#include "cli/input/typography.h"
