// Follows a user's function with the types of one call, inlining what it calls. What it cannot translate becomes a
// stop at that place, so a construct on a path that no element takes costs nothing.
#pragma once

#include "core/routine/arithmetic.hpp"

namespace gpumex::routine {

using Things = std::span<const Thing>;
using Syntaxes = std::span<const Syntax>;

class Translator final : public Arithmetic {
 public:
  // translator.cpp: the whole, and what comes from outside.
  Translator(World& world, const Request& request, const Assumptions& assumptions, std::vector<Entity>& entities);
  Translation run();
  Value outside(int owner, const std::string& name);
  Value handle_named(const std::string& name);
  Number host_constant(const std::string& name, const std::string& class_name);
  // Before a question or a subscript whose answer would differ if the number were a whole array.
  void require_true_scalar(const Thing& thing, const std::string& what);

  // expressions.cpp
  Number number(const Thing& thing);
  Value row_of(Things elements);

  // subscripts.cpp
  std::vector<Number> extents(const Thing& thing);
  // As `count` subscripts see them.
  std::vector<Number> extents(const Thing& thing, std::size_t count);
  std::optional<Type> element_type(const Thing& thing) const;
  Value element(const Thing& thing, std::span<const Number> subscripts);

  // calls.cpp: each gives a cell of `outputs` values, or of one if that is 0.
  Value call(const Thing& function, const Values& arguments, int outputs);
  int inputs_given() const { return frame_->inputs; }
  int outputs_wanted() const { return frame_->outputs; }

 private:
  // What `end` stands for.
  struct Indexed {
    const Thing* thing = nullptr;
    std::size_t position = 0, count = 0;
  };

  struct Frame {
    const Definition* definition = nullptr;
    int entity = 0;  // which finds the names that are not variables
    bool is_lambda = false;
    std::size_t first_variable = 0;
    const Frame* caller = nullptr;
    const Frame* enclosing = nullptr;  // of a nested function, if that is inlined too
    int inputs = 0, outputs = 0;
    int line = 0;
    Label on_return = 0, on_break = 0, on_continue = 0;
    Indexed indexed = {};
  };

  // translator.cpp
  std::string place() const override;
  Number operand(Translation::Operand source, Type type);
  Number lookup(int entity, Number offset);
  Register output(int index, const Value& value);
  // Bounds the translator's own stack.
  Temporarily<int> descend(const Syntax& syntax);

  // expressions.cpp
  std::optional<std::size_t> slot_of(const std::string& name) const;
  Value refer(const Syntax& syntax);
  Values evaluate(const Syntax& syntax, int outputs);
  Value evaluate_single(const Syntax& syntax);
  Value defined(const Value& value);
  Value value(const Syntax& syntax);
  Values values(Syntaxes syntaxes);
  Number condition(const Syntax& syntax);
  Value assign(const Syntax& syntax);
  void store(const Syntax& target, const Value& value);

  // subscripts.cpp
  Values index(const Syntax& syntax, int outputs);
  Value subscripted(const Thing& thing, const Syntax& syntax);
  Values subscripts(const Thing& thing, Syntaxes syntaxes);
  Number offset(const Thing& thing, std::span<const Number> subscripts);
  Value assign_element(const Syntax& target, const Syntax& source);

  // statements.cpp
  void execute(const Syntax& statement);
  void first_that_holds(Syntaxes clauses, const std::function<Number(const Syntax&)>& holds);
  Number matches(const Value& subject, const Value& label);
  void loop_body(const Syntax& body, Label on_break);
  void count_to(const Syntax& loop, Number last, const std::function<Value(Number)>& value_at);
  void loop_over_range(const Syntax& loop, Things bounds);
  void for_loop(const Syntax& loop);

  // calls.cpp
  Frame frame_for(const Thing& function);
  Values inline_call(const Thing& function, const Values& arguments, int outputs);

  World& world_;
  const Request& request_;
  std::vector<Entity>& entities_;
  Translation translation_;
  Frame outermost_;
  Frame* frame_ = &outermost_;
  int depth_ = 0;
  double unwatched_rounds_ = 1;
};

// The class of arrays that hold both.
Type concatenated(Type a, Type b);

}  // namespace gpumex::routine
