orrery_test(assets LIBRARIES orrery::assets orrery::raster PROGRAMS orrery_tool)
