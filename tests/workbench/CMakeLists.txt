# The workbench, and the parts of hot reload that need no compiler.
include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
orrery_test(workbench GAMES LIBRARIES orrery::orrery)
orrery_snippets(test-workbench-objects workbench)
