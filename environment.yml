name: uproar
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Toolchain
  - gxx=15
  - cmake
  - ninja
  - ccache
  - mold
  - pkg-config
  - patchelf # for the bundle
  # Libraries
  - qt6-main=6.11
  - qt6-multimedia=6.11
  - qt6-charts=6.11
  - libtorch=2.14=cpu_mkl*
  - onednn=3.13
  - ffmpeg=8
  - libsqlite=3.54
  - libgl-devel
  - libegl-devel
  - sqlitecpp
  - rapidjson
  - libzip
  - zlib
  - openssl
  - libprotobuf
  - cli11
  - liblightgbm=4.7=cpu*
  # Fonts, and the lexicons that the build copies into the program
  - font-ttf-noto-cjk
  - font-ttf-noto-emoji
  - textblob
  - vadersentiment
  # Tests, checks and the benchmarks' peer
  - clang-tools=22
  - clang-22 # its built-in headers, for clang-tidy, and the fuzzer's compiler
  - compiler-rt=22
  - pytorch=2.14=cpu_mkl*
  - numpy
  - mypy
  - ruff
  - mediamtx # the live tests' server
  - yt-dlp
  - parallel # the backlog's test
  # Outside references for the agreement and ranking figures, the ELAN, OTIO and EDL files, X3D and the checkpoints
  - scikit-learn
  - statsmodels
  - pip
  - pip:
      - krippendorff
      - pympi-ling
      - opentimelineio
      - otio-cmx3600-adapter
      - pytorchvideo
      - safetensors
      - huggingface_hub # the benchmarks' real weights
