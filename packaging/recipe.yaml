# rattler-build build --recipe packaging/recipe.yaml --output-dir FOLDER, with a folder outside the checkout
package:
  name: uproar
  version: 0.7.0

source:
  path: ..

build:
  script:
    - cmake -S . -B build/conda -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-O2
      -DCMAKE_PREFIX_PATH=$PREFIX -DBUILD_TESTING=OFF
    - cmake --build build/conda --parallel $CPU_COUNT
    - cmake --install build/conda --prefix $PREFIX

requirements:
  build: [gxx_linux-64 15.*, sysroot_linux-64 2.34.*, cmake, ninja, pkg-config]
  host:
    - qt6-main 6.11.*
    - qt6-multimedia 6.11.*
    - qt6-charts 6.11.*
    - libtorch 2.14.* cpu_mkl*
    - onednn 3.13.*
    - ffmpeg 8.*
    - libsqlite 3.54.*
    - liblightgbm 4.7.* cpu*
    - libgl-devel
    - libegl-devel
    - sqlitecpp
    - rapidjson
    - libzip
    - zlib
    - openssl
    - libprotobuf
    - cli11
    - textblob
    - vadersentiment
  run:
    - qt6-multimedia 6.11.*
    - qt6-charts 6.11.*
    - liblightgbm 4.7.*
    - font-ttf-noto-cjk
    - font-ttf-noto-emoji
  ignore_run_exports:
    by_name: [python]

tests:
  - script:
      - printf 'time,text\n1,hello\n95.5,你好\n' > chat.csv
      - uproar scan --chat chat.csv --json

about:
  summary: Finds the moments in a stream where the presenter did something and the audience erupted
  license: GPL-3.0-only
  license_file: LICENSE
