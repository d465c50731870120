#include "cuda/routine_source.hpp"

#include <fmt/format.h>

#include <bit>

namespace gpumex::cuda {
namespace {

// Of all the copies of a routine that one thread runs. It bounds compile time.
constexpr int max_unrolled_size = 512;
constexpr int size_of_long_step = 12;
// The time to compile inlined ones grows faster than their number.
constexpr int max_inlined_long_steps = 64;

std::string expression(const Routine& routine, const Assignment& step) {
  using Kind = Assignment::Kind;
  const char* type = type_name(routine.registers[step.to]);
  switch (step.kind) {
    case Kind::move:
      return fmt::format("r{}", step.a);
    case Kind::lookup:
      return fmt::format("table{}[static_cast<i64>(r{})]", step.b, step.a);
    case Kind::position:
      return "element.index";
    case Kind::uniform:
    case Kind::normal:
      return fmt::format("element.stream.next<{}, {}>()", type, step.kind == Kind::normal);
    case Kind::compute:
      break;
  }
  if (step.op == Op::cast) return fmt::format("scalar::cast<{}>(r{})", type, step.a);
  const bool is_called = routine.long_steps > max_inlined_long_steps && is_long(step);
  const std::string operands =
      step.b == no_register ? fmt::format("r{}", step.a) : fmt::format("r{}, r{}", step.a, step.b);
  return fmt::format("{}::{}({})", is_called ? "called" : "scalar", info(step.op).body, operands);
}

// The scalar bodies as functions that are not inlined.
std::string called_bodies(const Routine& routine) {
  if (routine.long_steps <= max_inlined_long_steps) return "";
  std::string text = "namespace called {\n";
  for (const OpInfo& op : all_ops()) {
    if (!is_long({.kind = Assignment::Kind::compute, .to = no_register, .op = op.op}) || op.arity == 0) continue;
    text += fmt::format(
        "template <class... T> __device__ __noinline__ auto {0}(T... x) {{ return scalar::{0}(x...); }}\n", op.body);
  }
  return text + "}\n";
}

std::string exit_statement(const Block& block) {
  switch (block.exit) {
    case Block::Exit::jump:
      return fmt::format("goto b{};", block.next);
    case Block::Exit::branch:
      return fmt::format("if (r{}) goto b{}; else goto b{};", block.condition, block.next, block.otherwise);
    case Block::Exit::repeat:
      return fmt::format("if (element.goes_on()) goto b{}; else return;", block.next);
    case Block::Exit::fail:
      return fmt::format("return element.fail({});", block.next);
    case Block::Exit::finish:
      break;
  }
  return "goto finish;";
}

std::string statements(const Routine& routine, const Program& operands) {
  std::string text;
  const auto out = std::back_inserter(text);
  for (std::size_t r = 0; r < routine.registers.size(); ++r) {
    fmt::format_to(out, "    {} r{}{{}};\n", type_name(routine.registers[r]), r);
  }
  for (const auto& [at, value] : routine.literals) {
    const auto bits = value.as<std::array<u64, 2>>();
    fmt::format_to(out, "    r{} = from_bits<{}>({:#x}, {:#x});\n", at, type_name(value.type), bits[0], bits[1]);
  }
  for (std::size_t i = 0; i < routine.operands.size(); ++i) {
    fmt::format_to(out, "    r{} = {};\n", routine.operands[i], step_expression(operands, operands.steps[i]));
  }
  for (std::size_t b = 0; b < routine.blocks.size(); ++b) {
    fmt::format_to(out, "  b{}:\n", b);
    for (const Assignment& step : routine.blocks[b].assignments) {
      fmt::format_to(out, "    r{} = {};\n", step.to, expression(routine, step));
    }
    fmt::format_to(out, "    {}\n", exit_statement(routine.blocks[b]));
  }
  text += "  finish:\n";
  for (std::size_t i = 0; i < routine.outputs.size(); ++i) {
    fmt::format_to(out, "    results.out{}.at[lane] = r{};\n", i, routine.outputs[i]);
  }
  return text;
}

}  // namespace

RoutineVariant choose_variant(const Routine& routine, const RoutineCall& call) {
  Variant access = choose_variant(call.operands, nullptr);
  const bool busy = routine.may_not_end || routine.is_random;
  const int size = routine.size + size_of_long_step * routine.long_steps;
  const int copies = busy ? 1 : std::bit_floor(std::max<u32>(max_unrolled_size / size, 1));
  access.width = std::min(access.width, copies);
  for (const Register output : routine.outputs) {
    access.width = std::min<int>(access.width, 16 / size_of(routine.registers[output]));
  }
  return {access, std::min(copies / access.width, access.width == 1 ? 2 * map_unroll : map_unroll)};
}

std::string kernel_key(const Routine& routine, const RoutineCall& call, const RoutineVariant& variant) {
  return kernel_key(call.operands, variant.access).append(reinterpret_cast<const char*>(&routine.serial), sizeof(u64));
}

std::string kernel_source(const Routine& routine, const RoutineCall& call, const RoutineVariant& variant) {
  const OperandText operands = operand_text(call.operands, variant.access);
  std::string members, results, stores;
  for (std::size_t i = 0; i < routine.tables.size(); ++i) {
    members += fmt::format("  const {}* table{};\n", type_name(routine.tables[i]), i);
  }
  for (std::size_t i = 0; i < routine.outputs.size(); ++i) {
    const char* type = type_name(routine.registers[routine.outputs[i]]);
    members += fmt::format("  Pack<{}, width>* out{};\n", type, i);
    results += fmt::format("    Pack<{}, width> out{};\n", type, i);
    stores += fmt::format("    out{0}[first / width] = results.out{0};\n", i);
  }
  return fmt::format(
      R"(#include "cuda/kernels/routine.cuh"
namespace gpumex::cuda {{
{called}struct Source {{
  using Index = {index};
  static constexpr int width = {width};
  static constexpr int unroll = {unroll};
  static constexpr bool may_fail = {may_fail};
  static constexpr bool may_not_end = {may_not_end};
{operands}  u64 cached;
{members}  struct Loaded {{
{packs}  }};
  struct Results {{
{results}  }};
  __device__ __forceinline__ Loaded load(Index first) const {{
    return {{
{loads}    }};
  }}
  __device__ __forceinline__ void store(Index first, const Results& results) const {{
{stores}  }}
  __device__ __forceinline__ void compute(const Loaded& loaded, int lane, Element& element, Results& results) const {{
{statements}  }}
}};
extern "C" __global__ void __launch_bounds__(block_threads) gpumex_own_routine(Source source, RoutineArguments arguments) {{
  run_routine(source, arguments);
}}
}}
)",
      fmt::arg("called", called_bodies(routine)), fmt::arg("index", variant.access.wide ? "u64" : "u32"),
      fmt::arg("width", variant.access.width), fmt::arg("unroll", variant.unroll),
      fmt::arg("may_fail", routine.may_fail), fmt::arg("may_not_end", routine.may_not_end),
      fmt::arg("operands", operands.members), fmt::arg("members", members), fmt::arg("packs", operands.packs),
      fmt::arg("results", results), fmt::arg("loads", operands.loads), fmt::arg("stores", stores),
      fmt::arg("statements", statements(routine, call.operands)));
}

std::vector<u64> source_argument(const RoutineCall& call, const RoutineVariant& variant) {
  std::vector<u64> words = source_argument(call.operands, variant.access);
  for (const void* table : call.tables) words.push_back(reinterpret_cast<u64>(table));
  for (const void* output : call.outputs) words.push_back(reinterpret_cast<u64>(output));
  return words;
}

}  // namespace gpumex::cuda
