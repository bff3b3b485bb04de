# The headers that are installed. Other folders add theirs; once released, none may go.
public_headers = \
	sim/coroutine/stack_mode.h \
	sim/error.h \
	sim/exact.h \
	sim/machine.h \
	sim/observer.h \
	sim/psim.h \
	sim/random.h \
	sim/roofline.h \
	sim/simulation.h \
	sim/topology.h \
	sim/units.h

libpsim_a_SOURCES += \
	sim/background.c \
	sim/background.h \
	sim/computing.c \
	sim/containers/event_queue.h \
	sim/containers/heap.h \
	sim/containers/ordered_set.c \
	sim/containers/ordered_set.h \
	sim/containers/sanitizers.h \
	sim/containers/ticket_queue.c \
	sim/containers/ticket_queue.h \
	sim/coroutine/context.h \
	sim/coroutine/coroutine.h \
	sim/coroutine/stack_memory.h \
	sim/deadlock.c \
	sim/engine.h \
	sim/errands.c \
	sim/errands.h \
	sim/error.c \
	sim/exact.c \
	sim/hot_path.c \
	sim/intern.c \
	sim/intern.h \
	sim/machine.c \
	sim/process.c \
	sim/random.c \
	sim/request.h \
	sim/request_search.c \
	sim/roofline.c \
	sim/simulation.c \
	sim/stop.c \
	sim/units.c \
	sim/wildcards.h

# Included by sim/hot_path.c.
EXTRA_DIST += \
	sim/containers/event_queue.c \
	sim/containers/heap.c \
	sim/coroutine/coroutine.c \
	sim/matching.c \
	sim/memory.c \
	sim/messaging.c \
	sim/network.c \
	sim/pipelined.c \
	sim/rounds.c

if !BROWSER
libpsim_a_SOURCES += sim/coroutine/stack_memory.c
if USE_UCONTEXT
libpsim_a_SOURCES += sim/coroutine/ucontext.c
else
libpsim_a_SOURCES += sim/coroutine/switch.S
endif
endif
