// A user's function as it was written, with no types yet.
#pragma once

#include <string>
#include <vector>

#include "base/type.hpp"

namespace gpumex::routine {

struct Syntax {
  enum class Kind : u8 {
    number,
    text,
    name,
    handle,     // @text
    lambda,     // the definition's lambda number `lambda`
    index,      // the target, then the subscripts or arguments; `text` is the opening bracket
    field,      // `text` of the only part
    operation,  // the operator whose function is named `text`
    both,       // &&
    either,     // ||
    range,      // first, step, limit
    all,        // a colon alone
    row,
    cell,
    assign,  // the targets, then the value
    block,
    show,        // an expression with no semicolon after it
    branch,      // pairs of a condition and a block, then perhaps a block
    select,      // a value, pairs of a label and a block, then perhaps a block
    for_loop,    // the variable, its values, a block
    while_loop,  // a condition, a block
    do_until,    // a condition, a block
    break_loop,
    continue_loop,
    return_now,
    unsupported,  // `text` names the construct
  };

  Kind kind;
  std::string text = {};
  std::vector<Syntax> parts = {};
  int line = 0;  // or 0 for that of what holds it
  int lambda = 0;
  Scalar number = {};

  bool operator==(const Syntax& other) const {
    return kind == other.kind && text == other.text && line == other.line && lambda == other.lambda &&
           number.type == other.number.type && number.bytes == other.number.bytes && parts == other.parts;
  }
};

struct Definition {
  std::string name;  // empty for an anonymous function, whose body is an expression
  int nesting = 0;   // how many functions it is nested in
  std::vector<std::string> parameters;
  std::vector<Syntax> defaults;  // an assignment, or an empty block, for each parameter
  bool has_varargin = false;
  std::vector<std::string> results;
  bool has_varargout = false;
  // Every name that it uses, except the variables that it shares with a function that it is nested in.
  std::vector<std::string> names;
  Syntax body{Syntax::Kind::block};
  std::vector<Definition> lambdas;
  std::size_t hash = 0;  // the same for equal definitions

  bool operator==(const Definition&) const = default;
};

}  // namespace gpumex::routine
