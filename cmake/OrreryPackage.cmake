# The target orrery::orrery, which is the whole engine but the server, and what `cmake --install` writes.
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
list(REMOVE_ITEM modules orrery_server)
set_property(GLOBAL PROPERTY ORRERY_MODULES ${modules})
add_library(orrery_orrery INTERFACE)
add_library(orrery::orrery ALIAS orrery_orrery)
set_target_properties(orrery_orrery PROPERTIES EXPORT_NAME orrery)
target_link_libraries(orrery_orrery INTERFACE ${modules})

# orrery::server brings all that needs no window or GPU, so that any game's code links with it.
if(ORRERY_WITH_SERVER)
  set(windowless ${modules})
  list(REMOVE_ITEM windowless orrery_app orrery_dev orrery_gpu orrery_workbench)
  target_link_libraries(orrery_server INTERFACE ${windowless})
  install(TARGETS orrery_server EXPORT orrery-targets)
endif()
if(NOT ORRERY_WITH_WORKBENCH)
  target_compile_definitions(orrery_orrery INTERFACE ORRERY_NO_WORKBENCH)
endif()

# What code needs that gets the engine from `orrery-host`.
add_library(orrery_headers INTERFACE)
set_target_properties(orrery_headers PROPERTIES EXPORT_NAME headers)
foreach(property INCLUDE_DIRECTORIES COMPILE_OPTIONS COMPILE_FEATURES)
  get_target_property(value orrery_core INTERFACE_${property})
  set_property(TARGET orrery_headers PROPERTY INTERFACE_${property} ${value})
endforeach()
target_link_libraries(orrery_headers INTERFACE fmt::fmt Boost::headers)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_folder}/orrery-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(TARGETS ${modules} orrery_orrery orrery_headers EXPORT orrery-targets)
install(EXPORT orrery-targets NAMESPACE orrery:: DESTINATION ${package_folder})
install(DIRECTORY src/orrery TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN *.glsl)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
set(scripts orrery-config OrreryCopyAssets OrreryDependencies OrreryGame OrreryShaders OrrerySourceHash)
list(TRANSFORM scripts APPEND .cmake)
foreach(script IN LISTS scripts)
  install(FILES cmake/${script} DESTINATION ${package_folder})
  configure_file(cmake/${script} ${package_folder}/${script} COPYONLY)
endforeach()
foreach(script compile_commands determinism_lint determinism_rules)
  install(FILES cmake/${script}.py DESTINATION ${package_folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/cmake/${script}.py
    ${PROJECT_BINARY_DIR}/${package_folder}/${script}.py SYMBOLIC)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/${package_folder}/orrery-config-version.cmake
  ${PROJECT_BINARY_DIR}/${package_folder}/orrery-parts.cmake
        DESTINATION ${package_folder})
# The build tree serves as a package too.
export(EXPORT orrery-targets NAMESPACE orrery::
       FILE ${PROJECT_BINARY_DIR}/${package_folder}/orrery-targets.cmake)
