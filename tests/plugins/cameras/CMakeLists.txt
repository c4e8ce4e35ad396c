orrery_test(cameras LIBRARIES orrery::app orrery::minimap_paint orrery::looks_paint orrery::raster)
