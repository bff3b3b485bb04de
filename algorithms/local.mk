# Algorithms are listed to users in the order of these lines.
algorithm_sources =
include algorithms/traffic/local.mk
include algorithms/collective/local.mk
include algorithms/broadcast/local.mk
include algorithms/reduce/local.mk
include algorithms/allreduce/local.mk
include algorithms/scan/local.mk
include algorithms/scatter/local.mk
include algorithms/gather/local.mk
include algorithms/allgather/local.mk
include algorithms/reduce_scatter/local.mk
include algorithms/alltoall/local.mk
include algorithms/barrier/local.mk
include algorithms/sort/local.mk
include algorithms/kernels/local.mk
include algorithms/bsp/local.mk

libpsim_a_SOURCES += \
	$(algorithm_sources) \
	algorithms/algorithm.c \
	algorithms/job.c \
	algorithms/registry.c

BUILT_SOURCES += generated/algorithms.inc
generated/algorithms.inc: $(algorithm_sources) Makefile
	$(AM_V_GEN)$(list_descriptors) PsimAlgorithm $(algorithm_sources)

public_headers += \
	algorithms/algorithm.h \
	algorithms/job.h \
	algorithms/job_limits.h \
	algorithms/program_options.h \
	algorithms/registry.h
