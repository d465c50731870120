// Users' scalar functions, typed and inlined, for a back end to run on each element as one kernel.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "base/backend.hpp"

namespace gpumex {

using Register = int;
inline constexpr Register no_register = -1;

// Only moves may write a register that another instruction writes.
struct Assignment {
  enum class Kind : u8 {
    compute,   // `op` on a, or on a and b
    move,      // a, which has the same type
    lookup,    // table b at the offset that the double a holds, which has been checked
    position,  // the element's zero-based index, as int64
    uniform,   // the element's next random number
    normal,
  };

  Kind kind;
  Register to;
  Register a = no_register;
  int b = no_register;
  Op op = Op::cast;
};

// Blocks are in source order, from the entry: only the end of a loop leads to an earlier one.
struct Block {
  enum class Exit : u8 {
    jump,    // to `next`
    branch,  // to `next` if the condition holds, else to `otherwise`
    repeat,  // to `next`, in a loop that may never end
    fail,    // for reason number `next`
    finish,
  };

  std::vector<Assignment> assignments;
  Exit exit = Exit::finish;
  Register condition = no_register;
  int next = 0;
  int otherwise = 0;
};

struct Routine {
  struct Literal {
    Register at;
    Scalar value;
  };

  u64 serial = 0;  // no two routines of a process share one
  std::vector<Type> registers;
  std::vector<Literal> literals;
  std::vector<Register> operands;  // for each step of RoutineCall::operands
  std::vector<Type> tables;
  std::vector<Register> outputs;
  std::vector<Block> blocks;

  int size = 0;        // assignments and blocks
  int long_steps = 0;  // those for which is_long holds
  bool may_fail = false;
  bool may_not_end = false;
  bool is_random = false;
};

// Whether a computation takes dozens of machine instructions, as a sine does, and not a few.
inline bool is_long(const Assignment& step) {
  constexpr std::array short_ops{Op::cast,        Op::plus,  Op::minus,        Op::times, Op::negate,
                                 Op::real,        Op::imag,  Op::conj,         Op::abs,   Op::fix,
                                 Op::logical_not, Op::floor, Op::make_complex, Op::is_nan};
  const Rule rule = info(step.op).rule;
  if (rule == Rule::equality || rule == Rule::ordering || rule == Rule::boolean || rule == Rule::extreme) return false;
  return std::ranges::find(short_ops, step.op) == short_ops.end();
}

struct RoutineCall {
  Program operands;  // loads and constants only
  std::vector<const void*> tables;
  std::vector<void*> outputs;
  u64 seed = 0;
  u64 draw = 0;
  // Asked, from any thread, while a routine that may not end is running.
  bool (*interrupted)() = nullptr;
};

// Why the outputs are not valid: the first element that failed, unless the call was interrupted.
struct RoutineStop {
  bool interrupted = false;
  i64 element = 0;
  int reason = 0;
};

class Routines {
 public:
  virtual ~Routines() = default;

  // This waits if the routine may fail or may not end.
  virtual std::optional<RoutineStop> run(const Routine& routine, const RoutineCall& call) = 0;
};

}  // namespace gpumex
