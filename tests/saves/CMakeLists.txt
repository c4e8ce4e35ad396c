orrery_game(old-keep SOURCES old_keep/old_keep.cpp)
target_compile_options(old-keep PRIVATE -O0)
orrery_test(saves GAMES LIBRARIES orrery::check) # those named *in_a_program* run old-keep and orrery
target_sources(test-saves-objects PRIVATE fuzz/readers.cpp)

# libFuzzer calls these; elsewhere they are only compiled, so that the linter sees them.
foreach(kind save replay)
  if(ORRERY_FUZZERS)
    add_executable(fuzz-${kind} fuzz/fuzzer.cpp fuzz/readers.cpp)
    target_link_options(fuzz-${kind} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(fuzz-${kind} OBJECT fuzz/fuzzer.cpp)
  endif()
  target_link_libraries(fuzz-${kind} PRIVATE orrery::saves)
  target_compile_definitions(fuzz-${kind} PRIVATE ORRERY_FUZZED=${kind})
endforeach()
