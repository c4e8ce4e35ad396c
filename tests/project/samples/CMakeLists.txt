# A project outside the engine. HOW says which way it gets the engine, if not as a package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(NOT HOW)
  find_package(orrery REQUIRED)
elseif(HOW STREQUAL "subdirectory")
  add_subdirectory(${ENGINE} orrery EXCLUDE_FROM_ALL)
else()
  include(FetchContent)
  FetchContent_Declare(orrery GIT_REPOSITORY ${ENGINE} GIT_TAG main)
  FetchContent_MakeAvailable(orrery)
endif()

add_executable(ecs_alone ecs_alone.cpp)
target_link_libraries(ecs_alone PRIVATE orrery::ecs)

orrery_game(game SOURCES game.cpp ASSETS assets)
orrery_shaders(game sap.frag)
