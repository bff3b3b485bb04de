algorithm_sources += \
	algorithms/bsp/reduce.c

libpsim_a_SOURCES += \
	algorithms/bsp/bsp.c \
	algorithms/bsp/ledger.c

public_headers += \
	algorithms/bsp/barrier.h \
	algorithms/bsp/bsp.h \
	algorithms/bsp/ledger.h \
	algorithms/bsp/supersteps.h
