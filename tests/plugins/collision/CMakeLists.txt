orrery_test(collision LIBRARIES orrery::collision)
target_sources(test-collision PRIVATE ${PROJECT_SOURCE_DIR}/tests/frame/allocations.cpp)
