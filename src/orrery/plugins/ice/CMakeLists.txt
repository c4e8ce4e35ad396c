orrery_module(ice PUBLIC orrery::board orrery::weather)
