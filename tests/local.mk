# A suite is one file, tests/AREA/NAME_test.c, and one line in a local.mk.
AM_DEFAULT_SOURCE_EXT = .c
LDADD = tests/libsupport.a $(psim_libraries) $(CHECK_LIBS)
TESTS = $(check_PROGRAMS)
AM_TESTS_ENVIRONMENT = export PSIM_SOURCE='$(abs_srcdir)' PSIM_BUILD='$(abs_builddir)';

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = \
	tests/support/command.c \
	tests/support/command.h \
	tests/support/jobs.c \
	tests/support/jobs.h \
	tests/support/main.c \
	tests/support/mpi_programs.c \
	tests/support/mpi_programs.h \
	tests/support/support.c \
	tests/support/support.h

include tests/fuzz/local.mk
include tests/input/local.mk
include tests/topologies/local.mk
include tests/sim/local.mk
include tests/collectives/local.mk
include tests/sorts/local.mk
include tests/computing/local.mk
include tests/cli/local.mk
include tests/clusters/local.mk
include tests/mpi/local.mk
include tests/registry/local.mk
include tests/bench/local.mk
include tests/reports/local.mk
include tests/study/local.mk
include tests/docs/local.mk
