if(NOT ORRERY_WITH_WORKBENCH)
  return()
endif()
orrery_module(workbench HEAVY
  PUBLIC orrery::app
  PRIVATE orrery::motion orrery::looks_paint orrery::text PkgConfig::orrery_imgui)
orrery_optimise(orrery_workbench 1)
