orrery_bench(ecs LIBRARIES orrery::ecs)
