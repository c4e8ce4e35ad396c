find_package(GTest REQUIRED CONFIG)
find_package(rapidcheck REQUIRED CONFIG)
set(ORRERY_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "Other people's files with known answers; the tests that need them skip when it is absent")

# Test code is not optimised, for a short build. The engine under test is the real one.
add_compile_options($<$<CONFIG:Release>:-O0>)
orrery_precompiled(orrery_test_precompiled <gtest/gtest.h>)
orrery_precompiled(orrery_game_test_precompiled <gtest/gtest.h> ${ORRERY_PLUGIN_HEADERS}
  <orrery/game/kinds.hpp> <orrery/game/running_game.hpp> <orrery/rules/rules.hpp>)
foreach(headers orrery_test_precompiled orrery_game_test_precompiled)
  target_link_libraries(${headers} PRIVATE GTest::gtest)
endforeach()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(orrery_test_support STATIC ${support})
target_include_directories(orrery_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(orrery_test_support PUBLIC orrery::core GTest::gtest_main rapidcheck)
target_compile_definitions(orrery_test_support PRIVATE
  ORRERY_TEST_DATA="${ORRERY_TEST_DATA}"
  ORRERY_SOURCE="${PROJECT_SOURCE_DIR}"
  ORRERY_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_precompile_headers(orrery_test_support REUSE_FROM orrery_test_precompiled)
orrery_own_target(orrery_test_support)

# The projects that tests build must link with an engine that is under a sanitizer.
set(slowness 1)
set(environment RC_PARAMS=seed=1)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=[a-z,]+")
  set(slowness 6)
  list(APPEND environment CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_MATCH_0}
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/others_leaks.txt:print_suppressions=0
    TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/others_races.txt)
endif()

function(orrery_test_limit name seconds)
  math(EXPR seconds "${seconds} * ${slowness}")
  set_tests_properties(${name} PROPERTIES TIMEOUT ${seconds})
endfunction()

# orrery_test(NAME [GAMES] [LIBRARIES target...] [PROGRAMS target...])
# Makes the program test-NAME from the sources in this folder. PROGRAMS are those that it runs.
# With GAMES, the headers for making and running a game are precompiled too.
function(orrery_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "GAMES" "" "LIBRARIES;PROGRAMS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(test-${name}-objects OBJECT ${sources})
  target_link_libraries(test-${name}-objects PUBLIC orrery_test_support ${test_LIBRARIES})
  set(headers orrery_test_precompiled)
  if(test_GAMES)
    set(headers orrery_game_test_precompiled)
  endif()
  target_precompile_headers(test-${name}-objects REUSE_FROM ${headers})
  orrery_own_target(test-${name}-objects)
  add_executable(test-${name})
  target_link_libraries(test-${name} PRIVATE test-${name}-objects)
  set_target_properties(test-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(test_PROGRAMS)
    add_dependencies(test-${name} ${test_PROGRAMS})
  endif()
  add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
  orrery_test_limit(${name} 600)
endfunction()

orrery_add_folders(.)
orrery_add_folders(plugins)
