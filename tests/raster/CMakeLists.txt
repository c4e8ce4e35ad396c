orrery_test(raster LIBRARIES orrery::raster)
