include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(rules GAMES LIBRARIES orrery::orrery)
orrery_snippets(test-rules-objects rules plans kinds travel tutorial-entities)
