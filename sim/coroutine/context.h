/* The switch from one stack to another: switch.S on x86-64 and arm64, ucontext.c elsewhere, and
 * playground/context.c in a browser. A context is the address, on its own stack, at which its
 * registers were saved. */
#ifndef PSIM_SIM_COROUTINE_CONTEXT_H
#define PSIM_SIM_COROUTINE_CONTEXT_H

#include <stddef.h>

/* How many bytes below a context may still be in use. */
#ifdef PSIM_USE_UCONTEXT
enum { PSIM_CONTEXT_SLACK = 256 };
#else
enum { PSIM_CONTEXT_SLACK = 0 };
#endif

/* A context that calls `entry`, which must not return. bottom + size is a multiple of 16. */
void *psim_context_make(char *bottom, size_t size, void (*entry)(void));

/* Goes on in `load`, and returns when someone loads what was put in `*save`. */
void psim_context_switch(void **save, void *load);

/* The same from one coroutine to another, and faster where `load` was saved by the same chain of
 * calls. */
void psim_context_switch_to_like(void **save, void *load);

#endif
