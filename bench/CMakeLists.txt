find_package(benchmark REQUIRED CONFIG)
add_executable(orrery-bench)
target_link_libraries(orrery-bench PRIVATE benchmark::benchmark_main)

# orrery_bench(NAME LIBRARIES target...)
# Adds the cases in this folder to orrery-bench. The target bench-NAME, built on request, holds
# them alone.
function(orrery_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 bench "" "" "LIBRARIES")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(bench-${name}-objects OBJECT ${sources})
  target_link_libraries(bench-${name}-objects PUBLIC benchmark::benchmark ${bench_LIBRARIES})
  target_precompile_headers(bench-${name}-objects REUSE_FROM orrery_precompiled)
  orrery_own_target(bench-${name}-objects)
  target_link_libraries(orrery-bench PRIVATE bench-${name}-objects)
  add_executable(bench-${name} EXCLUDE_FROM_ALL)
  target_link_libraries(bench-${name} PRIVATE bench-${name}-objects benchmark::benchmark_main)
endfunction()

orrery_add_folders(.)
