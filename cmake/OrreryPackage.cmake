# The target orrery::orrery, which is the whole engine, and what `cmake --install` writes.
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
add_library(orrery_orrery INTERFACE)
add_library(orrery::orrery ALIAS orrery_orrery)
set_target_properties(orrery_orrery PROPERTIES EXPORT_NAME orrery)
target_link_libraries(orrery_orrery INTERFACE ${modules})

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/orrery)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/orrery-config-version.cmake
  COMPATIBILITY AnyNewerVersion)
install(TARGETS ${modules} orrery_orrery EXPORT orrery-targets)
install(EXPORT orrery-targets NAMESPACE orrery:: DESTINATION ${package_folder})
install(DIRECTORY src/orrery TYPE INCLUDE FILES_MATCHING PATTERN *.hpp PATTERN *.glsl)
install(FILES LICENSE TYPE DOC)
install(FILES cmake/orrery-config.cmake cmake/OrreryDependencies.cmake cmake/OrreryGame.cmake
              cmake/OrreryShaders.cmake cmake/OrrerySourceHash.cmake
              ${PROJECT_BINARY_DIR}/orrery-config-version.cmake
        DESTINATION ${package_folder})
