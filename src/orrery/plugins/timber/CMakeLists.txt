orrery_module(timber PUBLIC orrery::bodies orrery::plants)
orrery_module(timber_paint PAINT PUBLIC orrery::timber orrery::plants_paint)
