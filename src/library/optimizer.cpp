#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "base/text.h"
#include "library/adapters.h"
#include "optimize/merit.h"

namespace memeplex {

// `minimize` runs in a thread of its own, and its function waits there for the caller's values. So
// islands, repairs and restarts need no second loop.
class api::Optimizer::State {
 public:
  State(const Problem& problem, const Settings& settings)
      : dimension_(problem.bounds.size()),
        constraints_{.inequalities = problem.inequalities, .equalities = problem.equalities},
        front_(dimension_, problem.objectives),
        thread_([this, problem, settings] { search(problem, settings); }) {
    await_turn();
  }
  ~State() {
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    turned_.notify_all();
  }

  bool done() const { return done_; }
  std::span<const double> ask() const {
    if (done_) fail("the search is done, and has no more points");
    return x_;
  }
  Result result() const {
    Result so_far = result_;
    if (done_ || front_.size() == 0) return so_far;
    const Solutions front = front_.front();
    for (std::size_t i = 0; i < front.size(); ++i)
      so_far.front_x.insert(so_far.front_x.end(), front.x[i], front.x[i] + dimension_);
    so_far.front_f = front.f;
    return so_far;
  }

  void tell(std::span<const double> f) {
    const std::size_t count = ask().size() / dimension_;
    if (f.size() != f_.size()) {
      fail("tell got {}, but the {} of the last ask need {}", counted(f.size(), "number"),
           counted(count, "point"), f_.size());
    }
    std::ranges::copy(f, f_.begin());
    for (std::size_t i = 0, width = f.size() / count; i < count; ++i)
      note(x_.subspan(i * dimension_, dimension_), f.subspan(i * width, width));
    give_turn(false);
    await_turn();
  }

 private:
  struct Abandoned {};

  void search(const Problem& problem, const Settings& settings) {
    const auto hand_over = [&](std::span<const double> x, std::span<double> f) {
      x_ = x;
      f_ = f;
      give_turn(true);
      std::unique_lock lock(mutex_);
      turned_.wait(lock, [&] { return !callers_turn_ || abandoned_; });
      if (abandoned_) throw Abandoned();
    };
    try {
      result_ = minimize(hand_over, problem, settings);
    } catch (...) {
      failure_ = std::current_exception();
    }
    done_ = true;
    give_turn(true);
  }

  // A thread that was woken before the lock is free would only wait again.
  void give_turn(bool to_caller) {
    {
      const std::scoped_lock lock(mutex_);
      callers_turn_ = to_caller;
    }
    turned_.notify_all();
  }

  void await_turn() {
    std::unique_lock lock(mutex_);
    turned_.wait(lock, [&] { return callers_turn_; });
    if (failure_) std::rethrow_exception(failure_);
  }

  // The result so far, which the search gives only at its end.
  void note(std::span<const double> x, std::span<const double> row) {
    const bool failed = !std::ranges::all_of(row, [](double one) { return std::isfinite(one); });
    const double violation = constraints_.violation(row.subspan(front_.objectives));
    ++result_.evaluations;
    result_.failures += failed ? 1 : 0;
    if (front_.objectives > 1 && !failed && violation == 0) note_on_front(x, row);
    if (failed || merit_of(row[0], violation) >= best_) return;
    best_ = merit_of(row[0], violation);
    result_.x.assign(x.begin(), x.end());
    result_.value = violation > 0 ? NAN : row[0];
    result_.violation = violation;
  }

  void note_on_front(std::span<const double> x, std::span<const double> row) {
    front_.add(x, row.first(front_.objectives), 0);
    if (front_.size() < 2 * sifted_ + 1000) return;
    front_ = front_.front();
    sifted_ = front_.size();
  }

  std::size_t dimension_;
  Constraints constraints_;
  Solutions front_;  // and the points since it was last sifted
  std::size_t sifted_ = 0;
  double best_ = kWorst;
  Result result_{.value = NAN, .violation = NAN};

  std::mutex mutex_;
  std::condition_variable turned_;
  bool callers_turn_ = false, done_ = false, abandoned_ = false;
  std::span<const double> x_;
  std::span<double> f_;
  std::exception_ptr failure_;
  std::jthread thread_;
};

api::Optimizer::Optimizer(const Problem& problem, const Settings& settings)
    : state_(std::make_unique<State>(problem, settings)) {}
api::Optimizer::~Optimizer() = default;
api::Optimizer::Optimizer(Optimizer&&) noexcept = default;
api::Optimizer& api::Optimizer::operator=(Optimizer&&) noexcept = default;

bool api::Optimizer::done() const { return state_->done(); }
std::span<const double> api::Optimizer::ask() const { return state_->ask(); }
void api::Optimizer::tell(std::span<const double> f) { state_->tell(f); }
api::Result api::Optimizer::result() const { return state_->result(); }

}  // namespace memeplex
