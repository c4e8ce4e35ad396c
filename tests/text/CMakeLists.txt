include(${PROJECT_SOURCE_DIR}/cmake/OrrerySnippets.cmake)
# The Dialog plugin's tests are here too, which saves a program.
orrery_test(text GAMES LIBRARIES orrery::orrery PkgConfig::orrery_stb)
orrery_snippets(test-text-objects text dialog)
target_compile_definitions(test-text-objects PRIVATE ORRERY_FONT_BROAD="${ORRERY_FONT_BROAD}")
