# The map maker, and `orrery inspect` on files of heights.
pkg_check_modules(orrery_test_tiff REQUIRED IMPORTED_TARGET libtiff-4)
orrery_test(maps GAMES LIBRARIES orrery_maps orrery::navigation orrery::level_files
  PkgConfig::orrery_test_tiff Threads::Threads PROGRAMS orrery_tool)
