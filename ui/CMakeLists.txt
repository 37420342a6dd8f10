file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(uproar_ui STATIC ${sources})
set_target_properties(uproar_ui PROPERTIES AUTOMOC ON)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/uproar_ui_autogen/mocs_compilation.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # a batch is linted as a whole
target_include_directories(uproar_ui PUBLIC ${PROJECT_SOURCE_DIR})
# Of uproar_media, only the picture scaler, `frameAround` and the tape are used.
target_link_libraries(uproar_ui
    PUBLIC uproar_workflow uproar_live uproar_render Qt6::Widgets
    PRIVATE Qt6::Multimedia Qt6::Charts Qt6::DBus)
set(look uproar.svg chevron.svg tick.svg style.qss)
list(TRANSFORM look PREPEND ${PROJECT_SOURCE_DIR}/resources/)
qt_add_resources(uproar_ui look PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${look})

