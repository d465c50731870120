#include "core/evaluate.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "core/device.hpp"
#include "core/sparse/product_analysis.hpp"
#include "cpu/evaluator.hpp"

namespace gpumex {
namespace {

// Calls `use` on each node without operands in the expression, perhaps more than once.
template <class AnyNode, class Use>
void for_each_leaf(AnyNode& node, const Use& use) {
  if (!node.pending()) return use(node);
  for (const Operand& operand : node.operands) {
    if (operand.node) for_each_leaf<AnyNode>(*operand.node, use);
  }
}

// Returns whether the program's guard held.
bool compute(Node& node, Node* guard, Buffer result) {
  const bool tripped = device().map(flatten(node, guard), result);
  if (node.state != Node::State::stored) node.store(std::move(result));
  return tripped;
}

void evaluate_readers_of(const Node& node) {
  for (const NodePtr& reader : Node::live(true)) {
    if (!reader->pending()) continue;  // running an earlier one may have run it
    bool reads = false;
    for_each_leaf(*reader, [&](const Node& leaf) { reads |= &leaf == &node; });
    if (reads) stored(*reader);
  }
}

void free_pinned_memory() {
  for (const NodePtr& node : Node::live(true)) {
    if (!node->pending() || pinned_bytes(*node) <= node->bytes()) continue;
    try {
      compute(*node, nullptr, Buffer(device(), node->bytes()));
    } catch (const OutOfMemory&) {
      continue;  // it stays pending, and a smaller one may still fit
    }
  }
}

}  // namespace

std::size_t device_capacity() { return std::min(device().info().total_memory, device().memory_limit); }

void require_room_on_device(Type type, i64 count) {
  const double bytes = static_cast<double>(count) * static_cast<double>(size_of(type));
  if (bytes > static_cast<double>(device_capacity())) {
    throw OutOfMemory(bytes, static_cast<double>(device().available_memory()));
  }
}

void make_room() {
  drop_sparse_analyses();
  free_pinned_memory();
  device().trim();
}

Buffer allocate(Type type, i64 count) {
  require_room_on_device(type, count);
  try {
    return {device(), count * size_of(type)};
  } catch (const OutOfMemory&) {
    make_room();
    return {device(), count * size_of(type)};
  }
}

std::size_t pinned_bytes(const Node& node) {
  std::vector<const Node*> seen;
  std::size_t bytes = 0;
  for_each_leaf(node, [&](const Node& leaf) {
    if (leaf.held() || std::find(seen.begin(), seen.end(), &leaf) != seen.end()) return;
    seen.push_back(&leaf);
    bytes += leaf.buffer.bytes();
  });
  return bytes;
}

void store_reused_parts(Node& node) {
  if (!node.pending()) return;
  const bool only_copies = node.op == Op::cast && node.weight == 2;
  if (node.inlined && node.held() && !only_copies && node.count > 1) {
    try {
      stored(node);
      return;
    } catch (const OutOfMemory&) {
      node.inlined = false;  // computing it again needs no memory
    }
  }
  // Copies, since storing an operand may store this node and drop them.
  for (const NodePtr& operand : {node.operands[0].node, node.operands[1].node}) {
    if (operand) store_reused_parts(*operand);
  }
}

const Buffer& stored(Node& node) {
  if (node.state == Node::State::stored) return node.buffer;
  if (node.state == Node::State::lost) Array(node.shared_from_this(), {node.count, 1}).require_exists();
  node.inlined = false;
  store_reused_parts(node);
  Buffer result = allocate(node.type, node.count);
  if (node.state != Node::State::stored) compute(node, nullptr, std::move(result));
  return node.buffer;
}

Array computed(const Array& x) {
  if (x.node()->pending()) stored(*x.node());
  return x;
}

Scalar read_scalar(Node& node) {
  if (node.pending() && !node.has_views) {
    Program program = flatten(node);
    std::vector<Scalar> values(program.inputs.size());
    for_each_leaf(node, [&](Node& leaf) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (program.inputs[i].data != leaf.buffer.data()) continue;
        values[i] = read_scalar(leaf);
        program.inputs[i].data = values[i].bytes.data();
      }
    });
    node.become(cpu::evaluate_scalar(program));
  }
  if (node.state == Node::State::constant) return node.value;
  Scalar value{node.type};
  device().download(value.bytes.data(), stored(node));
  return value;
}

bool evaluate_guarded(Node& node, Node& guard) {
  if (node.count == 0) return false;
  if (node.count == 1) return read_scalar(guard).as<bool>();
  store_reused_parts(node);
  return compute(node, &guard, allocate(node.type, node.count));
}

void evaluate_all() {
  for (const NodePtr& node : Node::live(true)) {
    if (!node->pending()) continue;
    if (node->count == 1 && !node->has_views) {
      read_scalar(*node);
    } else {
      stored(*node);
    }
  }
}

void prepare_for_write(const NodePtr& written) {
  Node& node = *written;
  stored(node);
  // Beyond its Arrays, only expressions refer to a node.
  if (written.use_count() > node.holders()) evaluate_readers_of(node);
  node.forget();
}

}  // namespace gpumex
