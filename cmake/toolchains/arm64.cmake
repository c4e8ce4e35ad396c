# Linux on Arm64, with Debian's cross compiler. Programs are static, so qemu needs no libraries.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
# Left alone, this compiler falls back on the host's /usr/include.
set(CMAKE_CXX_FLAGS_INIT "-isysroot /usr/aarch64-linux-gnu -Wno-psabi")
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# The static C library reaches only the first 4,096 entries of the global offset table.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
string(APPEND CMAKE_CXX_FLAGS_INIT " -fno-pie")
