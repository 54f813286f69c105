# One library to a folder. Each links only to folders listed above it.
memeplex_folder(core
  PUBLIC fmt::fmt hwy::hwy Boost::headers
  PRIVATE Boost::serialization Iconv::Iconv utf8proc xxhash yaml-cpp::yaml-cpp)

memeplex_folder(problems
  PUBLIC memeplex_core
  PRIVATE muparser::muparser ${CMAKE_DL_LIBS})

memeplex_folder(optimizers
  PUBLIC memeplex_core
  PRIVATE Eigen3::Eigen)

memeplex_folder(data
  PUBLIC memeplex_core)

memeplex_folder(learning
  PUBLIC memeplex_optimizers
  PRIVATE Eigen3::Eigen svm)

memeplex_folder(parallel
  PUBLIC memeplex_core
  PRIVATE Boost::mpi Boost::serialization MPI::MPI_CXX)

memeplex_folder(store
  PUBLIC memeplex_core
  PRIVATE HDF5::HDF5)

memeplex_folder(report
  PUBLIC memeplex_core)

memeplex_folder(studies
  PUBLIC memeplex_data memeplex_learning memeplex_problems memeplex_report memeplex_store)

memeplex_folder(publish
  PUBLIC memeplex_studies
  PRIVATE Threads::Threads)

memeplex_folder(jobs
  PUBLIC memeplex_parallel memeplex_studies Threads::Threads)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(memeplex ${commands})
target_link_libraries(memeplex PRIVATE memeplex_jobs memeplex_publish CLI11::CLI11)
target_compile_definitions(memeplex PRIVATE MEMEPLEX_VERSION="${PROJECT_VERSION}")
set_target_properties(memeplex PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                          INSTALL_RPATH_USE_LINK_PATH ON)
