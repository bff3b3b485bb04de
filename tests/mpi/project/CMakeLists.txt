cmake_minimum_required(VERSION 3.10)
project(sum C CXX)
find_package(MPI REQUIRED)

set(KIND STATIC CACHE STRING "STATIC or SHARED")
add_library(count ${KIND} count.c)
if(KIND STREQUAL SHARED)
  # A twin of the same name, and a part that is not exported.
  add_library(twin STATIC count.c)
  set_target_properties(twin PROPERTIES OUTPUT_NAME count)
  target_link_libraries(count PRIVATE twin)
  install(TARGETS count EXPORT libraries DESTINATION lib)
  install(EXPORT libraries DESTINATION lib)
endif()
add_executable(serial serial.c)
target_link_libraries(serial count)

add_executable(sum sum.cpp)
target_link_libraries(sum MPI::MPI_CXX count)

# The older way, which passes on none of MPI's flags.
add_executable(plain plain.c)
target_include_directories(plain PRIVATE ${MPI_C_INCLUDE_PATH})
target_link_libraries(plain ${MPI_C_LIBRARIES} count)

enable_testing()
add_test(NAME sum COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 4 ${MPIEXEC_PREFLAGS}
                          $<TARGET_FILE:sum> ${MPIEXEC_POSTFLAGS})
set_tests_properties(sum PROPERTIES PASS_REGULAR_EXPRESSION "sum 10\n")

set_target_properties(sum PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS sum DESTINATION bin)
