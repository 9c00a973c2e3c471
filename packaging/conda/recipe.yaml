package:
  name: countercheck
  version: 0.3.0

source:
  path: ../..

build:
  number: 0
  script:
  - cmake -S . -B build $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release
  - cmake --build build --parallel $CPU_COUNT
  - cmake --install build

requirements:
  build:
  - ${{ compiler('c') }}
  - ${{ compiler('cxx') }}
  - ${{ stdlib('c') }}
  - cmake
  - make
  host:
  - cli11
  - fmt
  - libsqlite
  - zlib
  - nlohmann_json
  - yaml-cpp
  run_exports:
  - ${{ pin_subpackage('countercheck', upper_bound='x') }}

tests:
- script:
  - countercheck $PREFIX/share/doc/countercheck/examples/extra.yaml --arch gfx942
  - countercheck $PREFIX/share/doc/countercheck/examples/mistakes.yaml | grep unknown-counter
- package_contents:
    include: [countercheck/countercheck.h]
    lib: [countercheck, countercheck-guard]

about:
  summary: Checks counter definitions for AMD's GPU profiler, with no GPU
  license: MIT
  license_file: LICENSE
