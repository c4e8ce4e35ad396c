if(NOT ORRERY_EXAMPLES)
  return()
endif()
orrery_game(tally SERVER_ONLY SOURCES tally/main.cpp)
set_target_properties(tally PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

orrery_test(server GAMES LIBRARIES orrery::server
  PROGRAMS tally realm realm-server realm-page skirmish-server minimal)
target_compile_definitions(test-server-objects PRIVATE ORRERY_BUILD="${PROJECT_BINARY_DIR}")
set_tests_properties(server PROPERTIES COST 900)
orrery_test_limit(server 1200)
