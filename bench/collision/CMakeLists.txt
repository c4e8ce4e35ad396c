orrery_bench(collision LIBRARIES orrery::collision)
