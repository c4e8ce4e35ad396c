get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
orrery_test(project LIBRARIES orrery::frame PROGRAMS orrery_tool orrery-host orrery_server material sprout
  lean-material lean-platformer
  ${modules}) # it installs them
target_compile_definitions(test-project-objects PRIVATE
  ORRERY_BUILD="${PROJECT_BINARY_DIR}"
  ORRERY_CMAKE="${CMAKE_COMMAND}"
  ORRERY_COMPILER="${CMAKE_CXX_COMPILER}")
set_tests_properties(project PROPERTIES COST 1000) # the longest, so it starts first
orrery_test_limit(project 1500)

# With the stand-ins of the optional parts ahead of the libraries, the linker takes none of those.
get_property(stand_ins GLOBAL PROPERTY ORRERY_STAND_INS)
add_library(project-stand-ins OBJECT ${stand_ins})
target_link_libraries(project-stand-ins PRIVATE orrery::core)
orrery_own_target(project-stand-ins)
foreach(game material platformer)
  add_executable(lean-${game} $<TARGET_OBJECTS:project-stand-ins>
    $<FILTER:$<TARGET_OBJECTS:${game}>,EXCLUDE,orrery-main-workbench>)
  orrery_main(lean-${game} play_main)
  target_link_libraries(lean-${game} PRIVATE orrery::orrery)
  target_link_options(lean-${game} PRIVATE -Wl,--as-needed)
  set_target_properties(lean-${game} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  add_dependencies(lean-${game} ${game})
endforeach()

# So that the linter sees the samples too.
add_library(project-samples OBJECT samples/ecs_alone.cpp samples/game.cpp)
target_link_libraries(project-samples PRIVATE orrery::orrery)
orrery_shaders(project-samples samples/sap.frag)
add_library(project-hearth OBJECT EXCLUDE_FROM_ALL
  hearth/game.cpp hearth/paint_screens.cpp hearth/paint_yard.cpp hearth/test.cpp)
target_link_libraries(project-hearth PRIVATE orrery::orrery)
target_compile_definitions(project-hearth PRIVATE ORRERY_NO_MAIN ORRERY_ASSETS="assets")
orrery_own_target(project-hearth)
set_target_properties(project-hearth PROPERTIES UNITY_BUILD OFF)
