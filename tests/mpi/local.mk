check_PROGRAMS += \
	tests/mpi/check_test \
	tests/mpi/checksum_test \
	tests/mpi/cxx_test \
	tests/mpi/endings_test \
	tests/mpi/files_test \
	tests/mpi/image_test \
	tests/mpi/objects_test \
	tests/mpi/programs_test \
	tests/mpi/requests_test \
	tests/mpi/tools_test \
	tests/mpi/types_test \
	tests/mpi/windows_test

EXTRA_DIST += \
	tests/mpi/check-build-systems \
	tests/mpi/compare-with-openmpi \
	tests/mpi/orders.py \
	tests/mpi/programs \
	tests/mpi/project

# It needs LLVM's tools, so 'make check' leaves it out.
EXTRA_PROGRAMS += tests/mpi/mach_o_test
CLEANFILES += tests/mpi/mach_o_test
