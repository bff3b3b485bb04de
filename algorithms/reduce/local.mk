algorithm_sources += \
	algorithms/reduce/linear.c \
	algorithms/reduce/binomial.c \
	algorithms/reduce/chain.c \
	algorithms/reduce/binary_tree.c \
	algorithms/reduce/two_tree.c \
	algorithms/reduce/esbt.c \
	algorithms/reduce/rabenseifner.c
