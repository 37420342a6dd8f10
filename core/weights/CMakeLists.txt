find_package(PkgConfig REQUIRED)
pkg_check_modules(LibZip REQUIRED IMPORTED_TARGET libzip)

uproar_module(weights
    SOURCES checkpoint.cpp pickle.cpp torch_file.cpp safetensors.cpp class_names.cpp
    PUBLIC uproar_base
    PRIVATE uproar_table PkgConfig::LibZip)
