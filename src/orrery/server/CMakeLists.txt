if(NOT ORRERY_WITH_SERVER)
  return()
endif()
orrery_module(server HEAVY
  PUBLIC orrery::saves
  PRIVATE orrery::net PkgConfig::orrery_server_libraries PkgConfig::orrery_zstd)
# The time goes into signatures, the kernel and the game's ticks.
orrery_optimise(orrery_server 1)

# `--sdk` carries these files in it.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/typescript typescript/*.ts)
set(entries "")
foreach(file IN LISTS scripts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS typescript/${file})
  file(READ typescript/${file} text)
  string(APPEND entries "{\"${file}\", R\"file(${text})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT typescript.text CONTENT "@entries@" @ONLY)
target_include_directories(orrery_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
