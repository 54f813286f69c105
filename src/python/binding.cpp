// The installed C++ interface, for the package beside this file. Numbers cross as plain buffers, so
// that one build serves every version of NumPy.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>
#include <optional>

#include "memeplex/memeplex.h"

namespace py = pybind11;
namespace mx = memeplex;

namespace {

// A copy, since Python may keep it.
py::bytearray to_python(std::span<const double> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

// The package gives only contiguous arrays of doubles.
std::vector<double> from_python(const py::buffer& array) {
  const py::buffer_info view = array.request();
  const auto* first = static_cast<const double*>(view.ptr);
  return {first, first + view.size};
}

class PythonOptimizer final : public mx::OwnOptimizer {
 public:
  explicit PythonOptimizer(const py::object& search)
      : ask_(search.attr("ask")), tell_(search.attr("tell")) {}

  std::vector<double> ask() override { return from_python(ask_()); }
  void tell(std::span<const double> x, std::span<const double> f) override {
    std::vector<double> told(f.begin(), f.end());
    told.insert(told.end(), x.begin(), x.end());
    tell_(to_python(told));
  }
  // The package has made sure of it.
  bool takes_several_objectives() const override { return true; }

 private:
  py::object ask_, tell_;
};

mx::Result minimize(const py::function& function, const mx::Problem& problem, mx::Settings settings,
                    const std::optional<py::function>& start_search) {
  if (start_search) {
    settings.own = [&](const mx::OwnOptimizer::Setup& run) {
      return std::make_unique<PythonOptimizer>(
          (*start_search)(run.low, run.high, run.evaluations, run.seed, run.objectives));
    };
  }
  const auto call = [&](std::span<const double> x, std::span<double> f) {
    const std::vector<double> given = from_python(function(to_python(x)));
    std::copy_n(given.begin(), std::min(given.size(), f.size()), f.begin());
  };
  return mx::minimize(call, problem, settings);
}

// By columns, which is how pandas takes it.
py::dict table_of(const mx::Results& results, const std::string& name, const std::string& control) {
  const mx::Table table = results.table(name, control);
  py::dict columns;
  for (std::size_t c = 0; c < table.columns.size(); ++c) {
    py::list cells;
    for (const auto& row : table.rows) cells.append(row.at(c));
    columns[py::str(table.columns[c])] = cells;
  }
  return columns;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  using Bounds = std::vector<std::pair<double, double>>;
  py::register_local_exception<std::runtime_error>(module, "Error", PyExc_ValueError);
  module.def("version", &mx::version);

  py::class_<mx::Problem>(module, "Problem")
      .def(py::init<Bounds, std::vector<double>, std::vector<bool>, std::size_t, std::size_t,
                    std::size_t>());
  py::class_<mx::Settings>(module, "Settings")
      .def(py::init<std::string, std::uint64_t, std::uint64_t>());
  py::class_<mx::Result>(module, "Result")
      .def_readonly("x", &mx::Result::x)
      .def_readonly("value", &mx::Result::value)
      .def_readonly("violation", &mx::Result::violation)
      .def_readonly("evaluations", &mx::Result::evaluations)
      .def_readonly("failures", &mx::Result::failures)
      .def_readonly("iterations", &mx::Result::iterations)
      .def_readonly("front_x", &mx::Result::front_x)
      .def_readonly("front_f", &mx::Result::front_f);
  module.def("indicators", [](const std::vector<double>& points, const std::vector<double>& point,
                              const std::vector<double>& front) {
    const mx::Indicators all = mx::indicators(points, point, front);
    return std::tuple(all.hypervolume, all.hypervolume_error, all.igd, all.igd_plus);
  });
  module.def("minimize", &minimize);

  py::class_<mx::Optimizer>(module, "Optimizer")
      .def(py::init<const mx::Problem&, const mx::Settings&>())
      .def("done", &mx::Optimizer::done)
      .def("ask", [](const mx::Optimizer& search) { return to_python(search.ask()); })
      .def("tell", [](mx::Optimizer& search, const py::buffer& f) { search.tell(from_python(f)); })
      .def("result", &mx::Optimizer::result);

  py::class_<mx::Results>(module, "Results")
      .def(py::init<std::string>())
      .def("main_tables", &mx::Results::main_tables)
      .def("tables", &mx::Results::tables)
      .def("warnings", &mx::Results::warnings)
      .def("table", &table_of);
}
