#include "check/supervisor.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <octave/oct-env.h>
#include <octave/oct-map.h>
#include <octave/pager.h>
#include <octave/parse.h>
#include <octave/unwind-prot.h>
#include <sys/mman.h>

#include <filesystem>

#include "check/requests.hpp"
#include "check/settings.hpp"
#include "core/device.hpp"
#include "octave/array_value.hpp"

namespace gpumex::check {
namespace {

using namespace std::chrono_literals;

// Thrown past everything that would answer the worker.
struct Fault {
  octave_value_list findings;
};
struct TimeUp {};

constexpr double start_seconds = 120;
constexpr double last_words_seconds = 5;
// compute-sanitizer completes its log, and removes its temporary folder, after its target has ended.
constexpr auto sanitizer_grace = 10s;

int gpu_index() { return can_use_gpu() ? device().info().index : 0; }

// With the process id, since a forked copy of Octave needs a worker of its own.
std::string current_settings() {
  return fmt::format("{} {} {} {}", getpid(), gpu_index(), setting("GPUMEX_CHECK_TOOL"),
                     setting("GPUMEX_CHECK_ALIGNMENT"));
}

std::pair<Descriptor, Descriptor> make_pipe() {
  int ends[2] = {-1, -1};
  const int status = pipe2(ends, O_CLOEXEC);
  return {Descriptor(status < 0 ? status : ends[0], "a pipe"), Descriptor(ends[1], "a pipe")};
}

std::vector<std::string> worker_command(const Plumbing& plumbing) {
  const string_vector words = octave::feval("gpumex.internal.check.worker_command",
                                            ovl(plumbing.requests_in.path(), plumbing.answers_out.path(),
                                                plumbing.sanitizer_log.path(), plumbing.preloaded_library.path()),
                                            1)(0)
                                  .string_vector_value();
  const std::list<std::string> list = words.std_list();
  return {list.begin(), list.end()};
}

}  // namespace

Plumbing::Plumbing() : sanitizer_log(memfd_create("sanitizer.log", MFD_CLOEXEC), "a log in memory") {
  // We keep the reading end of the requests open too, so that writing to a dead worker raises no SIGPIPE.
  std::tie(requests_in, requests_out) = make_pipe();
  std::tie(answers_in, answers_out) = make_pipe();
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(make_pipe), &self);
  const auto library = std::filesystem::path(self.dli_fname).replace_filename("libgpumex_preload.so");
  preloaded_library = Descriptor(open(library.c_str(), O_RDONLY | O_CLOEXEC), library);
}

Supervisor::Supervisor(Plumbing plumbing)
    : Peer(Channel(std::move(plumbing.answers_in), std::move(plumbing.requests_out), [this] { watch(); })),
      plumbing_(std::move(plumbing)),
      settings_(current_settings()),
      process_(worker_command(plumbing_)) {
  worker_id_ = ask({.kind = Kind::start, .count = gpu_index()}, {"the checker"})(0).int_value();
  // From now on the worker's death is the end of the answers.
  plumbing_.answers_out = {};
}

bool Supervisor::up_to_date() const { return settings_ == current_settings(); }

octave_value_list Supervisor::call(const CheckedFile& file, octave_function& function,
                                   const octave_value_list& arguments, int output_count) {
  for (const octave_value& value : storage_of_arguments(arguments)) {
    if (binding::is_gpu_array(value)) binding::gpu_value(value).elements().require_exists();
  }
  if (files_.emplace(file.number, file).second) {
    octave::unwind_action_safe forget([&] { files_.erase(file.number); });
    ask({Kind::load, file.path, ovl(file.name), 0, file.number}, {file.name});
    forget.discard();
  }
  return ask({Kind::call, octave::sys::env::get_current_directory(), arguments, output_count, file.number},
             {file.name, &function, arguments});
}

void Supervisor::unload(int number) {
  const auto found = files_.find(number);
  if (found == files_.end() || !alive()) return;
  const octave::unwind_action forget([&] {
    files_.erase(number);
    warned_ = Cell();
  });
  ask({.kind = Kind::unload, .file = number}, {found->second.name});
}

Supervisor::~Supervisor() { stop(); }

octave_value_list Supervisor::ask(const Message& request, const Call& call) {
  const double limit = request.kind == Kind::start ? start_seconds : time_limit_seconds();
  const octave::unwind_protect_var<double> outer_time(seconds_left_, limit);
  calls_.push_back(call);
  const octave::unwind_action leave([&] { calls_.pop_back(); });
  octave_stdout.flush();

  octave_scalar_map about = context(call.name);
  octave_value_list findings;
  std::optional<Message> answer;
  try {
    waiting_since_ = Clock::now();
    send(request);
    answer = await_answer();
  } catch (const Fault& fault) {
    findings = fault.findings;
    stop();
  } catch (const TimeUp&) {
    findings = ask_where();
    about.assign("time_limit", limit);
  } catch (const BrokenChannel& problem) {
    const bool died = *problem.what() == '\0';
    stop();
    about.assign("fate", died ? process_.fate() : fmt::format("sent {}", problem.what()));
    about.assign("started", worker_id_ != 0);
  } catch (const octave::interrupt_exception&) {
    if (alive()) octave::feval("gpumex.internal.check.tell_interrupted", ovl(Cell(ask_where()), about));
    throw;
  } catch (...) {
    // Half of a message may be under way.
    stop();
    throw;
  }
  if (!answer) raise_fault(findings, about);
  return result_of(*answer);
}

octave_value_list Supervisor::serve(const Message& request) {
  if (request.kind == Kind::fault) throw Fault{request.values};
  watch();
  // The time that our own functions take is not the MEX file's.
  seconds_left_ -= std::chrono::duration<double>(Clock::now() - waiting_since_).count();
  const octave::unwind_action resume([&] { waiting_since_ = Clock::now(); });
  const Call call = calls_.back();
  if (request.kind == Kind::doubts) {
    warned_ =
        octave::feval("gpumex.internal.check.warn_of", ovl(Cell(request.values), context(call.name), warned_), 1)(0);
    return {};
  }
  if (request.kind == Kind::release) {
    for (octave_idx_type i = 0; i < request.values.length(); ++i) objects_.erase(request.values(i).int64_value());
    return {};
  }
  octave_value_list results;
  try {
    results = serve_request(request, call.function, call.arguments);
  } catch (const octave::execution_exception&) {
    if (alive()) throw;
  }
  // A checked call inside that request has lost the worker.
  if (!alive()) throw BrokenChannel("");
  return results;
}

void Supervisor::watch() {
  octave_quit();
  if (!process_.running()) throw BrokenChannel("");
  if (std::chrono::duration<double>(Clock::now() - waiting_since_).count() > seconds_left_) throw TimeUp{};
}

// Stops the worker. Returns the finding that says where it was, if it could tell.
octave_value_list Supervisor::ask_where() {
  octave_value_list findings;
  seconds_left_ = last_words_seconds;
  waiting_since_ = Clock::now();
  try {
    if (worker_id_ != 0 && tgkill(worker_id_, worker_id_, where_signal()) == 0) await_answer();
  } catch (const Fault& fault) {
    findings = fault.findings;
  } catch (...) {  // NOLINT(bugprone-empty-catch): then it has nothing to say
  }
  stop();
  return findings;
}

void Supervisor::stop() {
  alive_ = false;
  // The worker ends itself and its group when this closes.
  hang_up();
  process_.end(sanitizer_grace);
}

octave_scalar_map Supervisor::context(const std::string& name) const {
  octave_scalar_map about;
  octave_scalar_map paths;
  for (const auto& [number, file] : files_) paths.assign(fmt::format("file{}", number), file.path);
  about.assign("name", name);
  about.assign("paths", paths);
  about.assign("sanitizer_log", plumbing_.sanitizer_log.path());
  return about;
}

void Supervisor::raise_fault(const octave_value_list& findings, const octave_scalar_map& context) {
  // The calls that an inner one has ended share its error.
  if (report_.empty()) report_ = octave::feval("gpumex.internal.check.report_of", ovl(Cell(findings), context), 2);
  error_with_id(report_(0).string_value().c_str(), "%s", report_(1).string_value().c_str());
}

std::int64_t Supervisor::number_of_object(const octave_value& object) {
  objects_[++objects_sent_] = object;
  return objects_sent_;
}

octave_value Supervisor::object_numbered(std::int64_t number, const std::string&, const dim_vector&) {
  if (!objects_.contains(number)) throw BrokenChannel("an unknown object");
  return objects_[number];
}

octave_value Supervisor::receive_array(const std::function<octave_value()>& read, bool) {
  octave_value value = read();
  value.maybe_mutate();
  return value;
}

octave_value Supervisor::receive_gpu_array(const octave_value& host) { return binding::uploaded(host); }

}  // namespace gpumex::check
