#include "check/worker/link.hpp"

#include <fcntl.h>
#include <poll.h>

#include <mutex>
#include <thread>

#include "base/error.hpp"
#include "check/worker/heap.hpp"
#include "octave/value.hpp"

namespace gpumex::check {
namespace {

std::vector<std::int64_t> released_objects;

// Shared by the copies of a stand-in.
struct Claim {
  explicit Claim(std::int64_t claimed) : number(claimed) {}
  ~Claim() {
    const Lock lock = lock_state();
    released_objects.push_back(number);
  }

  const std::int64_t number;
};

class StandIn final : public octave_base_value {
 public:
  StandIn(std::shared_ptr<Claim> claim, std::string class_name, const dim_vector& dims)
      : claim(std::move(claim)), class_(std::move(class_name)), dims_(dims) {}

  octave_base_value* clone() const override { return new StandIn(claim, class_, dims_); }
  bool is_defined() const override { return true; }
  bool is_function_handle() const override { return class_ == "function_handle"; }
  std::string class_name() const override { return class_; }
  dim_vector dims() const override { return dims_; }

  const std::shared_ptr<Claim> claim;

 private:
  std::string class_;
  dim_vector dims_;
};

class Link final : public Peer {
 public:
  Link(Channel channel, Server server) : Peer(std::move(channel)), server_(server) {}

  std::recursive_timed_mutex turn;
  std::vector<ReceivedGpuArray> received;

 private:
  octave_value_list serve(const Message& request) override { return server_(request); }

  std::int64_t number_of_object(const octave_value& object) override {
    // Octave makes no other object here, so the interpreter may as well take it for a corrupt message.
    return is_stand_in(object) ? static_cast<const StandIn&>(object.get_rep()).claim->number : -1;
  }

  octave_value object_numbered(std::int64_t number, const std::string& class_name, const dim_vector& dims) override {
    return {new StandIn(std::make_shared<Claim>(number), class_name, dims)};
  }

  // A large cell array must leave some guards for what the code allocates.
  octave_value receive_array(const std::function<octave_value()>& read, bool nested) override {
    const Guarding guarding(nested && guards_are_scarce() ? Guarding::off : 1);
    return read();
  }

  octave_value receive_gpu_array(const octave_value& host) override {
    return received.emplace_back(ReceivedGpuArray{binding::uploaded(host), host}).array;
  }

  Server server_;
};

Link* the_link = nullptr;

// The pipe closes however the interpreter ends, and this thread notices whatever the MEX file is doing.
void end_at_hang_up(int requests) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  std::thread([requests] {
    pollfd hang_up{requests, 0, 0};
    while (poll(&hang_up, 1, -1) <= 0) continue;
    end_worker();
  }).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

}  // namespace

void talk(const std::string& requests_path, const std::string& answers_path, Server server) {
  // Apart from compute-sanitizer, which has a log to finish when we end.
  setpgid(0, 0);
  Descriptor requests(open(requests_path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC), requests_path);
  Descriptor answers(open(answers_path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC), answers_path);
  end_at_hang_up(requests.get());
  start_guarded_heap();
  the_link = new Link(Channel(std::move(requests), std::move(answers), [] {}), server);
  try {
    the_link->await_answer();
  } catch (const BrokenChannel&) {
    end_worker();
  }
  end_worker();
}

octave_value_list ask_interpreter(const Message& request) {
  const std::lock_guard turn(the_link->turn);
  const Guarding guarding(Guarding::off);
  try {
    the_link->send(request);
    const Message answer = the_link->await_answer();
    the_link->received.clear();
    return Peer::result_of(answer);
  } catch (const BrokenChannel&) {
    end_worker();
  }
}

void send_last_words(const octave_value_list& findings) {
  // Another thread may be printing.
  (void)the_link->turn.try_lock_for(std::chrono::seconds(1));
  try {
    the_link->send({Kind::fault, "", findings});
  } catch (const BrokenChannel&) {
    end_worker();
  }
  end_worker();
}

void end_worker() {
  if (getpgrp() == getpid()) kill(0, SIGKILL);
  _exit(1);
}

bool is_stand_in(const octave_value& value) { return dynamic_cast<const StandIn*>(&value.get_rep()) != nullptr; }

void release_objects() {
  octave_value_list numbers;
  for (const std::int64_t number : std::exchange(released_objects, {})) numbers.append(octave_value(number));
  if (!numbers.empty()) ask_interpreter({Kind::release, "", numbers});
}

std::vector<ReceivedGpuArray> take_received_gpu_arrays() { return std::exchange(the_link->received, {}); }

}  // namespace gpumex::check
