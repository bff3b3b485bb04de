check_PROGRAMS += \
	tests/mpi/checksum_test \
	tests/mpi/endings_test \
	tests/mpi/programs_test \
	tests/mpi/tools_test

EXTRA_DIST += tests/mpi/compare-with-openmpi tests/mpi/programs
