orrery_test(net GAMES LIBRARIES orrery::net)
target_sources(test-net-objects PRIVATE fuzz/packets.cpp)

# libFuzzer calls it; elsewhere it is only compiled, so that the linter sees it.
if(ORRERY_FUZZERS)
  add_executable(fuzz-packet fuzz/fuzzer.cpp fuzz/packets.cpp)
  target_link_options(fuzz-packet PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzz-packet OBJECT fuzz/fuzzer.cpp)
endif()
target_link_libraries(fuzz-packet PRIVATE orrery::net)
