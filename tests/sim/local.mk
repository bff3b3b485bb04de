engine_suites = \
	tests/sim/background_test \
	tests/sim/containers_test \
	tests/sim/endings_test \
	tests/sim/errands_test \
	tests/sim/messages_test \
	tests/sim/model_test \
	tests/sim/threads_test
check_PROGRAMS += $(engine_suites)

EXTRA_DIST += \
	tests/sim/processes.h \
	tests/sim/reference/cases.py \
	tests/sim/reference/machine.py \
	tests/sim/reference/networks.py \
	tests/sim/reference/ranks.py

# Enough to try a new compiler or processor; for another processor, set LOG_COMPILER to an emulator.
.PHONY: check-engine
check-engine: $(BUILT_SOURCES)
	$(MAKE) $(AM_MAKEFLAGS) check check_PROGRAMS='$(engine_suites)'
