find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
set(root "${PROJECT_SOURCE_DIR}/src")
set(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}" -arch=${GPUMEX_CUDA_ARCH} -std=c++20 -ccbin "${CMAKE_CXX_COMPILER}" -I "${root}"
  "$<$<BOOL:${GPUMEX_WERROR}>:-Werror=all-warnings>")

# Each source in kernels/ is a fat binary of its own, loaded when first needed.
file(GLOB kernel_files CONFIGURE_DEPENDS kernels/*.cu)
foreach(file IN LISTS kernel_files)
  cmake_path(GET file STEM name)
  add_custom_command(OUTPUT ${name}.fatbin
    COMMAND ${nvcc} -fatbin -fmad=false --expt-relaxed-constexpr
      -MD -MF ${name}.d -MT "${CMAKE_CURRENT_BINARY_DIR}/${name}.fatbin"
      "${file}" -o ${name}.fatbin
    DEPENDS "${file}" DEPFILE ${name}.d COMMAND_EXPAND_LISTS VERBATIM)
  list(APPEND fat_binaries ${name}.fatbin)
endforeach()
gpumex_embed(precompiled.cpp precompiled_kernels "${CMAKE_CURRENT_BINARY_DIR}" ${fat_binaries})

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/scalar/*.hpp" kernels/*.hpp kernels/*.cuh)
gpumex_embed(headers.cpp kernel_headers "${root}" ${headers})

# From programs to compiled kernels. It needs no driver, so it is tested without a GPU.
add_library(gpumex_jit STATIC codegen.cpp compiler.cpp headers.cpp routine_source.cpp)
set_target_properties(gpumex_jit PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(gpumex_jit PUBLIC gpumex_base fmt::fmt ${CMAKE_DL_LIBS})
target_include_directories(gpumex_jit SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS} PRIVATE "${XXHASH_INCLUDE_DIR}")

gpumex_sources(sources . EXCEPT codegen.cpp compiler.cpp routine_source.cpp)
gpumex_layer(cuda ${sources} precompiled.cpp)
target_link_libraries(gpumex_cuda PRIVATE gpumex_jit CUDA::cuda_driver OpenMP::OpenMP_CXX)
# NVIDIA's large libraries are opened by name.
set_property(TARGET gpumex_cuda APPEND PROPERTY INSTALL_RPATH "${CUDAToolkit_LIBRARY_DIR}")

# CUB's radix sort, with its own copy of the CUDA runtime. It too is opened by name.
set(radix_library "${GPUMEX_PACKAGE_DIR}/lib/libgpumex_radix.so")
add_custom_command(OUTPUT "${radix_library}"
  COMMAND ${nvcc} -shared -cudart=static -Xcompiler=-fPIC,-fvisibility=hidden -Xlinker=--exclude-libs=ALL
    "${CMAKE_CURRENT_SOURCE_DIR}/order/radix_library.cu" -o "${radix_library}"
  DEPENDS order/radix_library.cu order/radix_library.hpp COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(gpumex_radix ALL DEPENDS "${radix_library}")
