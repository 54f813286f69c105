// A plugin for tests and benchmarks: the sphere about 1, with costs and faults on request.

#include <fcntl.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <map>
#include <stdexcept>
#include <string>

#include "base/clock.h"
#include "problems/memeplex_plugin.h"

namespace {

// They come from the environment too, since a changed parameter would make another study.
std::map<std::string, double> knobs = {
    {"OFFSET", 0},        // added to each value
    {"OUTPUTS", 1},       // output k, from 1, is the sphere about k
    {"SLEEP", 0},         // seconds for each point
    {"SPIN", 0},          // processor seconds for each point
    {"THROW_AT", 0},      // the point of this process, from 1, at which it throws
    {"EXIT_AT", 0},       // or exits
    {"FAIL_FROM", 0},     // or begins to give no value
    {"QUICK_TO", 0},      // the last point of those that fail at once, from the second
    {"COLD", 0},          // 1 for no value at the first point
    {"CHDIR", 0},         // 1 to work in the folder "scratch"
    {"SIGNAL_AT", 0},     // or signals itself
    {"SIGNAL", SIGUSR1},  //
    {"RANK", -1},         // the only rank that sleeps or has those faults
};
double points_seen = 0;

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void misbehave() {
  const char* rank = std::getenv("OMPI_COMM_WORLD_RANK");
  if (knobs["RANK"] >= 0 && rank != nullptr && std::stod(rank) != knobs["RANK"]) return;
  if (knobs["SLEEP"] > 0) memeplex::sleep_seconds(knobs["SLEEP"]);
  if (points_seen == knobs["THROW_AT"]) throw std::runtime_error("the simulator broke");
  if (points_seen == knobs["EXIT_AT"]) std::exit(0);
  if (points_seen != knobs["SIGNAL_AT"]) return;
  std::raise(static_cast<int>(knobs["SIGNAL"]));
  // As on a busy node, where one slow call makes a cheap objective look costly.
  memeplex::sleep_seconds(0.01);
}

// One byte for each point, in the file that PLUGIN_TALLY names.
void tally(std::size_t count) {
  static const char* const name = std::getenv("PLUGIN_TALLY");
  if (name == nullptr) return;
  const int file = open(name, O_WRONLY | O_APPEND | O_CREAT, 0666);
  if (write(file, std::string(count, '.').data(), count) < 0) std::abort();
  close(file);
}

}  // namespace

const char* memeplex_configure(size_t count, const char* const* names, const char* const* values) {
  for (auto& [name, value] : knobs) {
    if (const char* text = std::getenv(("PLUGIN_" + name).c_str())) value = std::stod(text);
  }
  for (size_t i = 0; i < count; ++i) {
    if (!knobs.contains(names[i])) return "no such knob";
    knobs[names[i]] = std::stod(values[i]);
  }
  if (knobs["CHDIR"] == 1 && chdir("scratch") != 0) knobs["CHDIR"] = 0;
  return nullptr;
}

void memeplex_objective(const double* x, size_t count, size_t dimension, double* f) {
  const auto outputs = static_cast<size_t>(knobs["OUTPUTS"]);
  for (size_t i = 0; i < count; ++i) {
    ++points_seen;
    if (points_seen <= knobs[points_seen == 1 ? "COLD" : "QUICK_TO"]) continue;
    misbehave();
    if (knobs["SPIN"] > 0) {
      for (const double start = thread_seconds(); thread_seconds() - start < knobs["SPIN"];) {
      }
    }
    for (size_t k = 0; k < outputs; ++k) {
      const auto centre = static_cast<double>(k + 1);
      double& value = f[i * outputs + k];
      value = knobs["FAIL_FROM"] > 0 && points_seen >= knobs["FAIL_FROM"] ? NAN : knobs["OFFSET"];
      for (size_t j = 0; j < dimension; ++j)
        value += (x[i * dimension + j] - centre) * (x[i * dimension + j] - centre);
    }
  }
  tally(count);
}
