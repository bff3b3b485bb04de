AC_PREREQ([2.69])
AC_INIT([psim], [0.2.0])
AC_CONFIG_SRCDIR([sim/psim.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AS
AC_PROG_RANLIB
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_CANONICAL_HOST
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
LIBS="$LIBS -lm"

AC_CHECK_TYPE([unsigned __int128], [],
  [AC_MSG_ERROR([exact times need 128-bit integers: use gcc or clang on a 64-bit system])])

m4_ifndef([PKG_CHECK_MODULES], [m4_fatal([pkg-config is missing: install it, or run ./bootstrap])])
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.68])
AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_68], [The oldest GLib that psim works with.])
AC_DEFINE([GLIB_VERSION_MAX_ALLOWED], [GLIB_VERSION_2_68], [The compiler warns of newer functions.])
PKG_CHECK_MODULES([YAML], [yaml-0.1])
PKG_CHECK_MODULES([GSL], [gsl])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [],
  [AC_MSG_WARN([Check is missing: psim builds without it, but 'make check' does not])])

# PSIM_TRY_CFLAG(FLAG) adds FLAG to PSIM_CFLAGS if the compiler takes it.
AC_DEFUN([PSIM_TRY_CFLAG], [
  AC_MSG_CHECKING([whether $CC accepts $1])
  psim_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $1"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int answer;])],
    [AC_MSG_RESULT([yes]); PSIM_CFLAGS="$PSIM_CFLAGS $1"], [AC_MSG_RESULT([no])])
  CFLAGS=$psim_saved_cflags])
PSIM_CFLAGS="-std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes"
# Fused multiply-adds would make printed figures differ between hosts.
PSIM_TRY_CFLAG([-ffp-contract=off])
# A large frame must touch the guard below a process's stack, not jump over it.
PSIM_TRY_CFLAG([-fstack-clash-protection])
# Call sites in messages read the same wherever psim was built.
PSIM_TRY_CFLAG([-fmacro-prefix-map=$srcdir/=])
AC_SUBST([PSIM_CFLAGS])

AM_CONDITIONAL([BROWSER], [test "$host_os" = emscripten])
AC_ARG_ENABLE([ucontext],
  [AS_HELP_STRING([--enable-ucontext], [switch between processes by the portable, slow swapcontext])],
  [], [AS_CASE([$host_cpu], [x86_64|aarch64|arm64|wasm64], [enable_ucontext=no], [enable_ucontext=yes])])
AM_CONDITIONAL([USE_UCONTEXT], [test "$enable_ucontext" = yes])
AM_COND_IF([USE_UCONTEXT], [AC_DEFINE([PSIM_USE_UCONTEXT], [1], [Switch by swapcontext.])])
AC_CHECK_HEADER([valgrind/memcheck.h],
  [AC_DEFINE([PSIM_USE_VALGRIND], [1], [Tell valgrind about the stacks of processes.])])

# Users' programs.
AC_SEARCH_LIBS([dlopen], [dl])
AC_CHECK_HEADERS([elf.h])
AC_CHECK_FUNCS([backtrace fopencookie memfd_create])
AC_CHECK_DECLS([optreset], [], [], [#include <getopt.h>])
# psim needs no C++ compiler. With one, the shim's part for C++ is built ahead of time.
AC_ARG_VAR([CXX], [the C++ compiler that psimcxx runs])
AS_CASE([$CC], [*clang*], [AC_CHECK_TOOLS([CXX], [clang++ c++], [c++])],
  [AC_CHECK_TOOLS([CXX], [g++ c++], [c++])])
AC_MSG_CHECKING([whether $CXX works])
psim_has_cxx=no
echo '[#]include <random>' | $CXX -std=gnu++11 -fsyntax-only -x c++ - 2>&AS_MESSAGE_LOG_FD &&
  psim_has_cxx=yes
AC_MSG_RESULT([$psim_has_cxx])
AM_CONDITIONAL([HAVE_CXX], [test $psim_has_cxx = yes])
PSIMCC_CFLAGS=-fsanitize-coverage=trace-pc
AS_CASE([$PSIM_CFLAGS], [*-fstack-clash-protection*],
  [PSIMCC_CFLAGS="$PSIMCC_CFLAGS -fstack-clash-protection"])
# On ELF a program keeps its own symbols, has no variables but its own, and takes few mappings.
AS_CASE([$host_os], [darwin*],
  [PSIMCC_LDFLAGS="-bundle -undefined dynamic_lookup -Wl,-u,_psim_shim"],
  [PSIMCC_CFLAGS="$PSIMCC_CFLAGS -fno-plt -fno-semantic-interposition"
   PSIMCC_LDFLAGS="-shared -nostartfiles -Wl,-Bsymbolic,-z,norelro,-z,noseparate-code"
   PSIMCC_LDFLAGS="$PSIMCC_LDFLAGS,--gc-sections,-u,psim_shim,-u,main"])
AS_CASE([$host], [x86_64-*linux*|aarch64-*linux*], [PSIMCC_LDFLAGS="$PSIMCC_LDFLAGS,-e,psim_start"])
AC_SUBST([PSIMCC_CFLAGS])
AC_SUBST([PSIMCC_LDFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
