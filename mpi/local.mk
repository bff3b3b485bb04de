libpsim_a_SOURCES += \
	mpi/calls/cartesian.c \
	mpi/calls/collective.c \
	mpi/calls/collective.h \
	mpi/calls/communicator.c \
	mpi/calls/communicator.h \
	mpi/calls/completion.c \
	mpi/calls/environment.c \
	mpi/calls/group.c \
	mpi/calls/movement.c \
	mpi/calls/polling.c \
	mpi/calls/reduction.c \
	mpi/calls/replay.h \
	mpi/calls/request.h \
	mpi/calls/request_index.c \
	mpi/hot_path.c \
	mpi/libc/children.c \
	mpi/libc/files.c \
	mpi/libc/process.c \
	mpi/libc/random.c \
	mpi/libc/time.c \
	mpi/program.h \
	mpi/program/crash.c \
	mpi/program/findings.c \
	mpi/program/ending.h \
	mpi/program/image.c \
	mpi/program/image.h \
	mpi/program/program.c \
	mpi/rank/call.h \
	mpi/rank/last_words.c \
	mpi/rank/rank.h \
	mpi/rank/streams.c \
	mpi/rank/streams.h \
	mpi/rank/turns.h \
	mpi/types/arithmetic.c \
	mpi/types/buffer.h \
	mpi/types/datatype.c \
	mpi/types/datatype.h \
	mpi/types/derived.c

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

pkginclude_HEADERS = mpi/include/mpi.h mpi/include/mpi_functions.h mpi/include/psim.h
nodist_pkginclude_HEADERS = generated/include/mpi_sites.h
EXTRA_DIST += build-aux/list-mpi-sites mpi/psimcc.in mpi/psim.pc.in

nobase_pkginclude_HEADERS = $(public_headers)

# psimcc compiles the shim anew, so that it suits whichever compiler builds the program.
public_headers += mpi/shim/shim.c mpi/shim/shim.h

# It names folders, which 'make install prefix=...' may choose last of all.
pkgconfig_file = $(DESTDIR)$(libdir)/pkgconfig/psim.pc

install-data-hook:
	$(MKDIR_P) "$(DESTDIR)$(libdir)/pkgconfig"
	$(fill_in) $(srcdir)/mpi/psim.pc.in >"$(pkgconfig_file)" && chmod 644 "$(pkgconfig_file)"

uninstall-hook:
	rm -f "$(pkgconfig_file)"

BUILT_SOURCES += generated/include/mpi_sites.h
generated/include/mpi_sites.h: mpi/include/mpi_functions.h build-aux/list-mpi-sites
	$(AM_V_GEN)$(MKDIR_P) generated/include && \
	$(SHELL) $(srcdir)/build-aux/list-mpi-sites $(srcdir)/mpi/include/mpi_functions.h >$@

# psimcc writes a checksum of all installed headers into each program, and psim loads only programs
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
	-e 's|@srcdir[@]|$(srcdir)|' -e 's|@CC[@]|$(CC)|' -e 's|@LIBS[@]|$(LIBS)|' \
	-e 's|@PACKAGE_VERSION[@]|$(PACKAGE_VERSION)|' -e 's|@PACKAGE_STRING[@]|$(PACKAGE_STRING)|' \
	-e 's|@PSIMCC_CFLAGS[@]|$(PSIMCC_CFLAGS)|' -e 's|@PSIMCC_LDFLAGS[@]|$(PSIMCC_LDFLAGS)|' \
	-e 's|@GLIB_CFLAGS[@]|$(GLIB_CFLAGS)|'

psimcc: mpi/psimcc.in generated/checksum.h
	$(AM_V_GEN)$(fill_in) -e "s|@CHECKSUM[@]|$$(tr -cd 0-9 <generated/checksum.h)|" \
	  $(srcdir)/mpi/psimcc.in >$@ && chmod +x $@
