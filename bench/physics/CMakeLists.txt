orrery_bench(physics LIBRARIES orrery::bodies)
