# How the engine's own targets are built: flags, the compiler cache, unity builds and modules.

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(ORRERY_CCACHE ccache)
  if(ORRERY_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        ${ORRERY_CCACHE})
  endif()
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

# g++ builds a tenth faster if it seldom collects its garbage, where there is memory for that.
cmake_host_system_information(RESULT machine QUERY TOTAL_PHYSICAL_MEMORY NUMBER_OF_LOGICAL_CORES)
list(JOIN machine " / " quotient)
math(EXPR mebibytes_a_core ${quotient})
if(PROJECT_IS_TOP_LEVEL AND mebibytes_a_core GREATER 3500)
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=1500000>)
endif()

# Gives a target the project's warnings and joins its sources into one unit. Sources named
# *_simd.cpp stay apart, because Highway includes them once for each instruction set.
function(orrery_own_target target)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wno-missing-field-initializers>"
    -fno-semantic-interposition)
  if(ORRERY_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Werror>)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ORRERY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  get_target_property(apart ${target} SOURCES)
  list(FILTER apart INCLUDE REGEX "_simd\\.cpp$")
  set_source_files_properties(${apart} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# Another level than the build's. clang refuses one that is not its precompiled header's.
set(orrery_release_by_gcc $<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>)
function(orrery_optimise target level)
  target_compile_options(${target} PRIVATE $<${orrery_release_by_gcc}:-O${level}>)
endfunction()

set(ORRERY_STANDARD_HEADERS
  <algorithm> <array> <atomic> <cmath> <filesystem> <functional> <map> <memory> <mutex> <optional>
  <span> <string> <variant> <vector> <fmt/format.h> <boost/pfr/core.hpp>)

# An empty library that owns a precompiled header, for other targets to reuse.
function(orrery_precompiled target)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/empty.cpp)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  target_link_libraries(${target} PRIVATE fmt::fmt Boost::headers)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # Without this, ccache can hand clang a header that it takes for stale.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  target_precompile_headers(${target} PRIVATE ${ORRERY_STANDARD_HEADERS} ${ARGN})
endfunction()
orrery_precompiled(orrery_precompiled)
# For the plugins' simulation, and for what draws. The lint reads each without these.
set(ORRERY_PLUGIN_HEADERS <orrery/contracts/placement.hpp> <orrery/contracts/time.hpp>
  <orrery/game/plugin.hpp> <orrery/rules/commands.hpp> <orrery/rules/moments.hpp>)
orrery_precompiled(orrery_plugin_precompiled ${ORRERY_PLUGIN_HEADERS})
orrery_precompiled(orrery_game_precompiled ${ORRERY_PLUGIN_HEADERS} <orrery/frame/frame.hpp>
  <orrery/game/game.hpp> <orrery/ui/ui.hpp>)

# The examples are built like the engine. They share a precompiled header.
function(orrery_own_game target)
  orrery_own_target(${target})
  if(ORRERY_QUICK_EXAMPLES)
    orrery_optimise(${target} 1)
  endif()
  if(NOT CMAKE_CURRENT_SOURCE_DIR MATCHES "/examples/[^/]+$")
    return()
  endif()
  # As a library's code, which the header is compiled for.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE $<$<BOOL:${CMAKE_POSITION_INDEPENDENT_CODE}>:-fPIC>)
  target_precompile_headers(${target} REUSE_FROM orrery_game_precompiled)
endfunction()

# orrery_module(NAME [PAINT | HEAVY] [PUBLIC library...] [PRIVATE library...]
#               [HEAVY_SOURCES file...] [HEAVY_LIBRARIES library...]
#               [PART part [PART_SOURCES file...] [PART_LIBRARIES library...]])
# Makes orrery::NAME from the sources in this folder and below. Files named paint.* or paint_* are left to a
# second call with PAINT, so that a plugin's simulation links no drawing code.
#
# Where ORRERY_WITH_<part> is off, detail/absent.cpp (or paint_absent.cpp) takes the place of the
# PART_SOURCES, or of all the sources if none are named.
#
# What is heavy needs a compiled library, so ORRERY_SIMULATION_ONLY leaves it out. That build reads
# no further in a CMakeLists.txt than a call with HEAVY or PAINT, which is why this is a macro.
macro(orrery_module name)
  if(ORRERY_SIMULATION_ONLY AND ";${ARGN};" MATCHES ";(HEAVY|PAINT);")
    return()
  endif()
  orrery_add_module(${name} ${ARGN})
endmacro()

function(orrery_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module
    "PAINT;HEAVY" "PART" "PUBLIC;PRIVATE;HEAVY_SOURCES;HEAVY_LIBRARIES;PART_SOURCES;PART_LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(module_PAINT)
    list(FILTER sources INCLUDE REGEX "(^|/)paint[._][^/]*$")
  elseif(CMAKE_CURRENT_SOURCE_DIR MATCHES "/plugins/[^/]+$")
    list(FILTER sources EXCLUDE REGEX "(^|/)paint[._][^/]*$")
    if(NOT module_HEAVY)
      set_property(GLOBAL APPEND PROPERTY ORRERY_LIGHT_PLUGINS ${name})
    endif()
  endif()
  if(ORRERY_SIMULATION_ONLY)
    list(REMOVE_ITEM sources ${module_HEAVY_SOURCES} "")
  else()
    list(APPEND module_PRIVATE ${module_HEAVY_LIBRARIES})
  endif()
  if(module_PART)
    set(absent ${sources})
    list(FILTER absent INCLUDE REGEX "absent\\.cpp$")
    if(ORRERY_WITH_${module_PART})
      list(REMOVE_ITEM sources ${absent})
      list(APPEND module_PRIVATE ${module_PART_LIBRARIES})
      # As objects of their own, so that a test can link the stand-ins before them.
      set_source_files_properties(${module_PART_SOURCES} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      set_property(GLOBAL APPEND PROPERTY ORRERY_STAND_INS ${CMAKE_CURRENT_SOURCE_DIR}/${absent})
    elseif(module_PART_SOURCES)
      list(REMOVE_ITEM sources ${module_PART_SOURCES})
    else()
      set(sources ${absent})
    endif()
  endif()
  set(target orrery_${name})
  add_library(${target} STATIC ${sources})
  add_library(orrery::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  target_link_libraries(${target} PUBLIC ${module_PUBLIC} PRIVATE ${module_PRIVATE})
  set(headers orrery_precompiled)
  if(module_PAINT)
    set(headers orrery_game_precompiled)
  elseif(CMAKE_CURRENT_SOURCE_DIR MATCHES "/plugins/[^/]+$")
    set(headers orrery_plugin_precompiled)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
  orrery_own_target(${target})
  set_property(GLOBAL APPEND PROPERTY ORRERY_MODULES ${target})
  if(NOT module_HEAVY AND NOT module_PAINT)
    set_property(GLOBAL APPEND PROPERTY ORRERY_LIGHT_MODULES ${target})
  endif()
endfunction()

# Adds each folder under `parent` that has a CMakeLists.txt.
function(orrery_add_folders parent)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()
