orrery_module(dev HEAVY PUBLIC orrery::workbench PRIVATE orrery::audio ${CMAKE_DL_LIBS})
target_compile_options(orrery_dev PRIVATE $<$<CONFIG:Release>:-O1>)
