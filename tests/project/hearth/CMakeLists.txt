cmake_minimum_required(VERSION 3.22)
project(hearth LANGUAGES CXX)
find_package(orrery REQUIRED)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
orrery_game(hearth SOURCES game.cpp paint_yard.cpp paint_screens.cpp ASSETS assets
            PRECOMPILE <orrery/orrery.hpp>)

enable_testing()
add_executable(hearth-test test.cpp)
target_link_libraries(hearth-test PRIVATE hearth-game)
target_precompile_headers(hearth-test REUSE_FROM hearth)
add_test(NAME hearth COMMAND hearth-test)
