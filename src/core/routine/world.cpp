#include "core/routine/world.hpp"

namespace gpumex::routine {
namespace {

int rank_of(const Array& array) { return array.count() == 1 ? 0 : array.shape().rank(); }

}  // namespace

Signature::Signature(const Entity& entity)
    : kind(entity.kind), text(entity.text), definition(entity.definition), is_library(entity.is_library) {
  if (!entity.array) return;
  type = entity.array->type();
  rank = rank_of(*entity.array);
}

bool Signature::describes(const Entity& entity) const {
  if (kind != entity.kind || text != entity.text || is_library != entity.is_library) return false;
  if (entity.array) return type == entity.array->type() && rank == rank_of(*entity.array);
  return definition == entity.definition || (definition && entity.definition && *definition == *entity.definition);
}

}  // namespace gpumex::routine
