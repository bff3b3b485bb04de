# Built into psim, and installed as examples to copy.
shipped_machines = \
	configs/hypercube64.yaml \
	configs/ring16.yaml \
	configs/mesh8x8.yaml \
	configs/torus8x8.yaml \
	configs/tree63.yaml \
	configs/gpu.yaml \
	configs/cluster.yaml \
	configs/datacenter.yaml \
	configs/gigabit-ethernet.yaml \
	configs/infiniband-hdr.yaml \
	configs/nvlink.yaml \
	configs/paragon.yaml \
	configs/infiniband-cluster.yaml \
	configs/h100-servers.yaml \
	configs/course-pcs.yaml

machinesdir = $(pkgdatadir)/configs
dist_machines_DATA = $(shipped_machines)

BUILT_SOURCES += generated/machines.inc
generated/machines.inc: $(shipped_machines) Makefile
	$(AM_V_GEN)$(embed_files) $(shipped_machines)
