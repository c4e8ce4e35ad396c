orrery_bench(audio LIBRARIES orrery::audio)
