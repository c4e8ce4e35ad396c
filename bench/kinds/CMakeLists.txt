orrery_bench(kinds LIBRARIES orrery::level_files orrery::motion)
