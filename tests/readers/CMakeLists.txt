set(libraries orrery_maps orrery::audio orrery::dialog orrery::level orrery::level_files
  orrery::materials_paint orrery::navigation orrery::sky_paint orrery::voxels orrery::server)
orrery_test(readers GAMES LIBRARIES ${libraries})

# libFuzzer calls it; elsewhere it is only compiled, so that the linter sees it.
if(ORRERY_FUZZERS)
  add_executable(fuzz-reader fuzz/fuzzer.cpp readers.cpp)
  target_link_options(fuzz-reader PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz-reader OBJECT fuzz/fuzzer.cpp)
endif()
target_link_libraries(fuzz-reader PRIVATE orrery_test_support ${libraries})
