# No Qt here, so that these build on a bare GPU host.
include_directories(../../..)

add_executable(test_clstm test_clstm.cpp)
target_link_libraries(test_clstm PRIVATE uproar_neural torch)
add_test(NAME clstm COMMAND test_clstm)

add_executable(test_video_net test_video_net.cpp)
target_link_libraries(test_video_net PRIVATE uproar_neural)
add_test(NAME video_net COMMAND test_video_net)

add_executable(bench_training ../../bench/bench_training.cpp)
target_link_libraries(bench_training PRIVATE uproar_neural)

add_executable(bench_gpu ../../bench/bench_gpu.cpp)
target_link_libraries(bench_gpu PRIVATE uproar_neural)

add_executable(test_mil test_mil.cpp)
target_link_libraries(test_mil PRIVATE uproar_neural torch)
add_test(NAME mil_nets COMMAND test_mil)

add_executable(bench_mil ../../bench/bench_mil.cpp)
target_link_libraries(bench_mil PRIVATE uproar_neural torch)
