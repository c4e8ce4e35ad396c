orrery_bench(core LIBRARIES orrery::core)
