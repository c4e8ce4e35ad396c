orrery_bench(rules LIBRARIES orrery::game)
