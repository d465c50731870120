#pragma once

#include <octave/oct.h>
#include <octave/pt-all.h>
#include <octave/pt-walk.h>

#include "octave/routine/reader.hpp"

namespace gpumex::binding {

using routine::Definition;
using routine::Syntax;

// Turns each node that it knows into a Syntax, and any other into one that names it.
class ExpressionReader : public octave::tree_walker {
 public:
  explicit ExpressionReader(Reading& reading) : definition_(&reading.definition), matrices_(reading.matrices) {}

 protected:
  using Kind = Syntax::Kind;

  Syntax read(octave::tree* node);
  void read_parameters(octave::tree_parameter_list* parameters);
  void use_name(const std::string& name);
  // Makes this the result of reading `node`.
  void give(octave::tree& node, Syntax syntax);
  template <class... Parts>
  static Syntax made(Kind kind, std::string text, Parts... parts) {
    Syntax syntax{kind, std::move(text)};
    syntax.parts.reserve(sizeof...(parts));
    (syntax.parts.push_back(std::move(parts)), ...);
    return syntax;
  }

  Definition* definition_;

 private:
  void visit_constant(octave::tree_constant& node) override;
  void visit_identifier(octave::tree_identifier& node) override;
  void visit_fcn_handle(octave::tree_fcn_handle& node) override;
  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle& node) override;
  void visit_binary_expression(octave::tree_binary_expression& node) override;
  void visit_compound_binary_expression(octave::tree_compound_binary_expression& node) override;
  void visit_boolean_expression(octave::tree_boolean_expression& node) override;
  void visit_prefix_expression(octave::tree_prefix_expression& node) override;
  void visit_postfix_expression(octave::tree_postfix_expression& node) override;
  void visit_colon_expression(octave::tree_colon_expression& node) override;
  void visit_index_expression(octave::tree_index_expression& node) override;
  void visit_matrix(octave::tree_matrix& node) override;
  void visit_cell(octave::tree_cell& node) override;
  void visit_simple_assignment(octave::tree_simple_assignment& node) override;
  void visit_multi_assignment(octave::tree_multi_assignment& node) override;

  Syntax constant(const octave_value& value);
  Syntax unary(octave::tree_unary_expression& node);
  void append(Syntax& list, octave::tree_argument_list* elements);

  std::vector<octave_value>& matrices_;
  octave::tree* node_ = nullptr;
  Syntax result_{Kind::unsupported};
  int depth_ = 0;
};

}  // namespace gpumex::binding
