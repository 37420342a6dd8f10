uproar_module(exchange
    SOURCES label_file.cpp label_table.cpp boris.cpp elan_reader.cpp elan_writer.cpp label_studio.cpp bin_matrix.cpp
            moment_lists.cpp edit_lists.cpp bag_files.cpp html_report.cpp pdf_report.cpp
    PUBLIC uproar_truth
    PRIVATE uproar_table Qt6::Gui)
qt_add_resources(uproar_exchange report PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
    FILES ${PROJECT_SOURCE_DIR}/resources/report.css)
# Their columns have the same names.
set_source_files_properties(boris.cpp label_table.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
