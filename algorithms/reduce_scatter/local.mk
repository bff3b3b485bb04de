algorithm_sources += \
	algorithms/reduce_scatter/ring.c \
	algorithms/reduce_scatter/halving.c \
	algorithms/reduce_scatter/pairwise.c
