orrery_module(tiles PUBLIC orrery::contracts)
