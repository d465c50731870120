// The argument lists of the functions that make sparse matrices, from full or sparse arguments.
#include <octave/parse.h>
#include <octave/utils.h>

#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/order/lines.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/index.hpp"
#include "core/sparse/lists.hpp"
#include "core/sparse/structure.hpp"
#include "octave/sparse/arguments.hpp"
#include "octave/sparse/parts.hpp"

namespace gpumex::binding {
namespace {

Array full_operand(Args args, int position) { return to_full(any_operand(args, position)); }

i64 extent_at(Args args, int position) {
  require(args(position).numel() == 1);
  return std::max<i64>(whole_numbers(args(position))[0], 0);
}

// Sparse matrices hold no integers.
Array as_values(const Array& x) { return as_column(is_integer(x.type()) ? convert(x, Type::f64) : x); }

Array stretched(const Array& list, i64 count) {
  require(list.count() == count || list.count() == 1);
  return list.count() == count ? list : lists::repeated(list, count);
}

octave_value from_triplets(Args args, int count, Duplicates duplicates) {
  require(count >= 3 && count <= 6);
  const Subscript rows = Subscript::on_device(full_operand(args, 0)),
                  columns = Subscript::on_device(full_operand(args, 1));
  const Array values = as_values(full_operand(args, 2));
  // An argument after these asks for room to grow, which an immutable matrix cannot use.
  if (count % 2 == 0) extent_at(args, count - 1);
  const Shape shape = count >= 5 ? Shape(extent_at(args, 3), extent_at(args, 4)) : Shape(rows.end, columns.end);
  require(rows.end <= shape[0] && columns.end <= shape[1]);
  const i64 length = rows.count() != 1 ? rows.count() : columns.count() != 1 ? columns.count() : values.count();
  const Array i = stretched(rows.offsets(), length), j = stretched(columns.offsets(), length);
  const Array all_values = stretched(values, length);
  if (length == 0) return wrap(sparse_zeros(values.type(), shape));
  return wrap(assemble(shape[0], shape[1], i, j, all_values, duplicates));
}

octave_value_list make_sparse(Args args, int nargout) {
  require(nargout <= 1);
  int count = static_cast<int>(args.length());
  if (count == 1) return ovl(wrap(to_sparse_matrix(args(0))));
  if (count == 2) return ovl(wrap(sparse_zeros(Type::f64, {extent_at(args, 0), extent_at(args, 1)})));
  const std::string option = count > 3 && args(count - 1).is_string() ? args(--count).string_value() : "sum";
  require(option == "sum" || option == "summation" || option == "unique");
  return ovl(from_triplets(args, count, option == "unique" ? Duplicates::last : Duplicates::sum));
}

SparseMatrix pattern_of(Args args, int position) {
  const bool integers = args(position).isinteger();
  require(!args(position).is_string());
  return integers ? to_sparse(convert(to_array(args(position)), Type::f64)) : to_sparse_matrix(args(position));
}

octave_value_list ones_at_entries(Args args, int) {
  require(args.length() == 1);
  const SparseMatrix x = pattern_of(args, 0);
  const Array one = constant(float_type(is_single(x.type()), false), 1);
  return ovl(wrap(compressed(shape_of(x), x.starts, x.row_indices, lists::repeated(one, x.nonzeros()))));
}

octave_value_list map_entries(Args args, int) {
  require(args.length() == 2 && args(1).isfloat());
  const SparseMatrix x = to_sparse_matrix(args(1));
  const Array values = copy(x.values).reshaped(found_shape(shape_of(x), x.nonzeros()));
  const octave_value_list results = octave::feval("feval", ovl(args(0), wrap(values)), 1);
  require(!results.empty());
  return ovl(wrap(with_values(x, copy(stretched(as_values(full_operand(results, 0)), x.nonzeros())))));
}

Array diagonal_list(const octave_value& value) {
  const std::vector<i64> diagonals = whole_numbers(value);
  return Array::upload(Type::i64, {std::ssize(diagonals), 1}, diagonals.data());
}

octave_value_list diagonals(Args args, int nargout) {
  require(args.length() <= 4 && nargout <= 2 && args(0).ndims() == 2);
  const SparseMatrix x = pattern_of(args, 0);
  const Array which = args.length() == 1 ? occupied_diagonals(x) : diagonal_list(args(1));
  const octave_value listed = args.length() == 1 ? wrap(convert(which, Type::f64)) : uploaded(args(1));
  if (args.length() <= 2) return ovl(wrap(compact_diagonals(x, which)), listed);
  if (args.length() == 4) return ovl(wrap(from_diagonals(x, which, {extent_at(args, 2), extent_at(args, 3)})), listed);
  const SparseMatrix result = with_diagonals(pattern_of(args, 2), x, which);
  return ovl(args(2).issparse() ? wrap(result) : wrap(to_full(result)), listed);
}

// Takes sizes on the device too, but makes a gpuArray only after "gpuArray" or "like", as `eye` does.
octave_value_list identity(const octave_value& original, Args args, int nargout) {
  const octave_idx_type count = args.length();
  const bool like = count >= 2 && is_gpu_array(args(count - 1)) && is_option(args(count - 2), "like");
  if (!like && (count == 0 || !is_option(args(count - 1), "gpuArray"))) return call(original, gathered(args), nargout);
  const octave_value_list sizes = gathered(args.slice(0, count - (like ? 2 : 1)));
  octave_idx_type rows = 1, columns = 1;
  if (sizes.length() > 2) error("speye: takes at most two dimensions");
  if (sizes.length() == 1) octave::get_dimensions(sizes(0), "speye", rows, columns);
  if (sizes.length() == 2) octave::get_dimensions(sizes(0), sizes(1), "speye", rows, columns);
  return ovl(
      wrap(convert(sparse_identity(Type::f64, {rows, columns}), like ? gpu_value(args(count - 1)).type() : Type::f64)));
}

}  // namespace

void install_sparse_constructors(Methods& methods) {
  for (const auto& [name, function] : {std::pair{"sparse", &make_sparse},
                                       {"spones", ones_at_entries},
                                       {"spfun", map_entries},
                                       {"spdiags", diagonals}}) {
    methods.on_device(name, function);
    methods.on_sparse(name, function);
  }
  methods.on_device_as_written("speye");
  override_function("speye", [original = ordinary_function("speye")](const octave_value&, Args args, int nargout) {
    return identity(original, args, nargout);
  });
}

}  // namespace gpumex::binding
