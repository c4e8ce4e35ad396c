add_subdirectory(map)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
find_package(CLI11 REQUIRED CONFIG)
add_executable(orrery_tool ${sources})
set_target_properties(orrery_tool PROPERTIES OUTPUT_NAME orrery)
target_link_libraries(orrery_tool PRIVATE orrery::assets orrery::raster orrery::net orrery::navigation
  orrery_maps CLI11::CLI11 PkgConfig::orrery_text_libraries)
file(RELATIVE_PATH to_package /${CMAKE_INSTALL_BINDIR} /${package_folder})
target_compile_definitions(orrery_tool PRIVATE
  ORRERY_VERSION="${PROJECT_VERSION}" ORRERY_PACKAGE_FROM_PROGRAMS="${to_package}")
# The work is done in the engine's libraries, and optimising CLI11 would triple this build.
target_compile_options(orrery_tool PRIVATE -O0)
orrery_own_target(orrery_tool)

# `orrery new` carries the starter projects in it.
file(GLOB starters CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starters starters/*/*)
set(entries "")
foreach(file IN LISTS starters)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starters/${file})
  file(READ starters/${file} text)
  string(REPLACE "/" "\", \"" names ${file})
  string(APPEND entries "{\"${names}\", R\"file(${text})file\"},\n")
endforeach()
file(CONFIGURE OUTPUT starters.text CONTENT "@entries@" @ONLY)
file(READ ${PROJECT_SOURCE_DIR}/LICENSE licence)
file(CONFIGURE OUTPUT licence.text CONTENT "R\"file(@licence@)file\"\n" @ONLY)
target_include_directories(orrery_tool PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

install(TARGETS orrery_tool)
if(NOT ORRERY_WITH_WORKBENCH)
  return()
endif()

# The host has the whole engine in it, and lends that to each build of a game that it loads.
get_property(modules GLOBAL PROPERTY ORRERY_MODULES)
add_executable(orrery-host host/main.cpp)
set_target_properties(orrery-host PROPERTIES ENABLE_EXPORTS ON)
target_link_libraries(orrery-host PRIVATE orrery::orrery)
list(TRANSFORM modules REPLACE "(.+)" "$<TARGET_FILE:\\1>")
target_link_options(orrery-host PRIVATE -Wl,--whole-archive ${modules} -Wl,--no-whole-archive)
orrery_own_target(orrery-host)
install(TARGETS orrery-host)
