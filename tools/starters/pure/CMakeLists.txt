cmake_minimum_required(VERSION 3.22)
project(starter LANGUAGES CXX)
find_package(orrery REQUIRED)

orrery_game(starter SOURCES game.cpp ASSETS assets PRECOMPILE <orrery/pure.hpp>)

enable_testing()
add_executable(starter-test test.cpp)
target_link_libraries(starter-test PRIVATE starter-game)
target_precompile_headers(starter-test REUSE_FROM starter)
add_test(NAME starter COMMAND starter-test)
