#include "octave/routine/reader.hpp"

#include <octave/ov-usr-fcn.h>

#include "octave/routine/expression_reader.hpp"

namespace gpumex::binding {
namespace {

using namespace octave;

class Reader final : public ExpressionReader {
 public:
  using ExpressionReader::ExpressionReader;

  void read_whole(octave_user_function& function) {
    const bool is_anonymous = function.is_anonymous_function();
    if (!is_anonymous) {
      definition_->name = function.name();
      definition_->nesting = function.is_nested_function() ? static_cast<int>(function.scope().nesting_depth()) : 0;
    }
    read_parameters(function.parameter_list());
    if (tree_parameter_list* results = function.return_list()) {
      for (tree_decl_elt* result : *results) use_name(definition_->results.emplace_back(result->name()));
    }
    definition_->has_varargout = function.takes_var_return();
    definition_->body = is_anonymous ? read(function.body()->front()->expression()) : block(function.body());
  }

 private:
  Syntax block(tree_statement_list* statements) {
    Syntax syntax{Kind::block};
    if (statements == nullptr) return syntax;
    for (tree_statement* statement : *statements) {
      if (statement == nullptr || statement->is_null_statement()) continue;
      Syntax part = statement->is_command() ? read(statement->command()) : read(statement->expression());
      // `k++` shows nothing.
      if (statement->print_result() &&
          (!statement->expression()->is_unary_expression() || part.kind == Kind::operation)) {
        part = made(Kind::show, "", std::move(part));
      }
      part.line = statement->line();
      syntax.parts.push_back(std::move(part));
    }
    return syntax;
  }

  // In the condition of `if` and `while`, `|` and `&` on scalars stop early too.
  static Syntax short_circuiting(Syntax test) {
    if (test.kind != Kind::operation || (test.text != "or" && test.text != "and")) return test;
    return made(test.text == "or" ? Kind::either : Kind::both, "", short_circuiting(std::move(test.parts[0])),
                short_circuiting(std::move(test.parts[1])));
  }

  void visit_if_command(tree_if_command& node) override {
    Syntax syntax{Kind::branch};
    for (tree_if_clause* clause : *node.cmd_list()) {
      if (!clause->is_else_clause()) syntax.parts.push_back(short_circuiting(read(clause->condition())));
      syntax.parts.push_back(block(clause->commands()));
    }
    give(node, std::move(syntax));
  }

  void visit_switch_command(tree_switch_command& node) override {
    Syntax syntax = made(Kind::select, "", read(node.switch_value()));
    if (tree_switch_case_list* cases = node.case_list()) {
      for (tree_switch_case* each : *cases) {
        if (!each->is_default_case()) syntax.parts.push_back(read(each->case_label()));
        syntax.parts.push_back(block(each->commands()));
      }
    }
    give(node, std::move(syntax));
  }

  void visit_simple_for_command(tree_simple_for_command& node) override {
    give(node, made(Kind::for_loop, "", read(node.left_hand_side()), read(node.control_expr()), block(node.body())));
  }
  void visit_while_command(tree_while_command& node) override {
    give(node, made(Kind::while_loop, "", short_circuiting(read(node.condition())), block(node.body())));
  }
  void visit_do_until_command(tree_do_until_command& node) override {
    give(node, made(Kind::do_until, "", read(node.condition()), block(node.body())));
  }
  void visit_break_command(tree_break_command& node) override { give(node, {Kind::break_loop}); }
  void visit_continue_command(tree_continue_command& node) override { give(node, {Kind::continue_loop}); }
  void visit_return_command(tree_return_command& node) override { give(node, {Kind::return_now}); }
  void visit_no_op_command(tree_no_op_command& node) override { give(node, {Kind::block}); }

  void visit_function_def(tree_function_def& node) override { give(node, {Kind::unsupported, "defining a function"}); }
  void visit_decl_command(tree_decl_command& node) override {
    give(node, {Kind::unsupported, node.name() == "global" ? "'global'" : "'persistent'"});
  }
  void visit_try_catch_command(tree_try_catch_command& node) override { give(node, {Kind::unsupported, "'try'"}); }
  void visit_unwind_protect_command(tree_unwind_protect_command& node) override {
    give(node, {Kind::unsupported, "'unwind_protect'"});
  }
  void visit_complex_for_command(tree_complex_for_command& node) override {
    give(node, {Kind::unsupported, "a loop over a struct"});
  }
};

}  // namespace

std::shared_ptr<const Reading> read_function(octave_user_function& function) {
  auto reading = std::make_shared<Reading>();
  Reader(*reading).read_whole(function);
  return reading;
}

}  // namespace gpumex::binding
