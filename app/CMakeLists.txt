find_package(CLI11 REQUIRED)

add_executable(uproar
    main.cpp arguments.cpp syntax.cpp console.cpp open.cpp chat.cpp scan.cpp add.cpp analyze.cpp import.cpp train.cpp models.cpp
    evaluate.cpp recordings.cpp next.cpp backbones.cpp sync.cpp watch.cpp
    export.cpp setup.cpp assign.cpp merge.cpp relink.cpp agreement.cpp snapshot.cpp backups.cpp restore.cpp
    review.cpp search.cpp mute.cpp lane.cpp cache.cpp mil.cpp bags.cpp)
target_include_directories(uproar PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(uproar PRIVATE UPROAR_VERSION="${PROJECT_VERSION}")
target_link_libraries(uproar PRIVATE uproar_ui uproar_workflow CLI11::CLI11)
