orrery_module(timber PUBLIC orrery::bodies orrery::decals orrery::plants)
orrery_module(timber_paint PAINT PUBLIC orrery::timber orrery::decals_paint orrery::plants_paint)
