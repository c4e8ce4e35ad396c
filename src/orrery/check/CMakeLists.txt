orrery_module(check HEAVY PUBLIC orrery::saves)
target_compile_options(orrery_check PRIVATE $<$<CONFIG:Release>:-O1>)
