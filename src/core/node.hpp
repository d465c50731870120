// The elements behind one or more Arrays: a pending expression, a known scalar, or device memory.
#pragma once

#include <memory>
#include <vector>

#include "base/buffer.hpp"
#include "base/program.hpp"

namespace gpumex {

struct Node;
using NodePtr = std::shared_ptr<Node>;

struct Operand {
  NodePtr node;
  // Empty if the operand has one element, or one for each of its reader's.
  View view = {};
  i64 first = 0;  // the offset at which the view starts

  bool operator==(const Operand&) const = default;
};

// What has been learned about stored elements. A write forgets it.
struct Facts {
  Interval range;
  int vector_products = 0;
  std::optional<bool> symmetric = {};
  std::optional<bool> regular_triangle_is_upper = {};  // set once it is known to be triangular and well conditioned
};

struct Node : std::enable_shared_from_this<Node> {
  enum class State : u8 { pending, constant, stored, lost };

  Node(Type type, i64 count) : type(type), count(count) {}

  void store(Buffer elements);
  void become(const Scalar& constant);
  void lose();
  // Before its elements are written.
  void forget();
  bool pending() const { return state == State::pending; }
  std::size_t bytes() const { return count * size_of(type); }

  // Arrays count themselves, since only what they hold can be asked for again.
  void hold();
  void let_go();
  int holders() const { return holders_; }
  bool held() const { return holders_ > 0; }
  // The held nodes, oldest first.
  static std::vector<NodePtr> live(bool only_pending);

  Type type;
  i64 count;
  State state = State::pending;
  Facts facts;
  int leases = 0;

  // While pending:
  Op op = Op::cast;
  std::array<Operand, 2> operands;
  int weight = 1;          // an upper bound on the steps of its program
  bool has_views = false;  // anywhere in the expression
  bool inlined = false;    // some kernel has computed it without storing it

  Scalar value;
  Buffer buffer;

 private:
  void settle(State final_state);

  int holders_ = 0;
  Node* older_ = nullptr;
  Node* newer_ = nullptr;
};

}  // namespace gpumex
