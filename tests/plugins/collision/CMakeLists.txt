orrery_test(collision GAMES LIBRARIES orrery::collision)
target_sources(test-collision PRIVATE ${PROJECT_SOURCE_DIR}/tests/frame/allocations.cpp)
