// A user's function turned into a routine, with all that is needed to call it again.
#pragma once

#include "base/routine.hpp"
#include "core/routine/world.hpp"

namespace gpumex::routine {

// What only a run can tell. A run that finds otherwise stops, and is made again.
struct Assumptions {
  bool complex = false;  // whether sqrt, log, power or the like leave the real line
  // The class that each output has at the first element, where paths differ in that.
  std::vector<std::optional<Type>> classes;

  bool operator==(const Assumptions&) const = default;
};

// Why an element may stop.
struct Reason {
  enum class Kind : u8 { error, unsupported, needs_complex, other_class };

  Kind kind;
  std::string text = {};  // what and where
  int output = 0;
  Type type = Type::f64;
};

struct Request {
  Entity function;
  std::vector<Array> inputs;
  int outputs = 1;  // 0 gives one too, but the function sees the difference
  // On the host the function would get whole arrays, so it must not ask about them or reduce them.
  bool stands_for_arrays = false;
};

struct Translation {
  // Entities are numbered: the function, the inputs, then the answers to the questions.
  struct Question {
    int owner;
    std::string name;
    Signature answer;
  };

  // An entity's element, or its extent in one dimension.
  struct Operand {
    int entity;
    int dimension = -1;

    bool operator==(const Operand&) const = default;
  };

  Signature function;
  Assumptions assumptions;
  std::vector<Question> questions = {};
  std::optional<Routine> routine = {};  // none if every element would stop, for the last of the reasons
  std::vector<Operand> operands = {};
  std::vector<int> tables = {};  // entities
  std::vector<Reason> reasons = {};
};

// `entities` holds the function and the inputs, and receives the answers.
Translation translate(World& world, const Request& request, const Assumptions& assumptions,
                      std::vector<Entity>& entities);

}  // namespace gpumex::routine
