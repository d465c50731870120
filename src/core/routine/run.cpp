#include "core/routine/run.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"

namespace gpumex::routine {
namespace {

constexpr std::size_t max_functions = 1024;
constexpr std::size_t max_variants = 16;
// Of all the inputs' views, which are kernel arguments.
constexpr std::size_t max_axes = 48;

// The translations of one function for one list of input types.
struct Variants {
  std::vector<std::shared_ptr<const Translation>> translations;
  std::vector<std::optional<Type>> classes;  // as the last call found them
};

std::shared_ptr<Variants> variants_of(const Request& request) {
  static auto& cache = *new std::unordered_map<std::string, std::shared_ptr<Variants>>;
  const Entity& function = request.function;
  const std::size_t hash = function.definition ? function.definition->hash : std::hash<std::string>{}(function.text);
  const std::array<u32, 2> head{static_cast<u32>(hash),
                                2 * static_cast<u32>(request.outputs) + request.stands_for_arrays};
  std::string key(reinterpret_cast<const char*>(head.data()), sizeof head);
  for (const Array& input : request.inputs) key.push_back(static_cast<char>(input.type()));
  if (cache.size() >= max_functions) cache.clear();
  std::shared_ptr<Variants>& variants = cache[key];
  if (!variants) variants = std::make_shared<Variants>();
  variants->classes.resize(std::max(request.outputs, 1));
  return variants;
}

// Leaves the function, the inputs and the answers to the translation's questions in `entities`.
std::shared_ptr<const Translation> translation_for(World& world, const Request& request, Variants& variants,
                                                   bool complex, std::vector<Entity>& entities) {
  const Assumptions assumptions{complex, variants.classes};
  const std::size_t given = 1 + request.inputs.size();
  auto& known = variants.translations;
  for (auto candidate = known.rbegin(); candidate != known.rend(); ++candidate) {
    const Translation& translation = **candidate;
    if (translation.assumptions != assumptions || !translation.function.describes(request.function)) continue;
    entities.resize(given);
    entities.reserve(given + translation.questions.size());
    const auto same_answer = [&](const Translation::Question& question) {
      return question.answer.describes(entities.emplace_back(world.find(entities[question.owner], question.name)));
    };
    if (std::ranges::all_of(translation.questions, same_answer)) return *candidate;
  }
  entities.resize(given);
  auto translation = std::make_shared<const Translation>(translate(world, request, assumptions, entities));
  if (known.size() >= max_variants) known.erase(known.begin());
  return known.emplace_back(std::move(translation));
}

View expansion(const Array& x, const Shape& shape) {
  View view;
  i64 stride = 1;
  for (int d = 0; d < shape.rank(); ++d) {
    view.push_back({shape[d], x.shape()[d] == 1 ? 0 : stride});
    stride *= x.shape()[d];
  }
  return simplified(view);
}

RoutineCall call_of(const Translation& translation, const std::vector<Entity>& entities, const Shape& shape) {
  RoutineCall call;
  Program& program = call.operands;
  program.count = shape.count();
  program.steps.reserve(translation.operands.size());
  std::size_t axes = 0;
  for (const auto& [entity, dimension] : translation.operands) {
    const Array& x = *entities[entity].array;
    if (dimension >= 0 || x.node()->state == Node::State::constant) {
      program.constants.push_back(dimension >= 0 ? Scalar::of<f64>(x.shape()[dimension]) : x.node()->value);
      program.steps.push_back({Op::constant, program.constants.back().type, u8(program.constants.size() - 1)});
      continue;
    }
    int view = x.count() == 1 ? Input::uniform : Input::dense;
    if (x.count() != 1 && x.count() != shape.count()) {
      view = static_cast<int>(program.views.size());
      axes += program.views.emplace_back(expansion(x, shape)).size();
    }
    if (program.inputs.empty()) program.result = static_cast<int>(program.steps.size());
    program.steps.push_back({Op::load, x.type(), u8(program.inputs.size())});
    program.inputs.push_back({stored(*x.node()).data(), x.type(), view});
  }
  if (axes > max_axes) throw Stopped({Reason::Kind::unsupported, "an expansion in this many dimensions"}, 0, false);
  for (const int entity : translation.tables) call.tables.push_back(stored(*entities[entity].array->node()).data());
  return call;
}

}  // namespace

std::optional<Shape> expanded_shape(std::span<const Array> inputs) {
  Shape shape = inputs.front().shape();
  for (const Array& input : inputs) {
    if (input.shape() == shape || input.count() == 1) continue;
    std::vector<i64> extents(std::max(shape.rank(), input.shape().rank()));
    for (int d = 0; d < std::ssize(extents); ++d) {
      const i64 own = input.shape()[d];
      if (own != shape[d] && own != 1 && shape[d] != 1) return std::nullopt;
      extents[d] = own == 1 ? shape[d] : own;
    }
    shape = Shape(extents);
  }
  return shape;
}

Array expanded(const Array& x, const Shape& shape) { return defer_view(x, shape, expansion(x, shape)); }

Array expanded_element(const Array& x, const Shape& shape, i64 element) {
  i64 offset = 0;
  for (const Axis& axis : expansion(x, shape)) {
    offset += element % axis.extent * axis.stride;
    element /= axis.extent;
  }
  return defer_view(x, {1, 1}, {}, offset);
}

std::optional<std::vector<Array>> run(World& world, const Request& request, const Shape& shape, bool (*interrupted)()) {
  std::vector<Entity> entities;
  entities.reserve(1 + request.inputs.size());
  entities.push_back(request.function);
  for (const Array& input : request.inputs) entities.push_back({.kind = Entity::Kind::array, .array = input});
  const std::shared_ptr<Variants> variants = variants_of(request);
  std::optional<RandomDraw> draw;
  for (bool complex = false;;) {
    const auto translation = translation_for(world, request, *variants, complex, entities);
    for (const Entity& entity : entities) {
      if (entity.array) entity.array->require_exists();
    }
    if (!translation->routine) throw Stopped(translation->reasons.back(), 0, false);
    const Routine& routine = *translation->routine;
    std::vector<Array> outputs;
    outputs.reserve(routine.outputs.size());
    for (const Register r : routine.outputs) outputs.push_back(Array::uninitialized(routine.registers[r], shape));
    if (shape.count() == 0) return outputs;

    RoutineCall call = call_of(*translation, entities, shape);
    for (const Array& output : outputs) call.outputs.push_back(output.node()->buffer.data());
    if (routine.is_random) {
      if (!draw) draw = next_draw(Distribution::uniform, Type::f64);
      call.seed = draw->seed;
      call.draw = draw->draw;
    }
    call.interrupted = interrupted;
    const std::optional<RoutineStop> stop = device().routines().run(routine, call);
    if (!stop) {
      // Only some of the outputs may have left the real line.
      if (complex) std::ranges::transform(outputs, outputs.begin(), narrow);
      return outputs;
    }
    if (stop->interrupted) return std::nullopt;
    const Reason& reason = translation->reasons[stop->reason];
    if (reason.kind == Reason::Kind::needs_complex) {
      complex = true;
    } else if (reason.kind == Reason::Kind::other_class) {
      variants->classes[reason.output] = reason.type;
    } else {
      throw Stopped(reason, stop->element, routine.is_random);
    }
  }
}

}  // namespace gpumex::routine
