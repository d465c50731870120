#include "core/routine/builder.hpp"

#include <cmath>

#include "base/error.hpp"
#include "core/range.hpp"
#include "cpu/loops.hpp"

namespace gpumex::routine {
namespace {

constexpr std::size_t max_work = 4'000'000;
constexpr std::size_t work_per_register = 8;
// These bound the time that the kernel takes to compile.
constexpr int max_size = 10'000;
constexpr int max_random_steps = 128;

Scalar folded(Op op, Type type, const Scalar& a, const Scalar& b) {
  Scalar result{type};
  cpu::find_loop(op, a.type, b.type, type)(result.bytes.data(), a.bytes.data(), b.bytes.data(), 1);
  return result;
}

// Calls `use` on each register that the assignment reads.
template <class Step, class Use>
void for_each_read(Step& step, const Use& use) {
  if (step.a != no_register) use(step.a);
  if (step.kind == Assignment::Kind::compute && step.b != no_register) use(step.b);
}

std::vector<bool> needed_registers(const Routine& routine) {
  std::vector<std::vector<Register>> sources(routine.registers.size());
  std::vector<Register> pending = routine.outputs;
  pending.insert(pending.end(), routine.operands.begin(), routine.operands.end());
  for (const Block& block : routine.blocks) {
    if (block.exit == Block::Exit::branch) pending.push_back(block.condition);
    for (const Assignment& step : block.assignments) {
      for_each_read(step, [&](Register source) { sources[step.to].push_back(source); });
    }
  }
  std::vector<bool> needed(routine.registers.size());
  while (!pending.empty()) {
    const Register r = pending.back();
    pending.pop_back();
    if (!needed[r]) pending.insert(pending.end(), sources[r].begin(), sources[r].end());
    needed[r] = true;
  }
  return needed;
}

void prune(Routine& routine) {
  const std::vector<bool> needed = needed_registers(routine);
  std::vector<Register> numbers(needed.size());
  std::vector<Type> types;
  for (std::size_t r = 0; r < needed.size(); ++r) {
    numbers[r] = static_cast<Register>(types.size());
    if (needed[r]) types.push_back(routine.registers[r]);
  }
  routine.registers = std::move(types);
  const auto renumber = [&numbers](Register& r) { r = numbers[r]; };
  std::erase_if(routine.literals, [&](const Routine::Literal& literal) { return !needed[literal.at]; });
  for (Routine::Literal& literal : routine.literals) renumber(literal.at);
  std::ranges::for_each(routine.operands, renumber);
  std::ranges::for_each(routine.outputs, renumber);
  for (Block& block : routine.blocks) {
    std::erase_if(block.assignments, [&](const Assignment& step) { return !needed[step.to]; });
    if (block.exit == Block::Exit::branch) renumber(block.condition);
    for (Assignment& step : block.assignments) {
      renumber(step.to);
      for_each_read(step, renumber);
    }
  }
}

}  // namespace

void refuse_size() { throw Unsupported("a function of this size"); }

void Builder::spend(std::size_t work) {
  work_ += work;
  if (work_ > max_work) refuse_size();
}

Number Builder::fresh(Type type, Interval range) {
  spend(work_per_register);
  if (type == Type::logical || is_unsigned(type)) range.low = std::max(range.low, 0.0);
  routine_.registers.push_back(type);
  facts_.push_back({range});
  return {type, static_cast<Register>(facts_.size() - 1)};
}

Number Builder::literal(const Scalar& value) {
  const auto [entry, is_new] = literals_.try_emplace({value.type, value.bytes});
  if (is_new) {
    const double real = value.real_part();
    entry->second =
        fresh(value.type, is_complex(value.type) || std::isnan(real) ? Interval{} : Interval{real, real}).at;
    facts_.back().value = value;
    routine_.literals.push_back({entry->second, value});
  }
  return {value.type, entry->second};
}

Number Builder::literal(double value, Type type) { return cast(literal(Scalar::of(value)), type); }

std::optional<double> Builder::known(Number x) const {
  const std::optional<Scalar>& value = facts_[x.at].value;
  return value && !is_complex(x.type) ? std::optional(value->real_part()) : std::nullopt;
}

Number Builder::emit(Assignment::Kind kind, Number to, Register a, int b) {
  routine_.blocks[block_].assignments.push_back({kind, to.at, a, b});
  return to;
}

Number Builder::computed(Op op, Type type, Number a, Number b) {
  const Facts left = facts_[a.at], right = b.at == no_register ? left : facts_[b.at];
  if (left.value && right.value) return literal(folded(op, type, *left.value, *right.value));

  const auto stand_in = [](Type operand_type, const Facts& facts) {
    auto node = std::make_shared<Node>(operand_type, 1);
    node->facts.range = facts.range;
    if (facts.value) node->state = Node::State::constant;
    return Operand{node};
  };
  Node node(type, 1);
  node.op = op;
  node.operands[0] = stand_in(a.type, left);
  node.operands[1] = a == b ? node.operands[0] : stand_in(b.type, right);
  const Number result = fresh(type, range_of(node));
  routine_.blocks[block_].assignments.push_back({Assignment::Kind::compute, result.at, a.at, b.at, op});
  return result;
}

Number Builder::compute(Op op, Number x) { return computed(op, result_type(op, x.type).value(), x, {}); }

Number Builder::compute(Op op, Number a, Number b) {
  if (op == Op::logical_and || op == Op::logical_or) {
    if (known(b)) std::swap(a, b);
    if (const auto value = known(a)) return (*value != 0) == (op == Op::logical_or) ? a : b;
  }
  return computed(op, result_type(op, a.type, b.type).value(), a, b);
}

Number Builder::cast(Number x, Type type) { return x.type == type ? x : computed(Op::cast, type, x, {}); }

int Builder::start_block() {
  routine_.blocks.emplace_back();
  return block_ = static_cast<int>(routine_.blocks.size()) - 1;
}

Routine Builder::finish(const std::vector<Register>& outputs) {
  static u64 routines = 0;
  Routine routine = std::move(routine_);
  routine.serial = ++routines;
  routine.outputs = outputs;
  prune(routine);
  int random_steps = 0;
  for (const Block& block : routine.blocks) {
    routine.size += 1 + static_cast<int>(block.assignments.size());
    routine.may_fail |= block.exit == Block::Exit::fail;
    routine.may_not_end |= block.exit == Block::Exit::repeat;
    for (const Assignment& step : block.assignments) {
      routine.long_steps += is_long(step);
      random_steps += step.kind == Assignment::Kind::uniform || step.kind == Assignment::Kind::normal;
    }
  }
  routine.is_random = random_steps > 0;
  if (routine.size > max_size || random_steps > max_random_steps) refuse_size();
  return routine;
}

}  // namespace gpumex::routine
