orrery_bench(pixels LIBRARIES orrery::orrery)
