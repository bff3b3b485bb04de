#include "report/run/topics/topic.h"

#include "generated/topics.inc" /* defines topics */
