#include "problems/suites/cec2006_formulas.h"
#include "problems/suites/constrained.h"
#include "problems/suites/suite.h"

namespace memeplex {
namespace {

struct Cec2006Problem {
  // Of this many coordinates in a row.
  struct Bounds {
    double low, high;
    std::size_t count = 1;
  };

  Space space() const {
    std::vector<std::pair<double, double>> each;
    for (const auto& [low, high, count] : bounds) each.insert(each.end(), count, {low, high});
    return Space(each);
  }

  std::size_t inequalities, equalities;
  double best;  // of the organisers' report, with equalities met to 1e-4
  std::vector<Bounds> bounds;
};

const std::vector<Cec2006Problem>& cec2006_problems() {
  static const std::vector<Cec2006Problem> all = {
      {9, 0, -15, {{0, 1, 9}, {0, 100, 3}, {0, 1}}},
      {2, 0, -0.8036191042, {{0, 10, 20}}},
      {0, 1, -1.0005001, {{0, 1, 10}}},
      {6, 0, -30665.5386717834, {{78, 102}, {33, 45}, {27, 45, 3}}},
      {2, 3, 5126.4967140071, {{0, 1200, 2}, {-0.55, 0.55, 2}}},
      {2, 0, -6961.8138755802, {{13, 100}, {0, 100}}},
      {8, 0, 24.3062090681, {{-10, 10, 10}}},
      {2, 0, -0.0958250415, {{0, 10, 2}}},
      {4, 0, 680.6300573745, {{-10, 10, 7}}},
      {6, 0, 7049.2480205286, {{100, 10000}, {1000, 10000, 2}, {10, 1000, 5}}},
      {0, 1, 0.7499, {{-1, 1, 2}}},
      {1, 0, -1, {{0, 10, 3}}},
      {0, 3, 0.053941514, {{-2.3, 2.3, 2}, {-3.2, 3.2, 3}}},
      {0, 3, -47.7648884595, {{0, 10, 10}}},
      {0, 2, 961.7150222899, {{0, 10, 3}}},
      {38,
       0,
       -1.9051552586,
       {{704.4148, 906.3855}, {68.6, 288.88}, {0, 134.75}, {193, 287.0966}, {25, 84.1988}}},
      {0, 4, 8853.5396748064, {{0, 400}, {0, 1000}, {340, 420, 2}, {-1000, 1000}, {0, 0.5236}}},
      {13, 0, -0.8660254038, {{-10, 10, 8}, {0, 20}}},
      {5, 0, 32.6555929502, {{0, 10, 15}}},
      {6, 14, 0.2049794002, {{0, 10, 24}}},
      {1,
       5,
       193.72451007,
       {{0, 1000}, {0, 40, 2}, {100, 300}, {6.3, 6.7}, {5.9, 6.4}, {4.5, 6.25}}},
      {1,
       19,
       236.430975504,
       {{0, 20000},
        {0, 1000000, 3},
        {0, 40000000, 3},
        {100, 299.99},
        {100, 399.99},
        {100.01, 300},
        {100, 400},
        {100, 600},
        {0, 500, 3},
        {0.01, 300},
        {0.01, 400},
        {-4.7, 6.25, 5}}},
      {2,
       4,
       -400.0551,
       {{0, 300, 2}, {0, 100}, {0, 200}, {0, 100}, {0, 300}, {0, 100}, {0, 200}, {0.01, 0.03}}},
      {2, 0, -5.5080132716, {{0, 3}, {0, 4}}}};
  return all;
}

Problem resolve_cec2006(const Options& options, const ProblemContext& context) {
  const Cec2006Problem& own = cec2006_problems().at(context.member.function - 1);
  Problem problem = constrained_problem(own.space(), own.inequalities, own.equalities, own.best,
                                        cec2006_formula(context.member.function), options);
  problem.member = context.member;
  return problem;
}

}  // namespace

ProblemKind cec2006_kind() {
  std::vector<Option> declared = penalty_options();
  declared.insert(declared.begin(), numbers_option("functions", "1-24", "which of g01 to g24"));
  return {"cec2006",
          "the 24 constrained problems of the CEC 2006 contest",
          declared,
          resolve_cec2006,
          [](const Options& options) {
            std::vector<SuiteMember> members;
            for (const std::uint64_t function :
                 read_numbers(options["functions"], cec2006_problems().size()))
              members.push_back({function});
            return members;
          },
          [](const Options&, SuiteMember member) {
            return cec2006_problems().at(member.function - 1).space().dimension();
          }};
}

}  // namespace memeplex
