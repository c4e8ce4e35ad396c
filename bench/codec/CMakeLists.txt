orrery_bench(codec LIBRARIES orrery::codec)
