orrery_bench(time LIBRARIES orrery::collision orrery::saves)
