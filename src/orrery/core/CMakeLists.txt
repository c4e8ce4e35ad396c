orrery_module(core
  PUBLIC fmt::fmt Boost::headers
  PRIVATE Threads::Threads PkgConfig::orrery_hwy
  HEAVY_SOURCES detail/child.cpp HEAVY_LIBRARIES TBB::tbb)
# ThreadSanitizer cannot see how a prebuilt oneTBB orders its work.
if(ORRERY_SIMULATION_ONLY OR CMAKE_CXX_FLAGS_RELEASE MATCHES "sanitize=thread")
  target_compile_definitions(orrery_core PRIVATE ORRERY_WITHOUT_TBB)
endif()
target_compile_features(orrery_core PUBLIC cxx_std_20)
target_include_directories(orrery_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# A fused multiply-add rounds once where other processors round twice, so games inherit the ban.
target_compile_options(orrery_core PUBLIC -ffp-contract=off -fno-math-errno)
if(MINGW)
  # g++ for Windows spills AVX registers as if the stack were aligned for them, which it is not.
  target_compile_options(orrery_core PUBLIC -Wa,-muse-unaligned-vector-move)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(detail/hash_avx2_simd.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
endif()
