uproar_module(render SOURCES bullet_layout.cpp bullet_sprites.cpp bullet_burner.cpp curves.cpp lanes.cpp
    report_timeline.cpp PUBLIC uproar_base Qt6::Gui)
