// Interprets a routine on a run of elements at a time. Each block has a list of the lanes that wait at it, and the
// earliest block runs first, so lanes that a branch has parted meet again after it.
#include "base/routine.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

#include "base/arithmetic.hpp"
#include "cpu/evaluator.hpp"
#include "cpu/primitives.hpp"
#include "scalar/element_stream.hpp"
#include "scalar/failure_word.hpp"

namespace gpumex::cpu {
namespace {

using scalar::FailureWord;
using Kind = Assignment::Kind;
using Lanes = std::vector<u16>;

class Interpreter {
 public:
  Interpreter(const Routine& routine, const RoutineCall& call, std::atomic<u64>& failure)
      : routine_(routine), call_(call), failure_(failure), operands_(call.operands), waiting_(routine.blocks.size()) {
    const i64 width = std::min<i64>(Evaluator::block, call.operands.count);
    const auto room = [width](Type type) { return divide_up(width * size_of(type), sizeof(c128)); };
    i64 total = 0;
    for (const Type type : routine.registers) total += room(type);
    storage_.resize(total);
    registers_.reserve(routine.registers.size());
    c128* next = storage_.data();
    for (const Type type : routine.registers) registers_.push_back(std::exchange(next, next + room(type)));
    for (const Routine::Literal& literal : routine.literals) {
      with_type(literal.value.type, [&]<class T>(T) { std::fill_n(at<T>(literal.at), width, literal.value.as<T>()); });
    }
    for (Lanes& lanes : waiting_) lanes.reserve(width);
    running_.reserve(width);
    if (routine.is_random) streams_.reserve(width);
  }

  void run(i64 begin, int count) {
    begin_ = begin;
    operands_.run(begin, count);
    for (int i = 0; i < std::ssize(routine_.operands); ++i) {
      registers_[routine_.operands[i]] = const_cast<void*>(operands_.values(i));
    }
    streams_.clear();
    for (int i = 0; routine_.is_random && i < count; ++i) {
      streams_.emplace_back(call_.seed, call_.draw, begin + i, call_.operands.count);
    }
    waiting_.front().resize(count);
    std::iota(waiting_.front().begin(), waiting_.front().end(), 0);
    for (int b = 0; b < std::ssize(waiting_);) {
      if (waiting_[b].empty()) {
        ++b;
        continue;
      }
      const Block& block = routine_.blocks[b];
      running_.clear();
      running_.swap(waiting_[b]);
      if (!block.assignments.empty()) execute(block.assignments);
      leave(block);
      if (block.exit == Block::Exit::jump || block.exit == Block::Exit::repeat) b = std::min(b, block.next);
    }
  }

 private:
  template <class T>
  T* at(Register r) const {
    return static_cast<T*>(registers_[r]);
  }

  // A computation may also run on lanes that wait elsewhere: if one needs the result, it gets the same again.
  void compute(const Assignment& step, int first, int count) const {
    const Register b = step.b == no_register ? step.a : step.b;
    const auto& types = routine_.registers;
    const Loop loop = find_loop(step.op, types[step.a], types[b], types[step.to]);
    const std::size_t to_size = size_of(types[step.to]), a_size = size_of(types[step.a]), b_size = size_of(types[b]);
    const auto from = [&](int lane, int lanes) {
      loop(at<char>(step.to) + lane * to_size, at<char>(step.a) + lane * a_size, at<char>(b) + lane * b_size, lanes);
    };
    if (4 * std::ssize(running_) >= count) return from(first, count);
    for (const int lane : running_) from(lane, 1);
  }

  template <class T>
  void assign(const Assignment& step, int first, int count) {
    T* to = at<T>(step.to);
    if (step.kind == Kind::move && count == std::ssize(running_)) {
      std::copy_n(at<T>(step.a) + first, count, to + first);
    } else if (step.kind == Kind::move) {
      for (const int lane : running_) to[lane] = at<T>(step.a)[lane];
    } else if (step.kind == Kind::lookup) {
      const auto* table = static_cast<const T*>(call_.tables[step.b]);
      for (const int lane : running_) to[lane] = table[static_cast<i64>(at<f64>(step.a)[lane])];
    } else if constexpr (same<T, i64>) {
      for (const int lane : running_) to[lane] = begin_ + lane;
    } else if constexpr (Float<T>) {
      for (const int lane : running_) {
        to[lane] = step.kind == Kind::normal ? streams_[lane].next<T, true>() : streams_[lane].next<T, false>();
      }
    }
  }

  void execute(const std::vector<Assignment>& assignments) {
    const auto [first, last] = std::ranges::minmax(running_);
    const int begin = first, count = last - first + 1;
    for (const Assignment& step : assignments) {
      if (step.kind == Kind::compute) {
        compute(step, begin, count);
      } else {
        with_type(routine_.registers[step.to], [&]<class T>(T) { assign<T>(step, begin, count); });
      }
    }
  }

  void report(u64 word) {
    for (u64 least = failure_; word < least && !failure_.compare_exchange_weak(least, word);) continue;
  }

  void leave(const Block& block) {
    switch (block.exit) {
      case Block::Exit::repeat:
        if (call_.interrupted()) report(FailureWord::interrupt);
        if (const u64 failure = failure_; failure != FailureWord::none) {
          std::erase_if(running_, [&](int lane) { return failure < FailureWord::of(begin_ + lane); });
        }
        [[fallthrough]];
      case Block::Exit::jump: {
        Lanes& next = waiting_[block.next];
        if (next.empty()) return next.swap(running_);
        next.insert(next.end(), running_.begin(), running_.end());
        return;
      }
      case Block::Exit::branch:
        for (const u16 lane : running_) {
          waiting_[at<bool>(block.condition)[lane] ? block.next : block.otherwise].push_back(lane);
        }
        return;
      case Block::Exit::fail:
        return report(FailureWord::of(begin_ + std::ranges::min(running_), block.next));
      case Block::Exit::finish:
        for (std::size_t i = 0; i < call_.outputs.size(); ++i) {
          with_type(routine_.registers[routine_.outputs[i]], [&]<class T>(T) {
            T* to = static_cast<T*>(call_.outputs[i]) + begin_;
            for (const int lane : running_) to[lane] = at<T>(routine_.outputs[i])[lane];
          });
        }
    }
  }

  const Routine& routine_;
  const RoutineCall& call_;
  std::atomic<u64>& failure_;
  Evaluator operands_;
  std::vector<c128> storage_;
  std::vector<void*> registers_;
  std::vector<Lanes> waiting_;
  Lanes running_;
  std::vector<scalar::ElementStream> streams_;
  i64 begin_ = 0;
};

class CpuRoutines final : public Routines {
 public:
  std::optional<RoutineStop> run(const Routine& routine, const RoutineCall& call) override {
    const i64 count = call.operands.count;
    const bool large = routine.may_not_end || count >= parallel_threshold / routine.size;
    const int threads = large ? std::min<i64>(omp_get_max_threads(), divide_up(count, Evaluator::block)) : 1;
    std::atomic<u64> failure = FailureWord::none;
    // Nothing may throw inside a parallel region, so they take their memory first.
    std::vector<Interpreter> interpreters;
    interpreters.reserve(threads);
    for (int i = 0; i < threads; ++i) interpreters.emplace_back(routine, call, failure);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
    for (i64 begin = 0; begin < count; begin += Evaluator::block) {
      if (failure < FailureWord::of(begin)) continue;
      interpreters[omp_get_thread_num()].run(begin, static_cast<int>(std::min<i64>(Evaluator::block, count - begin)));
    }
    if (failure == FailureWord::none) return std::nullopt;
    return RoutineStop{failure == FailureWord::interrupt, FailureWord::element(failure), FailureWord::reason(failure)};
  }
};

}  // namespace

std::shared_ptr<Routines> make_routines() { return std::make_shared<CpuRoutines>(); }

}  // namespace gpumex::cpu
