orrery_bench(looks LIBRARIES orrery::orrery)
