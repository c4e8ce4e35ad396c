get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
orrery_test(dev LIBRARIES orrery::codec orrery::frame nlohmann_json::nlohmann_json
  PROGRAMS orrery_tool orrery-host ${modules}) # it installs them
target_compile_definitions(test-dev-objects PRIVATE
  ORRERY_BUILD="${PROJECT_BINARY_DIR}" ORRERY_CMAKE="${CMAKE_COMMAND}")
if(TARGET gallery)
  add_dependencies(test-dev gallery)
endif()
set_tests_properties(dev PROPERTIES COST 900)
orrery_test_limit(dev 1500)

# So that the linter sees the starter projects too.
foreach(starter ecs pure)
  add_library(starter-${starter} OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/tools/starters/${starter}/game.cpp
    ${PROJECT_SOURCE_DIR}/tools/starters/${starter}/test.cpp)
  target_link_libraries(starter-${starter} PRIVATE orrery::orrery)
  target_compile_definitions(starter-${starter} PRIVATE ORRERY_ASSETS="assets")
endforeach()
