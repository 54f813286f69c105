#pragma once

#include "base/child_process.h"
#include "problems/user/command_line.h"

namespace memeplex {

// What a command that is started for each point and one that persists have in common.
class Command : public Objective {
 public:
  struct Plan {
    CommandLine line;
    Space space;
    Setting run;
    Setting outputs;  // where they are named, or else the command's entry
    std::size_t output_count;
    double timeout;
  };

  Command(Plan plan, const Stop& stop) : plan_(std::move(plan)), stop_(stop) {}

 protected:
  // Reads the outputs from a line, or gives the reason why not. Refuses a program that has never
  // given the right number of them.
  std::string read_answer(std::string_view line, Evaluations result);
  std::string describe(const ChildEnd& end) const;
  // Adds the last line of the program's errors to the cause.
  void fail_with(const std::string& cause, const ChildEnd& end, const File& errors,
                 Evaluations result) const;

  Plan plan_;
  const Stop& stop_;

 private:
  bool has_answered_ = false;
  std::size_t last_count_ = 0;
};

std::unique_ptr<Objective> make_persistent_command(Command::Plan plan, const Stop& stop);

}  // namespace memeplex
