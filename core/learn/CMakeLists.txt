find_library(LIGHTGBM _lightgbm REQUIRED)
find_path(LIGHTGBM_HEADERS LightGBM/c_api.h REQUIRED)

uproar_module(learn
    SOURCES lesson.cpp folds.cpp boosting.cpp ranker_fitting.cpp weak_fitting.cpp tuning.cpp history.cpp learning.cpp trial.cpp rivals.cpp
            figures.cpp evaluation.cpp
    PUBLIC uproar_detect uproar_truth
    PRIVATE ${LIGHTGBM} Qt6::Core)
target_include_directories(uproar_learn SYSTEM PRIVATE ${LIGHTGBM_HEADERS})
