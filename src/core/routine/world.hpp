// What a user's function takes from outside itself. A translation asks only for what it reaches, and holds for as
// long as the same questions get answers of the same signature.
#pragma once

#include <memory>
#include <optional>

#include "core/array.hpp"
#include "core/routine/syntax.hpp"

namespace gpumex::routine {

struct Entity {
  enum class Kind : u8 { missing, array, text, record, function, handle, other };

  Kind kind = Kind::missing;
  std::string text = {};  // the text, a function's name, or what an `other` is
  std::optional<Array> array = {};
  std::shared_ptr<const Definition> definition = {};  // of a function that is not built in
  bool is_library = false;                            // one of the interpreter's own functions
  std::shared_ptr<const void> origin = {};            // the World's own
};

class World {
 public:
  virtual ~World() = default;

  // A record's field, or what a name means in a function. "@name" asks for a handle.
  virtual Entity find(const Entity& owner, const std::string& name) = 0;
  // A built-in constant such as pi or intmax, of that class unless it is empty. None if there is no such thing.
  virtual std::optional<Scalar> constant(const std::string& name, const std::string& class_name) = 0;
};

// All that a translation knows of an entity.
struct Signature {
  explicit Signature(const Entity& entity);
  bool describes(const Entity& entity) const;

  Entity::Kind kind;
  std::string text;
  std::shared_ptr<const Definition> definition;
  bool is_library;
  Type type = Type::f64;
  int rank = 0;  // 0 for one element
};

}  // namespace gpumex::routine
