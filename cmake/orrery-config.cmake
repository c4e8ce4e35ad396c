# What find_package(orrery) reads. It defines orrery::orrery, one target a module (orrery::ecs and
# so on) and the functions orrery_game and orrery_shaders.
include(${CMAKE_CURRENT_LIST_DIR}/OrreryDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/orrery-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrreryGame.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/OrreryShaders.cmake)
