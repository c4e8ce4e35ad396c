# The map maker. It is the tool's own, and no part of the installed engine.
pkg_check_modules(orrery_map_libraries REQUIRED IMPORTED_TARGET libtiff-4>=4.5 libcurl>=7.85)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(orrery_maps STATIC ${sources})
target_include_directories(orrery_maps INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(orrery_maps PUBLIC orrery::bridges orrery::frame
  PRIVATE orrery::raster orrery::saves orrery::text PkgConfig::orrery_map_libraries ZLIB::ZLIB)
target_precompile_headers(orrery_maps REUSE_FROM orrery_precompiled)
# A map is made once, so a short build is worth more than the last few percent.
orrery_optimise(orrery_maps 1)
orrery_own_target(orrery_maps)
