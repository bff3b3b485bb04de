#include "report/run/topics/topic.h"

#define ENTRY(name) extern const Topic name;
#include "generated/topics.inc"
#undef ENTRY

const Topic *const topics[] = {
#define ENTRY(name) &(name),
#include "generated/topics.inc"
#undef ENTRY
    NULL,
};
