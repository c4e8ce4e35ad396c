orrery_module(voxels PUBLIC orrery::bodies orrery::decals
  HEAVY_SOURCES model_files.cpp HEAVY_LIBRARIES orrery::frame)
orrery_module(voxels_paint PAINT PUBLIC orrery::voxels orrery::decals_paint)
