orrery_bench(net LIBRARIES orrery::collision orrery::net)
