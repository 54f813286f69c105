# One library to a folder. Each links only to folders listed above it.
memeplex_folder(core
  SOURCES archive.cpp box_moves.cpp elementary.cpp files.cpp hash.cpp memory.cpp options.cpp
          processor.cpp random.cpp ranking.cpp setting.cpp stop.cpp team.cpp text.cpp yaml.cpp
  PUBLIC fmt::fmt hwy::hwy Boost::headers
  PRIVATE Boost::serialization xxhash yaml-cpp::yaml-cpp)

memeplex_folder(problems
  SOURCES child_process.cpp classic.cpp classic_formulas.cpp command.cpp expression.cpp plugin.cpp
          registry.cpp user_problem.cpp
  PUBLIC memeplex_core
  PRIVATE muparser::muparser ${CMAKE_DL_LIBS})

memeplex_folder(optimizers
  SOURCES ga.cpp gwo.cpp isfla.cpp lso.cpp migration.cpp optimizer.cpp pso.cpp registry.cpp run.cpp
          search.cpp sfla.cpp trace.cpp
  PUBLIC memeplex_core)

memeplex_folder(data
  SOURCES core_plugs.cpp data_settings.cpp dataset.cpp example_field.cpp folds.cpp las_data.cpp
          las_header.cpp las_reader.cpp las_writer.cpp readers.cpp sheet.cpp table_reader.cpp
          table_records.cpp table_shape.cpp table_writer.cpp targets.cpp units.cpp vocabulary.cpp
          wells.cpp
  PUBLIC memeplex_core)

memeplex_folder(learning
  SOURCES backprop.cpp grey.cpp least_squares.cpp melm.cpp model.cpp network.cpp network_errors.cpp
          output_layer.cpp training.cpp wrapper.cpp
  PUBLIC memeplex_optimizers
  PRIVATE Eigen3::Eigen)

memeplex_folder(parallel
  SOURCES launcher.cpp world.cpp
  PUBLIC memeplex_core
  PRIVATE Boost::mpi Boost::serialization MPI::MPI_CXX)

memeplex_folder(store
  SOURCES frames.cpp hdf5_fields.cpp hdf5_node.cpp job_lock.cpp results.cpp results_file.cpp
          saved_work.cpp workspace.cpp
  PUBLIC memeplex_core
  PRIVATE HDF5::HDF5)

memeplex_folder(report
  SOURCES statistics.cpp table.cpp
  PUBLIC memeplex_core)

memeplex_folder(studies
  SOURCES algorithm_entry.cpp benchmark.cpp benchmark_cost.cpp benchmark_record.cpp
          benchmark_settings.cpp benchmark_tables.cpp entries.cpp fitter.cpp logbook.cpp
          model_entry.cpp predictor.cpp registry.cpp regression.cpp regression_record.cpp
          regression_scores.cpp regression_settings.cpp regression_tables.cpp selection.cpp
  PUBLIC memeplex_data memeplex_learning memeplex_problems memeplex_report memeplex_store)

memeplex_folder(jobs
  SOURCES backlog.cpp console.cpp coordinator.cpp dry_run.cpp job.cpp merge.cpp resume.cpp
          schedule.cpp worker.cpp
  PUBLIC memeplex_parallel memeplex_studies Threads::Threads)

add_executable(memeplex cli/inspect_command.cpp cli/list_command.cpp cli/main.cpp
                        cli/report_command.cpp cli/run_command.cpp cli/well_commands.cpp)
target_link_libraries(memeplex PRIVATE memeplex_jobs CLI11::CLI11)
target_compile_definitions(memeplex PRIVATE MEMEPLEX_VERSION="${PROJECT_VERSION}")
set_target_properties(memeplex PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}"
                                          INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS memeplex)
install(FILES problems/memeplex_plugin.h TYPE INCLUDE)
