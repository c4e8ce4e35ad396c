orrery_module(check HEAVY PUBLIC orrery::saves)
orrery_optimise(orrery_check 1)
