orrery_module(text HEAVY
  PUBLIC orrery::frame
  PRIVATE orrery::codec PkgConfig::orrery_text_libraries)
# Shaped texts and glyphs are cached, so a short build is worth more than the last few percent.
orrery_optimise(orrery_text 1)

# Has the assembler put a font of the system into the library. Set the variable to use another.
function(orrery_built_in_font variable package)
  find_file(${variable} NAMES ${ARGN} PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES opentype/inter truetype/inter truetype/dejavu truetype/droid inter dejavu droid TTF)
  if(NOT ${variable})
    message(FATAL_ERROR "The font ${ARGV2} is missing. Install ${package}, or set ${variable}.")
  endif()
  set_property(SOURCE detail/built_in_fonts.cpp APPEND PROPERTY
    COMPILE_DEFINITIONS ${variable}="${${variable}}")
  set_property(SOURCE detail/built_in_fonts.cpp APPEND PROPERTY OBJECT_DEPENDS ${${variable}})
endfunction()
orrery_built_in_font(ORRERY_FONT fonts-inter Inter-Regular.otf Inter-Regular.ttf)
orrery_built_in_font(ORRERY_FONT_BOLD fonts-inter Inter-Bold.otf Inter-Bold.ttf)
orrery_built_in_font(ORRERY_FONT_BROAD fonts-dejavu-core DejaVuSans.ttf)
orrery_built_in_font(ORRERY_FONT_BROAD_BOLD fonts-dejavu-core DejaVuSans-Bold.ttf)
orrery_built_in_font(ORRERY_FONT_CJK fonts-droid-fallback DroidSansFallbackFull.ttf)
# ccache keeps no unit that has an .incbin.
set_source_files_properties(detail/built_in_fonts.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
