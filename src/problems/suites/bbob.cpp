#include "base/text.h"
#include "problems/suites/bbob_instance.h"
#include "problems/suites/suite.h"

namespace memeplex {
namespace {

// Seeds of later instances would leave the range of COCO's generator.
constexpr std::uint64_t kMostInstances = 200'000;
// Such a rotation takes a minute to make, and 200 MB.
constexpr std::size_t kMostRotatedDimensions = 5'000;

std::vector<SuiteMember> bbob_members(const Options& options) {
  const std::vector<std::uint64_t> instances = read_numbers(options["instances"], kMostInstances);
  std::vector<SuiteMember> members;
  for (const std::uint64_t function :
       read_numbers(options["functions"], static_cast<std::uint64_t>(Bbob::kLunacek))) {
    for (const std::uint64_t instance : instances) members.push_back({function, instance});
  }
  return members;
}

Problem resolve_bbob(const Options& options, const ProblemContext& context) {
  const std::size_t dimension = context.dimension;
  const BbobInstance instance{static_cast<Bbob>(context.member.function), context.member.instance,
                              dimension};
  if (dimension < 2) options.all().refuse("bbob is not defined in one dimension; use 2 or more");
  if (instance.is_rotated() && dimension > kMostRotatedDimensions) {
    options.all().refuse(
        "bbob f{} is rotated, which is too costly beyond {}; only functions 1 to 5, 8 and 20 are "
        "not",
        context.member.function, counted(kMostRotatedDimensions, "dimension"));
  }
  Problem problem{
      .space = Space(dimension, -5, 5), .optimum = instance.f_opt(), .member = context.member};
  // Planning a job must not wait for large rotations.
  if (!instance.is_rotated_rosenbrock() || dimension <= 100)
    problem.optimum_point = instance.x_opt();
  problem.seconds_per_evaluation = suite_seconds(dimension, instance.is_rotated() ? 2 : 0);
  problem.make = [instance](const Stop&) { return make_bbob(instance); };
  return problem;
}

}  // namespace

ProblemKind bbob_kind() {
  return {"bbob",
          "the 24 noiseless functions of COCO, in [-5, 5]",
          {numbers_option("functions", "1-24", "which of them"),
           numbers_option("instances", "1", "which shifts and rotations of each")},
          resolve_bbob,
          bbob_members};
}

}  // namespace memeplex
