# The programs that the benchmarks measure beside Mesoscope. Never needed to build or test.
name: mesoscope-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - graph-tool-base=2.98
  - python-igraph
  - leidenalg
  - networkit
  - networkx
  - scikit-learn
  - cdlib
  - openpyxl
  - pandas
  - time
