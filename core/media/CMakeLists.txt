find_package(PkgConfig REQUIRED)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale libswresample libavfilter)

uproar_module(media
    SOURCES ffmpeg.cpp clock_mender.cpp packet_reader.cpp video_file.cpp survey.cpp decoder.cpp
            frame_sampler.cpp picture_scaler.cpp video_writer.cpp input.cpp tape.cpp connection.cpp jump_judge.cpp
            recorder.cpp picture_filter.cpp sound_reader.cpp stills.cpp clip_copy.cpp clip_encoding.cpp
    PUBLIC uproar_base
    PRIVATE PkgConfig::FFmpeg)
