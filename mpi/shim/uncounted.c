/* Under `psim env`, CMake compiles all of a project for counting. Its programs that use no MPI run
 * without psim, and get this in place of the shim's counter. */
__attribute__((weak, visibility("hidden"))) void __sanitizer_cov_trace_pc(void);

void __sanitizer_cov_trace_pc(void)
{
}
