/* Kept for code written against psim 0.1. */
#include "algorithms/collective/steps.h"
