orrery_test(assets LIBRARIES orrery::assets orrery::raster nlohmann_json::nlohmann_json
  PROGRAMS orrery_tool)
