# `./dev fuzz` builds this folder alone, with Clang, and with only the modules that read files.
cmake_minimum_required(VERSION 3.29)
project(UproarFuzz LANGUAGES CXX)

include(../../cmake/Modules.cmake)
find_package(Qt6 6.11 REQUIRED COMPONENTS Core WebSockets)
add_compile_options(-w -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=fuzzer,address,undefined)
foreach(module base table text chat weights truth exchange)
    add_subdirectory(../../core/${module} ${module})
endforeach()

add_executable(fuzz_readers fuzz_readers.cpp)
target_link_libraries(fuzz_readers PRIVATE uproar_chat uproar_exchange uproar_table uproar_text uproar_weights)
