# In place of OrreryDependencies.cmake: the libraries that the simulation may use, as headers alone
# and under their usual targets' names. Any compiler can read the host's copies of those.
option(ORRERY_AVX2 "Compile for AVX2 and FMA, if the processor at hand has them" OFF)

find_package(Threads REQUIRED)

# The rest of the host's headers would pass for the target's own, so these are linked into a folder
# by themselves.
set(light_headers ${PROJECT_BINARY_DIR}/light-headers)
file(MAKE_DIRECTORY ${light_headers})
foreach(header boost/pfr.hpp fmt/format.h hwy/highway.h nlohmann/json.hpp xxhash.h)
  string(REGEX REPLACE "/.*" "" top ${header})
  string(MAKE_C_IDENTIFIER ORRERY_FOLDER_OF_${top} folder)
  find_path(${folder} ${header} PATHS /usr/local/include /usr/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK ${${folder}}/${top} ${light_headers}/${top} SYMBOLIC)
endforeach()

foreach(library Boost::headers fmt::fmt nlohmann_json::nlohmann_json PkgConfig::orrery_hwy)
  add_library(${library} INTERFACE IMPORTED)
  target_include_directories(${library} INTERFACE ${light_headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
# g++ 12 sees an overflow in fmt 9's own code that cannot happen.
target_compile_options(fmt::fmt INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overflow>)
target_compile_definitions(PkgConfig::orrery_hwy INTERFACE HWY_COMPILE_ONLY_STATIC)

# With no choice at run time, Highway uses only what the compiler is told that it may.
if(ORRERY_AVX2 AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND EXISTS /proc/cpuinfo)
  file(STRINGS /proc/cpuinfo has_avx2 REGEX "^flags.* avx2" LIMIT_COUNT 1)
  if(has_avx2)
    add_compile_options(-march=haswell -maes)
  endif()
endif()

# Stops at a module that links something which this build does not have.
function(orrery_require_light_links)
  get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
  foreach(module IN LISTS modules)
    get_target_property(libraries ${module} LINK_LIBRARIES)
    foreach(library IN LISTS libraries)
      if(library AND NOT TARGET ${library})
        message(FATAL_ERROR "${module} links ${library}, which the simulation alone does not have. "
          "In its orrery_module, move that to HEAVY_LIBRARIES and name the files that need it in "
          "HEAVY_SOURCES, or mark the whole module HEAVY.")
      endif()
    endforeach()
  endforeach()
endfunction()
