orrery_module(windows PUBLIC orrery::bodies)
orrery_module(windows_paint PAINT PUBLIC orrery::windows orrery::frame orrery::weather)
