topology_sources = \
	topologies/full.c \
	topologies/ring.c \
	topologies/mesh.c \
	topologies/torus.c \
	topologies/hypercube.c \
	topologies/tree.c \
	topologies/fat_tree.c \
	topologies/omega.c \
	topologies/graph.c

libpsim_a_SOURCES += \
	$(topology_sources) \
	topologies/drawing.c \
	topologies/graph.h \
	topologies/graph_building.c \
	topologies/grid.c \
	topologies/grid.h \
	topologies/grid_embedding.c \
	topologies/topologies.c

BUILT_SOURCES += generated/topologies.inc
generated/topologies.inc: $(topology_sources) Makefile
	$(AM_V_GEN)$(list_descriptors) PsimTopology psim_topologies $(topology_sources)

public_headers += topologies/topologies.h
