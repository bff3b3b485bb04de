bench_programs = tests/bench/growth tests/bench/measure tests/bench/qsort
EXTRA_PROGRAMS += $(bench_programs)
CLEANFILES += $(bench_programs)
EXTRA_DIST += tests/bench/ring.cpp tests/bench/run tests/bench/traffic.c
tests_bench_growth_LDADD = $(psim_libraries)
tests_bench_measure_LDADD = $(psim_libraries)
tests_bench_qsort_LDADD = $(psim_libraries)

.PHONY: bench bench-programs
bench-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(bench_programs)
bench: bench-programs
	$(SHELL) $(srcdir)/tests/bench/run . $(ROWS)
