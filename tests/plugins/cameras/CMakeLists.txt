orrery_test(cameras GAMES LIBRARIES orrery::app orrery::minimap_paint orrery::looks_paint orrery::raster)
