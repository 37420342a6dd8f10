cmake_minimum_required(VERSION 3.29)
project(Uproar VERSION 0.7.0 LANGUAGES CXX)

include(cmake/Modules.cmake)
find_package(Qt6 6.11 REQUIRED COMPONENTS Core Network WebSockets DBus Gui Widgets Multimedia Charts Test
    LinguistTools)
option(BUILD_TESTING "The tests and the benchmarks" ON)
enable_testing()

foreach(module base table text chat media weights neural detect truth learn store render exchange workflow live)
    add_subdirectory(core/${module})
endforeach()
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
