# The parts that a build may leave out, each with the libraries that only it needs.
option(ORRERY_WITH_GPU "The Vulkan renderer. Without it, games are drawn on the CPU" ON)
option(ORRERY_WITH_AUDIO "Sound. Without it, games are silent" ON)
option(ORRERY_WITH_NET "Online play and the relay" ON)
option(ORRERY_WITH_WORKBENCH "The workbench and `orrery dev`" ON)
include(CMakeDependentOption)
cmake_dependent_option(ORRERY_WITH_SERVER "Games as servers" ON ORRERY_WITH_NET OFF)
set(ORRERY_PARTS GPU AUDIO NET SERVER WORKBENCH)

set(settings "")
foreach(part IN LISTS ORRERY_PARTS)
  string(APPEND settings "set(ORRERY_WITH_${part} ${ORRERY_WITH_${part}})\n")
  # For orrery_game, which a parent project calls in a scope of its own.
  set_property(GLOBAL PROPERTY ORRERY_WITH_${part} ${ORRERY_WITH_${part}})
  string(APPEND settings
    "set_property(GLOBAL PROPERTY ORRERY_WITH_${part} ${ORRERY_WITH_${part}})\n")
  if(NOT ORRERY_WITH_${part} AND NOT ORRERY_SIMULATION_ONLY AND (ORRERY_TESTS OR ORRERY_BENCHMARKS))
    message(FATAL_ERROR "The tests and the benchmarks need every part, and ORRERY_WITH_${part} "
      "is off. Switch ORRERY_TESTS and ORRERY_BENCHMARKS off too.")
  endif()
endforeach()
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/orrery)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${package_folder}/orrery-parts.cmake CONTENT "${settings}")
