# The Board, and all the plugins that stand on it.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(board GAMES LIBRARIES orrery::orrery PROGRAMS orrery_tool)
orrery_snippets(test-board-objects board navigation vision shots bands)
