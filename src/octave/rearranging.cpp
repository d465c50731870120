// The argument lists of concatenation, and of the other functions that move or pick elements.
#include <octave/Cell.h>

#include <exception>
#include <numeric>

#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/rearrange.hpp"
#include "octave/arguments.hpp"
#include "octave/edge.hpp"
#include "octave/install.hpp"
#include "octave/sparse/parts.hpp"

namespace gpumex::binding {
namespace {

// Brackets replace any error of a concatenation method by "method failed". This value carries the real error past
// that point, and raises it as soon as anything looks at it.
class DelayedError final : public octave_base_value {
 public:
  bool is_defined() const override { std::rethrow_exception(error_); }
  bool is_cs_list() const override { std::rethrow_exception(error_); }
  bool isnull() const override { std::rethrow_exception(error_); }
  builtin_type_t builtin_type() const override { std::rethrow_exception(error_); }
  std::string class_name() const override { std::rethrow_exception(error_); }
  dim_vector dims() const override { std::rethrow_exception(error_); }

 private:
  std::exception_ptr error_ = std::current_exception();  // NOLINT(bugprone-throw-keyword-missing)
};

octave_value_list join_on_device(const std::string& name, Args args) {
  const bool brackets = name != "cat";
  const int first = brackets ? 0 : 1;
  require(args.length() > first);
  const int dimension = brackets ? name == "horzcat" : *dimension_at(args, 0, 1);
  if (dimension >= max_rank) error("cat: a gpuArray is joined along at most dimension %d", max_rank);
  bool sparse = false;
  // Among three or more, leading empty matrices do not count in the higher dimensions.
  int leader = first;
  while (dimension > 1 && args.length() > 3 && leader + 1 < args.length() && args(leader).dims().zero_by_zero())
    ++leader;
  if (args(leader).dims().zero_by_zero()) leader = first;
  dim_vector dims = args(leader).dims();
  for (int i = first; i < args.length(); ++i) {
    require(!args(i).is_string() && (args(i).isnumeric() || args(i).islogical()));
    sparse |= args(i).issparse();
    if (i <= leader || (brackets ? dims.hvcat(args(i).dims(), dimension) : dims.concat(args(i).dims(), dimension)))
      continue;
    require(brackets);
    // In the words of the brackets, which say more than those of horzcat and vertcat.
    error("%s dimensions mismatch (%s vs %s)", dimension == 0 ? "vertical" : "horizontal", dims.str().c_str(),
          args(i).dims().str().c_str());
  }
  if (sparse) return ovl(joined_sparse(args.slice(first, args.length() - first), dimension, to_shape(dims)));
  std::vector<Array> parts;
  for (int i = first; i < args.length(); ++i) parts.push_back(to_array(args(i)));
  return ovl(wrap(concatenate(parts, dimension, to_shape(dims))));
}

octave_value_list join(const std::string& name, Args args) {
  const auto on_host = [&](Args host) { return call(ordinary_function(name), host, 1); };
  bool any_cell = false;
  for (octave_idx_type i = 0; i < args.length(); ++i) any_cell |= args(i).iscell();
  if (!any_cell) {
    try {
      return join_on_device(name, args);
    } catch (const Unsupported&) {
      return ask_host(name, args, on_host);
    }
  }
  // Beside a cell array, a gpuArray becomes an element and stays on the device.
  octave_value_list cells = args;
  for (octave_idx_type i = 0; i < args.length(); ++i) {
    if (!is_gpu_array(args(i))) continue;
    cells(i) = (i == 0 && name == "cat") || args(i).isempty() ? gathered(args(i)) : octave_value(Cell(args(i)));
  }
  return on_host(cells);
}

Function permutation(bool inverse) {
  return [inverse](Args args, int) {
    require(args.length() == 2);
    const std::vector<i64> given = whole_numbers(args(1));
    std::vector<i64> sorted(given.size());
    std::iota(sorted.begin(), sorted.end(), 1);
    require(static_cast<int>(given.size()) >= args(0).ndims() && given.size() <= max_rank &&
            std::is_permutation(given.begin(), given.end(), sorted.begin()));
    std::vector<int> order(given.size());
    for (int d = 0; d < static_cast<int>(given.size()); ++d) {
      const int from = static_cast<int>(given[d]) - 1;
      order[inverse ? from : d] = inverse ? d : from;
    }
    return ovl(wrap(permute(operand(args, 0), order)));
  };
}

octave_value_list repeat(Args args, int nargout) {
  require(args.length() >= 2);
  std::vector<i64> copies;
  for (int i = 1; i < args.length(); ++i) {
    // The host has rules of its own for counts in other shapes, and they lead to indexing.
    if (args(i).numel() != 1 && (args.length() > 2 || args(i).rows() != 1 || args(i).isempty()))
      return as_written("repmat")(ovl(args(0)).append(gathered(args.slice(1, args.length() - 1))), nargout);
    for (const i64 count : whole_numbers(args(i))) copies.push_back(count);
  }
  require(*std::max_element(copies.begin(), copies.end()) >= 0);
  for (i64& count : copies) count = std::max<i64>(count, 0);
  if (copies.size() == 1) copies.push_back(copies[0]);
  // Only the counts may be on the device, and then the result belongs on the host.
  if (!is_gpu_array(args(0))) return call(ordinary_function("repmat"), gathered(args), 1);
  return ovl(wrap(tile(operand(args, 0), Shape(copies))));
}

octave_value_list split(Args args, int) {
  require(args.length() >= 2 && args.length() <= max_rank);
  const Array x = operand(args, 0);
  std::vector<std::vector<Subscript>> ranges(std::max<int>(x.shape().rank(), args.length() - 1));
  std::vector<i64> counts;
  for (int d = 0; d < static_cast<int>(ranges.size()); ++d) {
    i64 first = 0;
    for (const i64 length : d + 1 < args.length() ? whole_numbers(args(d + 1)) : std::vector{x.shape()[d]}) {
      require(length >= 0 && length <= x.shape()[d] - first);
      ranges[d].push_back(Subscript::range(first, 1, length));
      first += length;
    }
    require(first == x.shape()[d]);
    counts.push_back(static_cast<i64>(ranges[d].size()));
  }
  Cell pieces(to_dims(Shape(counts)));
  for (i64 i = 0; i < pieces.numel(); ++i) {
    std::vector<Subscript> subscripts;
    for (i64 d = 0, rest = i; d < static_cast<i64>(ranges.size()); rest /= counts[d++])
      subscripts.push_back(ranges[d][rest % counts[d]]);
    pieces(i) = wrap(index(x, subscripts));
  }
  return ovl(pieces);
}

octave_value_list difference(Args args, int) {
  require(args.length() <= 3);
  Array x = operand(args, 0);
  const int order = args.length() > 1 && !args(1).is_zero_by_zero() ? *dimension_at(args, 1, 2) + 1 : 1;
  const int dimension = dimension_at(args, 2, args.length()).value_or(x.shape().first_non_singleton());
  if (args.length() < 3 && x.count() == 1) return ovl(wrap(Array::uninitialized(x.type(), {0, 0})));
  // Past the end of a dimension that was not named, the host goes on to the next.
  require(dimension < x.shape().rank() && (args.length() == 3 || order < x.shape()[dimension]));
  for (i64 i = std::min<i64>(order, std::max<i64>(x.shape()[dimension], 1)); i > 0; --i) x = differences(x, dimension);
  return ovl(wrap(x));
}

octave_value_list find(Args args, int nargout) {
  require(args.length() <= 3 && nargout <= 3);
  const Array x = operand(args, 0);
  const std::string end = args.length() == 3 && args(2).is_string() ? args(2).string_value() : "";
  require(args.length() < 3 || end == "first" || end == "last");
  require(args.length() == 1 || args(1).is_real_scalar());
  const double limit = args.length() > 1 ? args(1).double_value() : unbounded;
  require(limit >= 1 && limit == std::floor(limit));
  Array offsets = find_places(x, nargout <= 1 ? Numbering::subscripts : Numbering::offsets);
  if (limit < static_cast<double>(offsets.count())) {
    const auto kept = static_cast<i64>(limit);
    offsets = defer_view(offsets, {kept, 1}, {{kept, 1}}, end == "last" ? offsets.count() - kept : 0);
  }
  // The host's short cut for a whole mask makes a column of an empty one too.
  const bool short_cut = x.type() == Type::logical && x.shape() == Shape(0, 0) && nargout <= 1 && args.length() == 1;
  if (!short_cut) offsets = offsets.reshaped(found_shape(x.shape(), offsets.count()));
  if (nargout <= 1) return ovl(wrap(offsets));
  const auto from_one = [](const Array& zero_based) {
    return wrap(apply(Op::plus, convert(zero_based, Type::f64), constant(Type::f64, 1)));
  };
  const Array height = integer(x.shape()[0]);
  const Array rows = apply(Op::rem, offsets, height);
  const Array columns = apply(Op::divide, apply(Op::minus, offsets, rows), height);
  return nargout == 2 ? ovl(from_one(rows), from_one(columns))
                      : ovl(from_one(rows), from_one(columns), wrap(defer_lookup(x, offsets)));
}

}  // namespace

void install_rearranging(Methods& methods) {
  methods.other("cat", [](Args args, int) { return join("cat", args); });
  for (const char* name : {"horzcat", "vertcat"}) {
    methods.other(name, [name](Args args, int) {
      try {
        return at_edge([&] { return join(name, args); });
      } catch (const octave::execution_exception&) {
        return octave_value_list(1, octave_value(new DelayedError));
      }
    });
  }
  methods.on_device("permute", permutation(false));
  methods.on_device("ipermute", permutation(true));
  methods.on_device("repmat", repeat);
  methods.on_device("diff", difference);
  methods.on_device("find", find);
  methods.on_device("mat2cell", split);
  for (const char* name :
       {"cat", "horzcat", "vertcat", "subsref", "subsasgn", "resize", "rot90", "shiftdim", "meshgrid", "ndgrid"}) {
    methods.on_device_as_written(name);
  }
}

}  // namespace gpumex::binding
