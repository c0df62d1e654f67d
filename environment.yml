# Everything that `./run` builds, tests and lints with. Versions are pinned here, with no lock file.
name: mesoscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clangxx=21
  - compiler-rt=21
  - lld=21
  - cxx-compiler
  - cmake=4
  - ninja
  - ccache
  - python=3.13
  - nodejs=22.22
  - eigen=5.0
  - catch2=3
  - glfw=3.4
  - libgl-devel # Linux only
  - cli11=2
  - nlohmann_json=3.12
  - fast_float=8
  - nanoflann=1.6
  - unordered_dense=4
  - ruff=0.16
  - mypy=1.20
  - shellcheck=0.11
  - actionlint=1.7
  - parallel
