# Settings for every target, shared with the stand-alone build of core/neural.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wconversion -Werror -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_KEYWORDS QT_NO_CAST_FROM_ASCII QT_NO_CONTEXTLESS_CONNECT)
# Headers and their templates take most of the compiler's time, and of clang-tidy's, so both see a dozen files as one.
# A name in an unnamed namespace must therefore be unique within its library.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
add_compile_options(-Wno-subobject-linkage) # it takes a file in a batch for a header

# uproar_module(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...]) defines the library uproar_NAME.
# A module's tests link that module alone, so a dependency that is not listed here fails to link.
function(uproar_module name)
    cmake_parse_arguments(arg "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
    add_library(uproar_${name} STATIC ${arg_SOURCES})
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH include_root)
    target_include_directories(uproar_${name} PUBLIC ${include_root})
    target_link_libraries(uproar_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
