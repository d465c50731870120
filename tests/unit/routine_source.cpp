// The kernels of users' functions compile. NVRTC needs no GPU.
#include "cuda/routine_source.hpp"

#include <gtest/gtest.h>

#include "cuda/compiler.hpp"

namespace gpumex::cuda {
namespace {

using Kind = Assignment::Kind;
using Exit = Block::Exit;

// An input, one through a view, and an argument.
RoutineCall sample_call(i64 rows) {
  const Program operands{rows * 8,
                         {{Op::load, Type::f64, 0}, {Op::load, Type::f32, 1}, {Op::constant, Type::c128, 0}},
                         {{nullptr, Type::f64, Input::dense}, {nullptr, Type::f32, 0}},
                         {Scalar::of(c128{1, 2})},
                         {{{rows, 1}, {8, 0}}}};
  return {operands, {nullptr}, {nullptr, nullptr}};
}

// Every kind of assignment and of exit.
Routine sample_routine(bool busy) {
  Routine routine;
  routine.registers = {Type::f64, Type::f32, Type::c128, Type::f64, Type::logical, Type::u8, Type::i64, Type::c128};
  routine.operands = {0, 1, 2};
  routine.literals = {{3, Scalar::of(unbounded)}, {4, Scalar::of(true)}, {7, Scalar::of(c128{0, -1})}};
  routine.tables = {Type::u8};
  routine.outputs = {0, 5};
  routine.blocks = {
      {{{Kind::compute, 4, 0, 3, Op::less}, {Kind::position, 6}}, Exit::branch, 4, 2, 1},
      {{}, Exit::fail, no_register, 7},
      {{{Kind::lookup, 5, 0, 0}, {Kind::compute, 0, 2, no_register, Op::arg}}, Exit::branch, 4, 3, 4},
      {{{Kind::move, 2, 7}, {Kind::compute, 0, 1}}, Exit::jump, no_register, 4},
      {},
  };
  if (busy) routine.blocks[3] = {{{Kind::uniform, 0}, {Kind::normal, 1}}, Exit::repeat, no_register, 2};
  routine.size = 12;
  routine.long_steps = busy ? 1000 : 1;
  routine.may_fail = true;
  routine.may_not_end = routine.is_random = busy;
  return routine;
}

TEST(RoutineSource, Compiles) {
  for (const bool busy : {false, true}) {
    const Routine routine = sample_routine(busy);
    const RoutineCall call = sample_call(busy ? i64{1} << 30 : 64);
    const RoutineVariant variant = choose_variant(routine, call);
    EXPECT_EQ(variant.access.wide, busy);
    EXPECT_EQ(variant.access.width * variant.unroll, busy ? 1 : 4);
    EXPECT_TRUE(Compiler(90, {}).compile(kernel_source(routine, call, variant)).starts_with("\177ELF"));
  }
}

TEST(RoutineSource, SizesAndScalarsDoNotMakeANewKernel) {
  const auto key = [](const Routine& routine, const RoutineCall& call) {
    return kernel_key(routine, call, choose_variant(routine, call));
  };
  Routine routine = sample_routine(false);
  RoutineCall other = sample_call(1000);
  other.operands.constants = {Scalar::of(c128{3, 4})};
  const std::string first = key(routine, sample_call(64));
  EXPECT_EQ(first, key(routine, other));
  ++routine.serial;
  EXPECT_NE(first, key(routine, other));
}

}  // namespace
}  // namespace gpumex::cuda
