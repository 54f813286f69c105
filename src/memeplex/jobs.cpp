#include "memeplex/jobs.h"

#include "runtime/merge.h"
#include "store/saved_work.h"
#include "studies/study_kind.h"

namespace memeplex {

JobOutcome run(World& world, const JobOptions& options, Stop& stop) {
  return run_job(world, options, stop, make_study, admit_results);
}

Results load(const fs::path& output, const FieldFilter& needed) {
  return load_results(output, {admit_results, needed});
}

Results merge(const std::vector<fs::path>& parts, const fs::path& output, bool partial,
              bool fresh) {
  return merge_parts(parts, output, partial, fresh, admit_results, join_studies);
}

}  // namespace memeplex
