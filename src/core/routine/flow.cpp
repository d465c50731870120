#include "core/routine/flow.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace gpumex::routine {
namespace {

struct PathEnded {};

// Each pass over a loop finds more variables that change, or more things that they may be.
constexpr int max_passes = 64;
// Of cells and anonymous functions that hold each other.
constexpr int max_nesting = 64;

// Whether one place can hold both. A real number goes where a complex one of its class does.
bool alike(const Thing& a, const Thing& b) {
  return a.kind == b.kind && real_type(a.number.type) == real_type(b.number.type) && a.entity == b.entity &&
         a.lambda == b.lambda && a.text == b.text && a.parts.size() == b.parts.size();
}

template <class Things>
auto find_alike(Things& value, const Thing& thing) {
  return std::ranges::find_if(value, [&](const Thing& other) { return alike(other, thing); });
}

// A pattern is a value that has no register where the paths into a block differ.
void forget_registers(Thing& thing) {
  thing.number.at = thing.when = no_register;
  for (Value& part : thing.parts) std::ranges::for_each(part, forget_registers);
}

void widen(Values& patterns, const Values& values) {
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    Value& pattern = patterns[i];
    if (pattern == values[i]) continue;
    for (Thing& thing : pattern) {
      thing.when = no_register;
      if (find_alike(values[i], thing) == values[i].end()) forget_registers(thing);
    }
    for (const Thing& thing : values[i]) {
      const auto same = find_alike(pattern, thing);
      if (same == pattern.end()) {
        forget_registers(pattern.emplace_back(thing));
        continue;
      }
      if (same->number != thing.number) same->number = {std::max(same->number.type, thing.number.type), no_register};
      widen(same->parts, thing.parts);
    }
  }
}

}  // namespace

bool Flow::survives(const std::function<void()>& body) {
  try {
    body();
    return true;
  } catch (const PathEnded&) {
    return false;
  }
}

void Flow::spend_on(const Values& values, int depth) {
  if (depth > max_nesting) refuse_size();
  for (const Value& value : values) {
    spend(value.size());
    for (const Thing& thing : value) spend_on(thing.parts, depth + 1);
  }
}

Flow::Path Flow::here() {
  spend_on(variables_);
  return {block_, variables_};
}

void Flow::give_registers(Values& pattern) {
  for (Value& value : pattern) {
    for (Thing& thing : value) {
      if (value.size() > 1 && thing.when == no_register) thing.when = fresh(Type::logical).at;
      if (thing.is(Thing::Kind::number) && thing.number.at == no_register) thing.number = fresh(thing.number.type);
      give_registers(thing.parts);
    }
  }
}

void Flow::list_moves(const Values& to, const Values& from, Moves& moves) {
  for (std::size_t i = 0; i < to.size(); ++i) {
    for (const Thing& thing : to[i]) {
      const auto source = find_alike(from[i], thing);
      const bool found = source != from[i].end();
      if (to[i].size() > 1) {
        const Number holds = found && from[i].size() > 1 ? Number{Type::logical, source->when} : flag(found);
        moves.emplace_back(Number{Type::logical, thing.when}, holds);
      }
      if (!found) continue;
      if (thing.is(Thing::Kind::number)) moves.emplace_back(thing.number, cast(source->number, thing.number.type));
      list_moves(thing.parts, source->parts, moves);
    }
  }
}

void Flow::connect(const Path& path, const Values& variables, int block, Block::Exit exit) {
  block_ = path.block;
  Moves moves;
  list_moves(variables, path.variables, moves);
  std::erase_if(moves, [](const auto& move) { return move.first == move.second; });
  // The moves happen at once, and a loop may swap two variables.
  if (block <= path.block) {
    for (auto& [to, from] : moves) from = emit(Assignment::Kind::move, fresh(from.type), from.at);
  }
  for (const auto& [to, from] : moves) emit(Assignment::Kind::move, to, from.at);
  routine_.blocks[block_].exit = exit;
  routine_.blocks[block_].next = block;
}

void Flow::join(std::vector<Path> paths) {
  if (paths.empty()) throw PathEnded{};
  variables_ = paths.front().variables;
  block_ = paths.front().block;
  if (paths.size() == 1 && block_ == std::ssize(routine_.blocks) - 1) return;
  for (const Path& path : paths) widen(variables_, path.variables);
  give_registers(variables_);
  const int meeting = start_block();
  for (const Path& path : paths) connect(path, variables_, meeting, Block::Exit::jump);
  block_ = meeting;
}

Value Flow::choose(Number condition, const Arm& yes, const Arm& no) {
  if (const auto holds = known(condition)) return *holds != 0 ? yes() : no();
  const Path fork = here();
  std::vector<Path> ends;
  const auto follow = [&](const Arm& arm) {
    const int first = start_block();
    variables_ = fork.variables;
    survives([&] {
      Value result = arm();
      variables_.push_back(std::move(result));
      ends.push_back(here());
    });
    return first;
  };
  const int next = follow(yes), otherwise = follow(no);
  Block& block = routine_.blocks[fork.block];
  block = {std::move(block.assignments), Block::Exit::branch, condition.at, next, otherwise};
  join(std::move(ends));
  Value result = std::move(variables_.back());
  variables_.pop_back();
  return result;
}

void Flow::when(Number condition, const std::function<void()>& yes) {
  const auto arm = [&] {
    yes();
    return undefined();
  };
  choose(condition, arm, undefined);
}

Value Flow::with(const Value& value, const std::function<Value(const Thing&)>& use) {
  Thing first = value.front();
  const Number holds{Type::logical, std::exchange(first.when, no_register)};
  if (value.size() == 1) return use(first);
  return choose(
      holds, [&] { return use(first); }, [&] { return with(Value(value.begin() + 1, value.end()), use); });
}

Value Flow::with_all(std::span<const Value> values, const std::function<Value(std::span<const Thing>)>& use) {
  std::vector<Thing> things;
  things.reserve(values.size());
  for (const Value& value : values) {
    if (value.size() == 1) {
      things.push_back(value.front());
      continue;
    }
    return with(value, [&](const Thing& thing) {
      Values settled(values.begin(), values.end());
      settled[things.size()] = {thing};
      return with_all(settled, use);
    });
  }
  return use(things);
}

void Flow::scope(const std::function<void(Label)>& body) {
  const std::size_t count = variables_.size();
  const auto label = static_cast<Label>(scopes_.size());
  scopes_.emplace_back();
  if (survives([&] { body(label); })) scopes_.back().push_back(here());
  std::vector<Path> paths = std::move(scopes_.back());
  scopes_.pop_back();
  for (Path& path : paths) path.variables.resize(count);
  join(std::move(paths));
}

void Flow::leave(Label label) {
  scopes_[label].push_back(here());
  throw PathEnded{};
}

void Flow::repeat(const std::function<void()>& body, bool surely_ends) {
  const Path entry = here();
  const std::size_t reasons = reasons_.size();
  Values pattern = variables_;
  for (int pass = 0; pass < max_passes; ++pass) {
    Values at_head = pattern, wider = pattern;
    give_registers(at_head);
    variables_ = at_head;
    const int head = start_block();
    const bool comes_round = survives(body);
    if (comes_round) widen(wider, variables_);
    if (wider == pattern) {
      if (comes_round) connect(here(), at_head, head, surely_ends ? Block::Exit::jump : Block::Exit::repeat);
      connect(entry, at_head, head, Block::Exit::jump);
      throw PathEnded{};
    }
    pattern = std::move(wider);
    spend_on(pattern);
    routine_.blocks.resize(head);
    reasons_.resize(reasons);
    for (auto& paths : scopes_) std::erase_if(paths, [head](const Path& path) { return path.block >= head; });
  }
  throw Unsupported("a loop whose variables keep changing in kind" + place());
}

void Flow::stop(Reason reason) {
  routine_.blocks[block_].exit = Block::Exit::fail;
  routine_.blocks[block_].next = static_cast<int>(reasons_.size());
  reasons_.push_back(std::move(reason));
  throw PathEnded{};
}

void Flow::fail_if(Number condition, const std::string& what) {
  when(condition, [&] { fail(what); });
}

void Flow::decline_if(Number condition, const std::string& what) {
  when(condition, [&] { decline(what); });
}

}  // namespace gpumex::routine
