orrery_bench(text LIBRARIES orrery::text)
