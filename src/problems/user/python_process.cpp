#include "problems/user/python_process.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <thread>

#include "base/clock.h"
#include "base/lines.h"
#include "base/text.h"
#include "base/yaml.h"
#include "problems/user/called_code.h"
#include "problems/user/descriptor.h"

namespace memeplex {

const char* python_worker();

namespace {

constexpr std::size_t kMostIdlePythons = 3;
// A call that ends this soon after a stop keeps its values.
constexpr double kGraceSeconds = 2;

// A virtual environment is known by the path of its link, which must therefore not be resolved.
fs::path find_interpreter(const Options& options, const Setting& entry, const fs::path& folder) {
  const char* from_environment = std::getenv("MEMEPLEX_PYTHON");
  const bool is_given = options.has("interpreter");
  const std::string name = is_given                      ? options.text("interpreter")
                           : from_environment != nullptr ? from_environment
                                                         : "python3";
  fs::path program = name.find('/') == std::string::npos ? find_on_path(name) : folder / name;
  if (!is_executable(program)) {
    (is_given ? options["interpreter"] : entry)
        .refuse("there is no program {}; name your Python under interpreter", name);
  }
  return fs::absolute(program);
}

}  // namespace

Option PythonCode::interpreter_option() {
  return Option::text(
      "interpreter", Option::kAbsent,
      "the Python to use, which needs NumPy; by default MEMEPLEX_PYTHON, or python3");
}

PythonCode::PythonCode(const Options& options, const char* key, const fs::path& experiment_folder)
    : place(options[key]), folder(fs::absolute(experiment_folder)) {
  const std::size_t colon = place.text.rfind(':');
  if (colon == std::string::npos || colon + 1 == place.text.size())
    place.refuse("must be a file and a name in it, as in \"mine.py:name\"");
  file = folder / trim(place.text.substr(0, colon));
  name = trim(place.text.substr(colon + 1));
  if (!fs::is_regular_file(file))
    place.refuse("there is no file {}; paths are relative to the experiment file", file.string());
  interpreter = find_interpreter(options, place, folder);
  CalledCode code;
  code.add(file.filename(), file);
  files = code.files();
  // Reading the source finds what is imported later, and this what is imported by a computed name.
  PythonProcess process(*this);
  process.load(PythonProcess::kImport, "");
  for (std::string_view rest = process.words(); !rest.empty();) {
    const fs::path module = take_line(rest);
    code.add(module.filename(), module);
  }
  files = code.files();
}

std::string python_literal(const Setting& setting) {
  if (setting.is_text()) return fmt::format("{:?}", setting.text);
  if (!setting.is_list() && !setting.is_map()) return "None";
  std::string items;
  for (const Setting& item : setting.items)
    items += (setting.is_map() ? fmt::format("{:?}:", item.name) : "") + python_literal(item) + ',';
  return setting.is_map() ? '{' + items + '}' : '[' + items + ']';
}

// What the child prints goes with our own messages, and never among the tables.
struct PythonProcess::Link {
  Link(const PythonCode& code, std::string given_identity, std::array<int, 2> ends = socket_pair())
      : identity(std::move(given_identity)),
        socket(ends[0]),
        child({{code.interpreter, "-c", python_worker()},
               code.folder,
               Descriptor(ends[1]),
               STDERR_FILENO,
               STDERR_FILENO,
               HUGE_VAL}) {}
  // Its files are closed, and its atexit functions run, if that takes under a second.
  ~Link() {
    shutdown(socket, SHUT_RDWR);
    if (!is_busy) child.await(1);
  }

  std::string identity;
  Descriptor socket;
  Child child;
  // A child dies with the thread that started it.
  std::thread::id parent = std::this_thread::get_id();
  bool is_busy = false;
};

// Python takes a tenth of a second to start, and a model may take far longer to import.
std::vector<std::unique_ptr<PythonProcess::Link>>& PythonProcess::idle_links() {
  thread_local std::vector<std::unique_ptr<Link>> idle;
  return idle;
}

PythonProcess::PythonProcess(const PythonCode& code) : code_(code) {}

PythonProcess::~PythonProcess() {
  if (!link_ || link_->parent != std::this_thread::get_id()) return;
  auto& idle = idle_links();
  if (idle.size() == kMostIdlePythons) idle.erase(idle.begin());
  idle.push_back(std::move(link_));
}

void PythonProcess::connect() {
  for (const InputFile& file : code_.files) file.require_unchanged();
  const std::string identity =
      fmt::format("{}\n{}\n{}\n{}", code_.interpreter.string(), code_.folder.string(),
                  code_.file.string(), to_flow_yaml(hashes_of(code_.files)));
  auto& idle = idle_links();
  const auto found = std::ranges::find(idle, identity, &Link::identity);
  if (found == idle.end()) {
    link_ = std::make_unique<Link>(code_, identity);
  } else {
    link_ = std::move(*found);
    idle.erase(found);
  }
}

void PythonProcess::load(Request request, const std::string& keys) {
  const std::string text =
      fmt::format("{{'file':{:?},'name':{:?},{}}}", code_.file.string(), code_.name, keys);
  const Answer answer = ask(request, {std::as_bytes(std::span(text))});
  if (answer == kRefused) code_.place.refuse("{}", words_);
  if (answer != kGiven)
    code_.place.refuse("cannot be loaded by {}: {}", code_.interpreter.string(), words_);
}

PythonProcess::Answer PythonProcess::ask(Request request,
                                         std::initializer_list<std::span<const std::byte>> parts,
                                         double timeout, const Stop& stop) {
  if (!link_) connect();
  std::array<std::uint64_t, 2> head = {request, 0};
  std::vector<iovec> pieces = {{head.data(), sizeof head}};
  for (const std::span<const std::byte> part : parts) {
    head[1] += part.size();
    pieces.push_back({const_cast<std::byte*>(part.data()), part.size()});
  }
  link_->is_busy = true;
  // If the child has died, the wait for its answer will tell.
  for (std::span<iovec> left = pieces; !left.empty();) {
    const msghdr message{.msg_iov = left.data(), .msg_iovlen = left.size()};
    const ssize_t result = sendmsg(link_->socket, &message, MSG_NOSIGNAL);
    if (result < 0 && errno != EINTR) break;
    for (std::size_t sent = std::max<ssize_t>(result, 0); !left.empty(); left = left.subspan(1)) {
      const std::size_t own = std::min(sent, left[0].iov_len);
      left[0] = {static_cast<char*>(left[0].iov_base) + own, left[0].iov_len - own};
      sent -= own;
      if (left[0].iov_len > 0) break;
    }
  }

  const Answer answer = receive(timeout, stop);
  if (answer == kGiven || answer == kRefused) {
    link_->is_busy = false;
    return answer;
  }
  const ChildEnd end = link_->child.await(answer == kEnded ? 1 : 0);
  words_ = fmt::format("Python ended with {} {}",
                       end.cause == ChildEnd::kSignalled ? "signal" : "exit status", end.code);
  link_.reset();
  return answer;
}

PythonProcess::Answer PythonProcess::receive(double timeout, const Stop& stop) {
  const Stopwatch waiting;
  // A wait in recv would also be woken, for nothing, each time that the child reads.
  for (pollfd wait{link_->socket, POLLIN}; poll(&wait, 1, 50) <= 0;) {
    // Its own children may keep the socket open after its death.
    if (link_->child.await(0).cause != ChildEnd::kTimedOut) return kEnded;
    if (waiting.seconds() > (stop.requested() ? kGraceSeconds : timeout)) return kTimedOut;
  }
  const auto read_all = [&](void* place, std::size_t size) {
    for (char* next = static_cast<char*>(place); size > 0;) {
      const ssize_t count = recv(link_->socket, next, size, MSG_WAITALL);
      if (count < 0 && errno == EINTR) continue;
      if (count <= 0) return false;
      next += count;
      size -= count;
    }
    return true;
  };
  std::array<std::uint64_t, 3> head{};
  if (!read_all(head.data(), sizeof head)) return kEnded;
  numbers_.resize(head[1]);
  words_.resize(head[2]);
  if (!read_all(numbers_.data(), numbers_.size() * sizeof(double)) ||
      !read_all(words_.data(), words_.size()))
    return kEnded;
  return head[0] == 0 ? kGiven : kRefused;
}

}  // namespace memeplex
