// Running pending expressions, and finding memory for them.
#pragma once

#include "base/error.hpp"
#include "core/array.hpp"
#include "core/node.hpp"

namespace gpumex {

// The memory that arrays may take in all.
std::size_t device_capacity();
// Throws OutOfMemory for an array that could never fit.
void require_room_on_device(Type type, i64 count);
// On exhaustion, runs the expressions that pin more than they need and trims the pool before it gives up.
Buffer allocate(Type type, i64 count);
// What `allocate` does before it gives up.
void make_room();
// For a primitive that can be run again, since a back end's scratch memory does not make room for itself.
template <class Work>
auto making_room(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.identifier() != std::string_view(id::out_of_memory)) throw;
  }
  make_room();
  return work();
}
// The memory that only this pending expression keeps alive.
std::size_t pinned_bytes(const Node& node);

// The node's elements in device memory, computing them if need be.
const Buffer& stored(Node& node);
// The array, no longer pending. A known scalar stays on the host.
Array computed(const Array& x);
// A one-element node's value. Pending arithmetic on scalars is done on the host, which saves a launch.
Scalar read_scalar(Node& node);
// Computes `node`, and returns whether the logical `guard`, of the same count, holds anywhere. This waits.
bool evaluate_guarded(Node& node, Node& guard);

void evaluate_all();
// Stores the node, runs the expressions that read it, and forgets what is known of it.
void prepare_for_write(const NodePtr& node);

// The program that computes `node`. It is valid until the next allocation, which may run and free its inputs.
Program flatten(Node& node, Node* guard = nullptr);
// The program that writes `values` through `view` or at `offsets`, if either is given, and only where `condition`
// holds.
Program flatten_write(Node& values, const View& view, Node* offsets, Node* condition);
// Stores the parts of an expression that are still held and have been computed once before. Call it before
// allocating the result.
void store_reused_parts(Node& node);

}  // namespace gpumex
