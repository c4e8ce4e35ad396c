# A plain program, since a cross compiler has no GoogleTest. It is the same in every build.
get_property(modules GLOBAL PROPERTY ORRERY_LIGHT_MODULES)
get_property(plugins GLOBAL PROPERTY ORRERY_LIGHT_PLUGINS)
list(TRANSFORM plugins REPLACE "(.+)" "\"\\1\"")
list(JOIN plugins "," plugins)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(test-portability-objects OBJECT ${sources})
target_link_libraries(test-portability-objects PUBLIC ${modules} PkgConfig::orrery_hwy)
target_include_directories(test-portability-objects PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test-portability-objects PRIVATE "ORRERY_LIGHT_PLUGINS=${plugins}")
# Here it matters what the optimiser makes of the engine's templates.
orrery_optimise(test-portability-objects 1)
if(ORRERY_SIMULATION_ONLY OR CMAKE_CXX_COMPILER_ID STREQUAL GNU) # else its level differs
  target_precompile_headers(test-portability-objects REUSE_FROM orrery_precompiled)
endif()
orrery_own_target(test-portability-objects)

add_executable(test-portability)
target_link_libraries(test-portability PRIVATE test-portability-objects)
set_target_properties(test-portability PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME portability COMMAND test-portability check ${CMAKE_CURRENT_SOURCE_DIR}/pins.txt)
set_tests_properties(portability PROPERTIES TIMEOUT 600)
