if !BROWSER
libpsim_a_SOURCES += \
	mpi/calls/attributes.c \
	mpi/calls/cartesian.c \
	mpi/calls/choices.c \
	mpi/calls/collective.c \
	mpi/calls/collective.h \
	mpi/calls/collective_log.c \
	mpi/calls/communicator.c \
	mpi/calls/communicator.h \
	mpi/calls/completion.c \
	mpi/calls/direct.c \
	mpi/calls/distributed_graph.c \
	mpi/calls/environment.c \
	mpi/calls/errors.c \
	mpi/calls/errors.h \
	mpi/calls/fortran.c \
	mpi/calls/generalized.c \
	mpi/calls/graph.c \
	mpi/calls/group.c \
	mpi/calls/inter_collectives.c \
	mpi/calls/intercommunicator.c \
	mpi/calls/memory.c \
	mpi/calls/movement.c \
	mpi/calls/operator.c \
	mpi/calls/operator.h \
	mpi/calls/pending_buffers.c \
	mpi/calls/persistent.c \
	mpi/calls/polling.c \
	mpi/calls/probe.c \
	mpi/calls/profiling.c \
	mpi/calls/reduction.c \
	mpi/calls/replay.h \
	mpi/calls/request.h \
	mpi/calls/request_index.c \
	mpi/calls/schedule.c \
	mpi/calls/schedule.h \
	mpi/calls/topology.c \
	mpi/calls/topology.h \
	mpi/files/access.c \
	mpi/files/datarep.c \
	mpi/files/datarep.h \
	mpi/files/errors.c \
	mpi/files/file.c \
	mpi/files/file.h \
	mpi/files/pointers.c \
	mpi/files/transfer.c \
	mpi/files/view.c \
	mpi/files/view.h \
	mpi/hot_path.c \
	mpi/image/copy.c \
	mpi/image/elf.c \
	mpi/image/image.c \
	mpi/image/image.h \
	mpi/image/mach_o.c \
	mpi/image/sites.c \
	mpi/image/sites.h \
	mpi/journal.h \
	mpi/libc/children.c \
	mpi/libc/files.c \
	mpi/libc/libc.h \
	mpi/libc/process.c \
	mpi/libc/random.c \
	mpi/libc/time.c \
	mpi/libc/variables.c \
	mpi/objects/attributes.c \
	mpi/objects/info.c \
	mpi/objects/labels.c \
	mpi/objects/labels.h \
	mpi/objects/objects.h \
	mpi/program.h \
	mpi/program/crash.c \
	mpi/program/ending.h \
	mpi/program/findings.c \
	mpi/program/functions.c \
	mpi/program/program.c \
	mpi/rank/call.h \
	mpi/rank/journal.c \
	mpi/rank/journal.h \
	mpi/rank/last_words.c \
	mpi/rank/rank.h \
	mpi/rank/streams.c \
	mpi/rank/streams.h \
	mpi/rank/turns.h \
	mpi/types/arithmetic.c \
	mpi/types/buffer.h \
	mpi/types/constructors.c \
	mpi/types/datatype.c \
	mpi/types/datatype.h \
	mpi/types/derived.c \
	mpi/types/derived.h \
	mpi/types/external.c \
	mpi/types/external.h \
	mpi/types/packing.c \
	mpi/types/staging.c \
	mpi/types/staging.h \
	mpi/windows/access.c \
	mpi/windows/attributes.c \
	mpi/windows/conflicts.c \
	mpi/windows/epochs.c \
	mpi/windows/locks.c \
	mpi/windows/window.c \
	mpi/windows/window.h
endif

# Compiled as part of mpi/hot_path.c.
EXTRA_DIST += \
	mpi/calls/point_to_point.c \
	mpi/calls/replay.c \
	mpi/calls/request.c \
	mpi/rank/call.c \
	mpi/rank/rank.c \
	mpi/rank/turns.c \
	mpi/types/buffer.c

# ---- What users build against ----

# build-aux/list-mpi-functions makes all bindings from the prototypes in these.
mpi_prototypes = \
	$(srcdir)/mpi/include/mpi_functions.h \
	$(srcdir)/mpi/include/mpi_topologies.h \
	$(srcdir)/mpi/include/mpi_datatypes.h \
	$(srcdir)/mpi/include/mpi_objects.h \
	$(srcdir)/mpi/include/mpi_windows.h \
	$(srcdir)/mpi/include/mpi_files.h

pkginclude_HEADERS = \
	$(mpi_prototypes) \
	mpi/include/mpi.h \
	mpi/include/mpi_missing.h \
	mpi/include/mpi_sites.h \
	mpi/include/psim.h
nodist_pkginclude_HEADERS = generated/include/mpi_table.h
EXTRA_DIST += build-aux/list-mpi-functions mpi/psimcc.in mpi/psim.pc.in

nobase_pkginclude_HEADERS = $(public_headers)

# psimcxx compiles the shim's part for C++ anew where a program has another C++ library, and
# start.S for each program.
public_headers += mpi/shim/cxx.cpp mpi/shim/link.h mpi/shim/shim.h mpi/shim/start.S

# It names folders, which 'make install prefix=...' may choose last of all.
pkgconfig_file = $(DESTDIR)$(libdir)/pkgconfig/psim.pc

install-data-hook:
	$(MKDIR_P) "$(DESTDIR)$(libdir)/pkgconfig"
	$(fill_in) $(srcdir)/mpi/psim.pc.in >"$(pkgconfig_file)" && chmod 644 "$(pkgconfig_file)"

uninstall-hook:
	rm -f "$(pkgconfig_file)" "$(DESTDIR)$(bindir)/psimcxx"
	if cd "$(DESTDIR)$(shimdir)" 2>/dev/null; then $(unlink_names); fi

BUILT_SOURCES += generated/include/mpi_table.h
generated/include/mpi_table.h: $(mpi_prototypes) build-aux/list-mpi-functions
	$(AM_V_GEN)$(MKDIR_P) generated/include && \
	$(SHELL) $(srcdir)/build-aux/list-mpi-functions $(mpi_prototypes) >$@

# The shim in each program holds a checksum of all installed headers, and psim loads only programs
# with its own. So a program that was built for other structs is refused, whatever its version.
installed_headers = $(pkginclude_HEADERS) $(nodist_pkginclude_HEADERS) $(public_headers)
BUILT_SOURCES += generated/checksum.h
generated/checksum.h: $(installed_headers) Makefile
	$(AM_V_GEN)for header in $(installed_headers); do \
	  if test -f $$header; then cksum <$$header; else cksum <$(srcdir)/$$header; fi; \
	done | LC_ALL=C sort | cksum | sed 's/\([0-9]*\).*/#define HEADERS_CHECKSUM "\1"/' >$@

bin_SCRIPTS = psimcc
CLEANFILES += psimcc

# Installation folders are known only to make, so config.status cannot fill them in.
fill_in = sed -e 's|@pkgincludedir[@]|$(pkgincludedir)|' -e 's|@libdir[@]|$(libdir)|' \
	-e 's|@srcdir[@]|$(srcdir)|' -e 's|@CC[@]|$(CC)|' -e 's|@CXX[@]|$(CXX)|' \
	-e 's|@PACKAGE_VERSION[@]|$(PACKAGE_VERSION)|' -e 's|@PACKAGE_STRING[@]|$(PACKAGE_STRING)|' \
	-e 's|@PSIMCC_CFLAGS[@]|$(PSIMCC_CFLAGS)|' -e 's|@PSIMCC_LDFLAGS[@]|$(PSIMCC_LDFLAGS)|' \
	-e 's|@GLIB_CFLAGS[@]|$(GLIB_CFLAGS)|' -e 's|@LIBS[@]|$(LIBS)|'

psimcc: mpi/psimcc.in Makefile
	$(AM_V_GEN)$(fill_in) $(srcdir)/mpi/psimcc.in >$@ && chmod +x $@

# ---- lib/psim: what is linked into programs, and what 'psim env' points to ----

# psim and psimcc find it from where they are, in the build's folder too.
shimdir = $(bindir)/../lib/psim
shim_DATA = lib/psim/libpsimmpi.a lib/psim/toolchain.cmake lib/psim/uncounted.o
shim_objects = lib/psim/shim.o
if HAVE_CXX
shim_DATA += lib/psim/cxx.o
shim_objects += lib/psim/cxx.o
endif
EXTRA_DIST += mpi/shim/shim.c mpi/shim/uncounted.c mpi/toolchain.cmake
CLEANFILES += $(shim_DATA) lib/psim/links lib/psim/shim.o psimcxx

# Without CFLAGS: a sanitizer would follow the shim into programs, and so would lines of its source.
shim_flags = -O2 -Wall -Wextra -fPIC -fno-stack-protector -ffunction-sections -include config.h \
	-I. -I$(srcdir) $(mpi_includes)

lib/psim/shim.o: mpi/shim/shim.c generated/checksum.h
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(shim_flags) -c $(srcdir)/mpi/shim/shim.c -o $@
lib/psim/uncounted.o: mpi/shim/uncounted.c
	$(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(shim_flags) -c $(srcdir)/mpi/shim/uncounted.c -o $@
lib/psim/cxx.o: mpi/shim/cxx.cpp generated/checksum.h
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	$(CXX) -std=gnu++11 $(shim_flags) -c $(srcdir)/mpi/shim/cxx.cpp -o $@
lib/psim/libpsimmpi.a: $(shim_objects)
	$(AM_V_AR)rm -f $@ && $(AR) $(ARFLAGS) $@ $(shim_objects) && $(RANLIB) $@
lib/psim/toolchain.cmake: mpi/toolchain.cmake
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cat $(srcdir)/mpi/toolchain.cmake >$@

# In the current folder, MPI's names for the library, and for the programs that are in $$programs
# as seen from bin/. Where case does not count, mpiCC is there already.
link_names = for name in mpi mpi_cxx mpich; do ln -sf libpsimmpi.a lib$$name.a; done && \
	$(MKDIR_P) bin && cd bin && \
	for name in mpicc mpicxx mpic++; do ln -sf "$$programs/psimcc" $$name; done && \
	for name in mpirun mpiexec psimrun; do ln -sf "$$programs/psimrun" $$name; done && \
	{ test -h mpiCC || ln -s mpicc mpiCC; }
unlink_names = rm -rf bin libmpi.a libmpi_cxx.a libmpich.a

all-local: lib/psim/links
lib/psim/links: Makefile
	$(AM_V_GEN)ln -sf psimcc psimcxx && $(MKDIR_P) lib/psim && \
	(cd lib/psim && programs=../../.. && $(link_names)) && touch $@

clean-local:
	if cd lib/psim 2>/dev/null; then $(unlink_names); fi

install-exec-hook:
	ln -sf psimcc "$(DESTDIR)$(bindir)/psimcxx"
	$(MKDIR_P) "$(DESTDIR)$(shimdir)"
	cd "$(DESTDIR)$(shimdir)" && programs="../../../$$(basename "$(bindir)")" && $(link_names)
