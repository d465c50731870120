#include "check/values.hpp"

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/ov-cx-sparse.h>

#include "base/error.hpp"
#include "octave/array_value.hpp"

namespace gpumex::check {
namespace {

enum class Form : u8 { undefined, full, text, sparse, gpu_array, cell, structure, object, sparse_gpu_array };

constexpr int depth_limit = 256;
constexpr i64 rank_limit = 1 << 16;

void require(bool holds, const char* what) {
  if (!holds) throw BrokenChannel(what);
}

// Nothing that was really sent is larger than the machine's memory.
void require_fits(i64 count, std::size_t element_bytes) {
  static const i64 memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  require(count >= 0 && count <= memory / static_cast<i64>(element_bytes), "an impossible size");
}

Form form_of(const octave_value& value) {
  if (value.is_undefined()) return Form::undefined;
  if (binding::is_gpu_array(value)) return value.issparse() ? Form::sparse_gpu_array : Form::gpu_array;
  if (value.is_string()) return Form::text;
  if (value.issparse()) return Form::sparse;
  if (value.iscell()) return Form::cell;
  if (value.isstruct()) return Form::structure;
  return binding::host_type(value) ? Form::full : Form::object;
}

struct Writer {
  Channel& channel;
  Side& side;

  void value(const octave_value& value, int depth) {
    if (depth > depth_limit) {
      throw Error(id::invalid_argument, "the checker cannot pass cells or structs nested more than 256 deep");
    }
    const Form form = form_of(value);
    channel.write(form);
    if (form == Form::undefined) return;
    const dim_vector dims = value.dims();
    channel.write<i64>(dims.ndims());
    for (int d = 0; d < dims.ndims(); ++d) channel.write<i64>(dims(d));

    if (form == Form::gpu_array) full(binding::to_host(binding::to_array(value), false));
    if (form == Form::sparse_gpu_array) {
      sparse(binding::gpu_value(value).stand_in());
      channel.write<u8>(value.is_single_type());
    }
    if (form == Form::full) full(storage_of(value).empty() ? value.full_value() : value);
    if (form == Form::text) elements(value);
    if (form == Form::sparse) sparse(value);
    if (form == Form::cell) values(value.cell_value(), depth);
    if (form == Form::structure) structure(value.map_value(), depth);
    if (form == Form::object) {
      channel.write<i64>(side.number_of_object(value));
      write_text(channel, value.class_name());
    }
  }

  void elements(const octave_value& value) {
    const std::span<std::byte> bytes = storage_of(value);
    channel.write(bytes.data(), bytes.size());
  }

  void full(const octave_value& value) {
    channel.write(binding::host_type(value).value_or(Type::f64));
    elements(value);
  }

  void sparse(const octave_value& value) {
    channel.write(value.islogical() ? Type::logical : float_type(false, value.iscomplex()));
    channel.write<i64>(value.nnz());
    channel.write(value.mex_get_jc(), (value.columns() + 1) * sizeof(octave_idx_type));
    channel.write(value.mex_get_ir(), value.nnz() * sizeof(octave_idx_type));
    elements(value);
  }

  void values(const Cell& cell, int depth) {
    for (octave_idx_type i = 0; i < cell.numel(); ++i) value(cell(i), depth + 1);
  }

  void structure(const octave_map& map, int depth) {
    const string_vector names = map.fieldnames();
    channel.write<i64>(names.numel());
    for (octave_idx_type i = 0; i < names.numel(); ++i) {
      write_text(channel, names(i));
      values(map.contents(names(i)), depth);
    }
  }
};

struct Reader {
  Channel& channel;
  Side& side;

  octave_value value(int depth) {
    require(depth <= depth_limit, "values nested too deeply");
    const auto form = channel.read<Form>();
    if (form == Form::undefined) return {};
    const Shape shape = read_shape();
    const dim_vector dims = binding::to_dims(shape);
    switch (form) {
      case Form::full:
        return side.receive_array([&] { return full(shape); }, depth > 0);
      case Form::text:
        return side.receive_array([&] { return text(dims); }, depth > 0);
      case Form::sparse:
        return side.receive_array([&] { return sparse(dims); }, depth > 0);
      case Form::gpu_array:
        return side.receive_gpu_array(full(shape));
      case Form::sparse_gpu_array: {
        const octave_value matrix = side.receive_gpu_array(sparse(dims));
        return channel.read<u8>() != 0 ? matrix.as_single() : matrix;
      }
      case Form::cell:
        return values(dims, depth + 1);
      case Form::structure:
        return structure(dims, depth);
      case Form::object: {
        const auto number = channel.read<i64>();
        return side.object_numbered(number, read_text(channel), dims);
      }
      default:
        throw BrokenChannel("an unknown kind of value");
    }
  }

  Shape read_shape() {
    const auto rank = channel.read<i64>();
    require(rank >= 2 && rank <= rank_limit, "an impossible number of dimensions");
    std::vector<i64> extents(rank);
    channel.read(extents.data(), rank * sizeof(i64));
    try {
      return Shape(extents);
    } catch (const Error&) {
      throw BrokenChannel("an impossible size");
    }
  }

  octave_value full(const Shape& shape) {
    const auto type = channel.read<Type>();
    require(static_cast<int>(type) < type_count, "an unknown class");
    require_fits(shape.count(), size_of(type));
    return binding::host_array(type, shape, [&](void* data) { channel.read(data, shape.count() * size_of(type)); });
  }

  // Octave's constructors touch all of their memory, so they wait until the elements have really come.
  template <class T>
  std::unique_ptr<T[]> elements(i64 count) {
    require_fits(count, sizeof(T));
    auto received = std::make_unique_for_overwrite<T[]>(count);
    channel.read(received.get(), count * sizeof(T));
    return received;
  }

  octave_value text(const dim_vector& dims) {
    const auto received = elements<char>(dims.numel());
    charNDArray letters(dims);
    std::copy_n(received.get(), letters.numel(), letters.fortran_vec());
    return {letters, '\''};
  }

  template <class Matrix>
  Matrix compressed_columns(const dim_vector& dims) {
    const auto count = channel.read<i64>();
    require_fits(dims(1), sizeof(octave_idx_type));
    const auto starts = elements<octave_idx_type>(dims(1) + 1), rows = elements<octave_idx_type>(count);
    require(sparse_defect(rows.get(), starts.get(), dims(0), dims(1), count).empty(), "a bad sparse matrix");
    Matrix matrix(dims(0), dims(1), count);
    std::copy_n(starts.get(), dims(1) + 1, matrix.xcidx());
    std::copy_n(rows.get(), count, matrix.xridx());
    channel.read(matrix.xdata(), count * sizeof *matrix.xdata());
    return matrix;
  }

  octave_value sparse(const dim_vector& dims) {
    const auto type = channel.read<Type>();
    if (type == Type::logical) return compressed_columns<SparseBoolMatrix>(dims);
    if (type == Type::f64) return compressed_columns<SparseMatrix>(dims);
    require(type == Type::c128, "an unknown class");
    return {new octave_sparse_complex_matrix(compressed_columns<SparseComplexMatrix>(dims))};
  }

  // Memory is taken as the values arrive, so a false count costs nothing.
  Cell values(const dim_vector& dims, int depth) {
    std::vector<octave_value> received;
    for (octave_idx_type i = 0; i < dims.numel(); ++i) {
      received.push_back(value(depth));
      if (depth > 0 && received.back().is_undefined()) received.back() = Matrix();
    }
    Cell cell(dims);
    std::ranges::move(received, cell.fortran_vec());
    return cell;
  }

  octave_value structure(const dim_vector& dims, int depth) {
    octave_map map(dims);
    for (auto left = channel.read<i64>(); left > 0; --left) {
      const std::string name = read_text(channel);
      map.setfield(name, values(dims, depth + 1));
    }
    return map;
  }
};

}  // namespace

void write_text(Channel& channel, const std::string& text) {
  channel.write<i64>(text.size());
  channel.write(text.data(), text.size());
}

std::string read_text(Channel& channel) {
  const auto length = channel.read<i64>();
  require(length >= 0 && length <= 1 << 26, "an impossible length of text");
  std::string text(length, '\0');
  channel.read(text.data(), length);
  return text;
}

void write_values(Channel& channel, Side& side, const octave_value_list& values) {
  channel.write<i64>(values.length());
  for (octave_idx_type i = 0; i < values.length(); ++i) Writer{channel, side}.value(values(i), 0);
}

octave_value_list read_values(Channel& channel, Side& side) {
  const auto count = channel.read<i64>();
  require_fits(count, sizeof(octave_value));
  return Reader{channel, side}.values(dim_vector(count, 1), 0);
}

}  // namespace gpumex::check
