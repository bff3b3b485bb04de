algorithm_sources += \
	algorithms/broadcast/linear.c \
	algorithms/broadcast/binomial.c \
	algorithms/broadcast/chain.c \
	algorithms/broadcast/binary_tree.c \
	algorithms/broadcast/two_tree.c \
	algorithms/broadcast/esbt.c \
	algorithms/broadcast/scatter_allgather.c
