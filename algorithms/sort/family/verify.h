/* Kept for code written against psim 0.1. */
#include "algorithms/sort/family/family.h"
