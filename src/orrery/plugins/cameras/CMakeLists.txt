orrery_module(cameras_paint PAINT PUBLIC orrery::game orrery::frame)
