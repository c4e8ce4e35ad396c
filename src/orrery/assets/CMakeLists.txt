orrery_module(assets HEAVY
  PUBLIC orrery::frame
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
          PkgConfig::orrery_zstd PkgConfig::orrery_draco)
# Importers run once, so a short build is worth more than their last few percent.
orrery_optimise(orrery_assets 1)
