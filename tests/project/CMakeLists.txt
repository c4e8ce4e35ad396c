get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
orrery_test(project LIBRARIES orrery::frame PROGRAMS orrery_tool orrery-host orrery_server
  ${modules}) # it installs them
target_compile_definitions(test-project-objects PRIVATE
  ORRERY_BUILD="${PROJECT_BINARY_DIR}"
  ORRERY_CMAKE="${CMAKE_COMMAND}"
  ORRERY_COMPILER="${CMAKE_CXX_COMPILER}")
set_tests_properties(project PROPERTIES COST 1000 TIMEOUT 1500) # the longest, so it starts first

# So that the linter sees the samples too.
add_library(project-samples OBJECT samples/ecs_alone.cpp samples/game.cpp)
target_link_libraries(project-samples PRIVATE orrery::orrery)
orrery_shaders(project-samples samples/sap.frag)
