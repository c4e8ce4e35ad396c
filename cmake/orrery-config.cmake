# What find_package(orrery) reads. It defines orrery::orrery, one target a module (orrery::ecs and
# so on) and the functions orrery_game and orrery_shaders.
include(${CMAKE_CURRENT_LIST_DIR}/orrery-parts.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrreryDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/orrery-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrreryGame.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrreryShaders.cmake)

if(ORRERY_DEV)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  # A unique symbol would keep a module loaded for good, and bind the next one to its variables.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique>)
endif()
