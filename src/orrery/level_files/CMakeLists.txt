orrery_module(level_files HEAVY PUBLIC orrery::game orrery::assets)
# A level is read once, so a short build is worth more than the last few percent.
orrery_optimise(orrery_level_files 1)
