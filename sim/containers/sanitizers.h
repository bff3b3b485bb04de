/* What AddressSanitizer and valgrind must know of stacks and memory; without them it is all empty.
 */
#ifndef PSIM_SIM_COROUTINE_SANITIZERS_H
#define PSIM_SIM_COROUTINE_SANITIZERS_H

#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define PSIM_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define PSIM_ASAN 1
#endif
#endif

#ifdef PSIM_ASAN
#include <sanitizer/asan_interface.h>
#define PSIM_MEMORY_IS_CHECKED 1
#define sanitizer_leave(fake_stack, bottom, size)                                                  \
    __sanitizer_start_switch_fiber(fake_stack, bottom, size)
#define sanitizer_arrive(fake_stack, old_bottom, old_size)                                         \
    __sanitizer_finish_switch_fiber(fake_stack, old_bottom, old_size)
#define sanitizer_forget_frames(start, size) ASAN_UNPOISON_MEMORY_REGION(start, size)
#else
#define PSIM_MEMORY_IS_CHECKED 0
#define sanitizer_leave(fake_stack, bottom, size) ((void)(fake_stack))
#define sanitizer_arrive(fake_stack, old_bottom, old_size) ((void)(fake_stack))
#define sanitizer_forget_frames(start, size) ((void)0)
#endif

#ifdef PSIM_USE_VALGRIND
#include <valgrind/memcheck.h>
#define sanitizer_add_stacks(start, size) VALGRIND_STACK_REGISTER(start, (start) + (size))
#define sanitizer_remove_stacks(id) VALGRIND_STACK_DEREGISTER(id)
/* Valgrind expects the 128-byte red zone below the frames as well. */
#define sanitizer_allow_frames(start, size) VALGRIND_MAKE_MEM_UNDEFINED((start)-128, (size) + 128)
#else
#define sanitizer_add_stacks(start, size) 0
#define sanitizer_remove_stacks(id) ((void)(id))
#define sanitizer_allow_frames(start, size) ((void)0)
#endif

#endif
