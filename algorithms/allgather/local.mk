algorithm_sources += \
	algorithms/allgather/ring.c \
	algorithms/allgather/doubling.c \
	algorithms/allgather/bruck.c \
	algorithms/allgather/grid.c
