# Also configures alone, with nothing but LibTorch and, for the tuned path, oneDNN:
# cmake -S core/neural -B build/neural
# GPU hosts often have GCC 13, so what that build compiles does without append_range and ranges::to.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    cmake_minimum_required(VERSION 3.25)
    project(UproarNeural LANGUAGES CXX)
    include(../../cmake/Modules.cmake)
    set(BUILD_TESTING ON)
    enable_testing()
    add_subdirectory(../base base)
else()
    set(UPROAR_NEEDS_ONEDNN REQUIRED)
endif()
set(CMAKE_UNITY_BUILD OFF) # its files are compiled for several instruction sets

find_package(OpenMP REQUIRED) # before Torch enables CUDA, which has no C++23 for this check
find_package(Torch REQUIRED)
if(UPROAR_CUDA AND NOT TARGET torch_cuda)
    message(FATAL_ERROR "The LibTorch in ${Torch_DIR} has no CUDA")
endif()

set(batched causal_convolution.cpp encoder_decoder.cpp rtfm.cpp mil_net.cpp mil_trainer.cpp mil.cpp c3d.cpp)
uproar_module(neural
    SOURCES clstm.cpp clstm_pass.cpp kernels.cpp products.cpp training.cpp logistic.cpp restorer.cpp
            device_training.cpp video_net.cpp torch_engine.cpp net_runner.cpp mil_kernels.cpp ${batched}
    PUBLIC uproar_base
    PRIVATE torch OpenMP::OpenMP_CXX)
# Lets the compiler call the C library's vector exp and log. The kernels never see NaN or infinity.
set_source_files_properties(kernels.cpp mil_kernels.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")

set_target_properties(uproar_neural PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${batched} PROPERTIES UNITY_GROUP mil)

# Only the stand-alone build may do without it.
find_package(dnnl CONFIG ${UPROAR_NEEDS_ONEDNN})
if(dnnl_FOUND)
    target_sources(uproar_neural PRIVATE onednn_engine.cpp winograd.cpp winograd_stem.cpp)
    target_link_libraries(uproar_neural PRIVATE DNNL::dnnl)
    target_compile_definitions(uproar_neural PRIVATE UPROAR_ONEDNN)
endif()

if(BUILD_TESTING)
    add_subdirectory(../../tests/core/neural tests)
endif()
