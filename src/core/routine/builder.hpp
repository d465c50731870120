// Writes a routine's registers and assignments, working out what is constant. Types must already be settled.
#pragma once

#include <map>

#include "core/routine/value.hpp"

namespace gpumex::routine {

class Builder {
 public:
  Number fresh(Type type, Interval range = {});
  Number literal(const Scalar& value);
  Number literal(double value, Type type = Type::f64);
  Number flag(bool value) { return literal(value, Type::logical); }

  Number compute(Op op, Number x);
  Number compute(Op op, Number a, Number b);
  Number compute(Op op, Number a, double b) { return compute(op, a, literal(b, a.type)); }
  Number cast(Number x, Type type);
  Number either(Number a, Number b) { return compute(Op::logical_or, a, b); }
  Number both(Number a, Number b) { return compute(Op::logical_and, a, b); }
  Number negation(Number x) { return compute(Op::logical_not, x); }
  // For the kinds that compute nothing.
  Number emit(Assignment::Kind kind, Number to, Register a = no_register, int b = no_register);

  // The value of a real literal.
  std::optional<double> known(Number x) const;
  Interval range(Number x) const { return facts_[x.at].range; }

 protected:
  // Bounds the time that a translation takes.
  void spend(std::size_t work);
  int start_block();
  // Leaves out what no output and no branch needs.
  Routine finish(const std::vector<Register>& outputs);

  Routine routine_{.registers = {}, .literals = {}, .operands = {}, .tables = {}, .outputs = {}, .blocks = {Block{}}};
  int block_ = 0;

 private:
  struct Facts {
    Interval range;
    std::optional<Scalar> value = {};
  };

  Number computed(Op op, Type type, Number a, Number b);

  std::vector<Facts> facts_;
  std::map<std::pair<Type, decltype(Scalar::bytes)>, Register> literals_;
  std::size_t work_ = 0;
};

[[noreturn]] void refuse_size();

}  // namespace gpumex::routine
