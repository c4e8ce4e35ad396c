orrery_bench(growth LIBRARIES orrery::fire orrery::land orrery::navigation orrery::vision orrery::water)
