algorithm_sources += \
	algorithms/alltoall/pairwise.c \
	algorithms/alltoall/hypercube.c \
	algorithms/alltoall/bruck.c \
	algorithms/alltoall/grid.c \
	algorithms/alltoall/stripes.c

public_headers += algorithms/alltoall/stripes.h
