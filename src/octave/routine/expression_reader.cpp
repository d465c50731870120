#include "octave/routine/expression_reader.hpp"

#include <octave/Cell.h>
#include <octave/interpreter.h>

#include <algorithm>
#include <utility>

#include "core/node.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {
namespace {

using namespace octave;

constexpr int max_depth = 500;
constexpr int max_brackets = 16;  // in a chain such as a.b(1).c
// A longer row of constants becomes an array in device memory.
constexpr int max_row = 16;

Syntax number(const Scalar& value) { return {.kind = Syntax::Kind::number, .number = value}; }

bool is_written_number(tree_expression* node) {
  if (node->is_unary_expression()) {
    auto* unary = static_cast<tree_unary_expression*>(node);
    if (unary->op_type() == octave_value::op_uminus) node = unary->operand();
  }
  if (!node->is_constant()) return false;
  const octave_value value = static_cast<tree_constant*>(node)->value();
  return value.is_double_type() && value.numel() == 1;
}

}  // namespace

Syntax ExpressionReader::read(tree* node) {
  if (depth_ >= max_depth) return {Kind::unsupported, "code that is nested this deeply"};
  tree* const outer = std::exchange(node_, node);
  ++depth_;
  result_ = {Kind::unsupported};
  node->accept(*this);
  --depth_;
  node_ = outer;
  if (result_.kind == Kind::unsupported && result_.text.empty()) result_.text = "this kind of code";
  definition_->hash = definition_->hash * 31 + std::hash<std::string>{}(result_.text) + result_.number.as<u64>() / 1021;
  return std::exchange(result_, {Kind::unsupported});
}

void ExpressionReader::give(tree& node, Syntax syntax) {
  // The base class walks on into the parts of a node that is not known here.
  if (&node == node_) result_ = std::move(syntax);
}

void ExpressionReader::use_name(const std::string& name) {
  if (std::ranges::count(definition_->names, name) == 0) definition_->names.push_back(name);
}

void ExpressionReader::read_parameters(tree_parameter_list* parameters) {
  if (parameters == nullptr) return;
  for (tree_decl_elt* parameter : *parameters) {
    use_name(definition_->parameters.emplace_back(parameter->name()));
    tree_expression* value = parameter->expression();
    definition_->defaults.push_back(value == nullptr ? Syntax{Kind::block}
                                                     : made(Kind::assign, "", read(parameter->ident()), read(value)));
  }
  definition_->has_varargin = parameters->takes_varargs();
  if (definition_->has_varargin) use_name("varargin");
}

Syntax ExpressionReader::constant(const octave_value& value) {
  if (value.is_magic_colon()) return {Kind::all};
  if (value.is_string() && value.rows() <= 1) return {Kind::text, value.string_value()};
  if (value.is_range()) {
    const auto range = value.range_value();
    return made(Kind::range, "", number(Scalar::of(range.base())), number(Scalar::of(range.increment())),
                number(Scalar::of(range.limit())));
  }
  const bool is_short = value.ndims() == 2 && value.rows() <= 1;
  if (value.iscell() && is_short) {
    Syntax list{Kind::cell};
    const Cell elements = value.cell_value();
    for (octave_idx_type i = 0; i < elements.numel(); ++i) list.parts.push_back(constant(elements(i)));
    return list;
  }
  if (!host_type(value)) return {Kind::unsupported, "a constant of class " + value.class_name()};
  if (value.numel() == 1) return number(to_array(value).node()->value);
  if (is_short && value.numel() <= max_row) {
    Syntax list{Kind::row};
    for (octave_idx_type i = 0; i < value.numel(); ++i) list.parts.push_back(constant(value.fast_elem_extract(i)));
    return list;
  }
  matrices_.push_back(value);
  return {Kind::name, "#" + std::to_string(matrices_.size() - 1)};
}

void ExpressionReader::append(Syntax& list, octave::tree_argument_list* elements) {
  if (elements == nullptr) return;
  for (tree_expression* element : *elements) list.parts.push_back(read(element));
}

void ExpressionReader::visit_constant(tree_constant& node) { give(node, constant(node.value())); }

void ExpressionReader::visit_identifier(tree_identifier& node) {
  const std::string name = node.name();
  if (definition_->nesting == 0 || node.symbol().frame_offset() == 0) use_name(name);
  give(node, {Kind::name, name, {}, node.line()});
}

void ExpressionReader::visit_fcn_handle(tree_fcn_handle& node) { give(node, {Kind::handle, node.name()}); }

void ExpressionReader::visit_anon_fcn_handle(tree_anon_fcn_handle& node) {
  Definition lambda;
  Definition* const outer = std::exchange(definition_, &lambda);
  read_parameters(node.parameter_list());
  lambda.body = read(node.expression());
  definition_ = outer;
  outer->lambdas.push_back(std::move(lambda));
  give(node, {.kind = Kind::lambda, .lambda = static_cast<int>(outer->lambdas.size()) - 1});
}

void ExpressionReader::visit_binary_expression(tree_binary_expression& node) {
  give(node,
       made(Kind::operation, octave_value::binary_op_fcn_name(node.op_type()), read(node.lhs()), read(node.rhs())));
}

void ExpressionReader::visit_compound_binary_expression(tree_compound_binary_expression& node) {
  visit_binary_expression(node);
}

void ExpressionReader::visit_boolean_expression(tree_boolean_expression& node) {
  const Kind kind = node.op_type() == tree_boolean_expression::bool_and ? Kind::both : Kind::either;
  give(node, made(kind, "", read(node.lhs()), read(node.rhs())));
}

Syntax ExpressionReader::unary(tree_unary_expression& node) {
  const octave_value::unary_op op = node.op_type();
  Syntax operand = read(node.operand());
  if (op != octave_value::op_incr && op != octave_value::op_decr) {
    return made(Kind::operation, octave_value::unary_op_fcn_name(op), std::move(operand));
  }
  const char* function = op == octave_value::op_incr ? "plus" : "minus";
  return made(Kind::assign, "", operand, made(Kind::operation, function, operand, number(Scalar::of(1.0))));
}

void ExpressionReader::visit_prefix_expression(tree_prefix_expression& node) { give(node, unary(node)); }

void ExpressionReader::visit_postfix_expression(tree_postfix_expression& node) {
  Syntax syntax = unary(node);
  if (syntax.kind == Kind::assign && syntax.parts.front().kind == Kind::name) {
    // The value is the one from before: {x, ++x}{1}.
    Syntax before = syntax.parts.front();
    syntax =
        made(Kind::index, "{", made(Kind::cell, "", std::move(before), std::move(syntax)), number(Scalar::of(1.0)));
  }
  give(node, std::move(syntax));
}

void ExpressionReader::visit_colon_expression(tree_colon_expression& node) {
  Syntax step = node.increment() != nullptr ? read(node.increment()) : number(Scalar::of(1.0));
  give(node, made(Kind::range, "", read(node.base()), std::move(step), read(node.limit())));
}

void ExpressionReader::visit_index_expression(tree_index_expression& node) {
  Syntax syntax = read(node.expression());
  const std::list<octave::tree_argument_list*> lists = node.arg_lists();
  const std::string brackets = node.type_tags();
  if (std::ssize(brackets) > max_brackets) return;
  auto list = lists.begin();
  for (int i = 0; i < std::ssize(brackets); ++i, ++list) {
    if (brackets[i] == '.') {
      const std::string field = std::next(node.arg_names().begin(), i)->elem(0);
      syntax = field.empty() ? Syntax{Kind::unsupported, "a dynamic field name"}
                             : made(Kind::field, field, std::move(syntax));
      continue;
    }
    const bool converts_to_64_bits = syntax.kind == Kind::name && (syntax.text == "int64" || syntax.text == "uint64");
    syntax = made(Kind::index, std::string(1, brackets[i]), std::move(syntax));
    append(syntax, *list);
    if (converts_to_64_bits && syntax.parts.size() == 2 && (*list)->front()->is_constant()) {
      // A whole number keeps all its digits for these.
      const octave_value written = static_cast<tree_constant*>((*list)->front())->value();
      const bool is_signed = syntax.parts[0].text == "int64";
      if (written.is_real_scalar()) syntax.parts[1] = constant(is_signed ? written.as_int64() : written.as_uint64());
    }
  }
  give(node, std::move(syntax));
}

void ExpressionReader::visit_matrix(tree_matrix& node) {
  const auto is_written = [&](octave::tree_argument_list* row) {
    return row->size() == node.front()->size() && std::all_of(row->begin(), row->end(), is_written_number);
  };
  Syntax list{Kind::row};
  if (!node.empty() && std::all_of(node.begin(), node.end(), is_written)) {
    list = constant(node.evaluate(interpreter::the_interpreter()->get_evaluator()));
  } else if (node.size() > 1) {
    list = {Kind::unsupported, "making a matrix"};
  } else if (!node.empty()) {
    append(list, node.front());
  }
  give(node, std::move(list));
}

void ExpressionReader::visit_cell(tree_cell& node) {
  Syntax list{Kind::cell};
  if (node.size() == 1) append(list, node.front());
  give(node, node.size() > 1 ? Syntax{Kind::unsupported, "a cell array of several rows"} : std::move(list));
}

void ExpressionReader::visit_simple_assignment(tree_simple_assignment& node) {
  Syntax target = read(node.left_hand_side()), value = read(node.right_hand_side());
  if (node.op_type() != octave_value::op_asn_eq) {
    const auto op = octave_value::assign_op_to_binary_op(node.op_type());
    value = made(Kind::operation, octave_value::binary_op_fcn_name(op), target, std::move(value));
  }
  give(node, made(Kind::assign, "", std::move(target), std::move(value)));
}

void ExpressionReader::visit_multi_assignment(tree_multi_assignment& node) {
  Syntax syntax{Kind::assign};
  append(syntax, node.left_hand_side());
  if (syntax.parts.empty()) return;
  syntax.parts.push_back(read(node.right_hand_side()));
  give(node, std::move(syntax));
}

}  // namespace gpumex::binding
