# Each folder lists its own files in a local.mk.

mpi_includes = -I$(srcdir)/mpi/include -Igenerated/include
AM_CPPFLAGS = -include config.h -I$(srcdir) $(mpi_includes) \
	$(GLIB_CFLAGS) $(YAML_CFLAGS) $(GSL_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = $(PSIM_CFLAGS)
psim_libraries = libcli.a libpsim.a $(GLIB_LIBS) $(YAML_LIBS) $(GSL_LIBS)

lib_LIBRARIES = libpsim.a
noinst_LIBRARIES = libcli.a
libpsim_a_SOURCES =
libcli_a_SOURCES =
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = bootstrap build-aux/embed-files build-aux/list-descriptors build-aux/make-deb

# Registries are written from the source lists, so that a new algorithm, topology or command
# needs only its file and its line in a local.mk.
list_descriptors = $(MKDIR_P) generated && $(SHELL) $(srcdir)/build-aux/list-descriptors $@ $(srcdir)
embed_files = $(MKDIR_P) generated && $(SHELL) $(srcdir)/build-aux/embed-files $@ $(srcdir)

include sim/local.mk
include topologies/local.mk
include algorithms/local.mk
include mpi/local.mk
include study/local.mk
include report/local.mk
include cli/local.mk
include configs/local.mk
include playground/local.mk
include docs/local.mk
include tests/local.mk

.PHONY: deb
deb: dist
	$(SHELL) $(srcdir)/build-aux/make-deb $(distdir).tar.gz
