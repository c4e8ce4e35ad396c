orrery_test(ecs LIBRARIES orrery::ecs)
