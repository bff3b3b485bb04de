AC_INIT([sum], [1])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC([mpicc])
AC_PROG_CXX([mpic++])
AC_PROG_RANLIB
AC_CHECK_HEADER([mpi.h], [], [AC_MSG_ERROR([mpi.h is missing])])
AC_CHECK_FUNCS([MPI_Reduce MPI_Comm_spawn])
AC_CHECK_SIZEOF([long])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
