orrery_module(flora PUBLIC orrery::plants)
