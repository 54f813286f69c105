# Everything that building and testing memeplex needs, for a machine without root.
name: memeplex
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - openmpi
  - libboost-devel
  - libboost-mpi
  - eigen
  - hdf5
  - yaml-cpp
  - catch2
  - rapidcheck
  - cli11
  - fmt
  - libhwy
  - muparser
  - xxhash
  - libutf8proc
  - icu
  - libzip
  - pugixml
  - libsvm
  - libxgboost=*=cpu*
  - gnuplot
  - fontconfig
  - python
  - pybind11
  - numpy
  - pandas
  - scipy
  - pytest
