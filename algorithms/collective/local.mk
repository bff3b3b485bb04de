libpsim_a_SOURCES += \
	algorithms/collective/blocks.c \
	algorithms/collective/collective.c \
	algorithms/collective/cost.c \
	algorithms/collective/families.c \
	algorithms/collective/operator.c \
	algorithms/collective/pipeline.c \
	algorithms/collective/steps.c \
	algorithms/collective/trial.c \
	algorithms/collective/two_trees.c

public_headers += \
	algorithms/collective/binary_tree.h \
	algorithms/collective/binomial_tree.h \
	algorithms/collective/blocks.h \
	algorithms/collective/chain.h \
	algorithms/collective/collective.h \
	algorithms/collective/cost.h \
	algorithms/collective/esbt.h \
	algorithms/collective/fold.h \
	algorithms/collective/grid.h \
	algorithms/collective/halving.h \
	algorithms/collective/operator.h \
	algorithms/collective/pairing.h \
	algorithms/collective/pipeline.h \
	algorithms/collective/steps.h \
	algorithms/collective/trial.h \
	algorithms/collective/two_trees.h
