orrery_bench(frame LIBRARIES orrery::frame orrery::raster orrery::gpu)
