#pragma once

#include <optional>

#include "octave/saved_as_host.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {

// A full or sparse gpuArray as an Octave value. Whatever Octave asks of it is answered from the shape and type, on the
// device, or by the gathered array: a default answer would pass for an empty or false one.
class GpuValue : public SavedAsHost {
 public:
  virtual const Shape& shape() const = 0;
  // Those that are stored.
  virtual const Array& elements() const = 0;
  Type type() const { return elements().type(); }

  std::string class_name() const override { return "gpuArray"; }

  dim_vector dims() const override { return to_dims(shape()); }
  octave_idx_type numel() const override { return shape().count(); }
  int ndims() const override { return shape().rank(); }
  void short_disp(std::ostream& out) const override { out << shape().text() << ' ' << gpumex::class_name(type()); }

  bool isnumeric() const override { return type() != Type::logical; }
  bool islogical() const override { return type() == Type::logical; }
  bool isfloat() const override { return is_float(type()); }
  bool isinteger() const override { return is_integer(type()); }
  bool iscomplex() const override { return is_complex(type()); }
  bool isreal() const override { return !is_complex(type()); }
  bool is_double_type() const override { return real_type(type()) == Type::f64; }
  bool is_single_type() const override { return is_single(type()); }
  bool is_scalar_type() const override { return numel() == 1; }
  bool is_matrix_type() const override { return numel() != 1; }
  bool is_real_scalar() const override { return is_scalar_type() && isreal(); }
  bool is_real_matrix() const override { return is_matrix_type() && isreal(); }
  bool is_complex_scalar() const override { return is_scalar_type() && iscomplex(); }
  bool is_complex_matrix() const override { return is_matrix_type() && iscomplex(); }
  bool is_bool_scalar() const override { return is_scalar_type() && islogical(); }
  bool is_bool_matrix() const override { return is_matrix_type() && islogical(); }

  // On the device.
  octave_value squeeze() const override { return reshape(dims().squeeze()); }
  octave_value as_double() const override { return converted(float_type(false, iscomplex())); }
  octave_value as_single() const override { return converted(float_type(true, iscomplex())); }

  // Indexing, in indexing.cpp.
  using SavedAsHost::subsref;
  octave_value_list subsref(const std::string& kinds, const std::list<octave_value_list>& indices,
                            int nargout) override;
  octave_value do_index_op(const octave_value_list& subscripts, bool may_grow) override;
  octave_value subsasgn(const std::string& kinds, const std::list<octave_value_list>& indices,
                        const octave_value& value) override;

  // Values that steer the host program: sizes, subscripts, conditions and text.
  octave::idx_vector index_vector(bool integers) const override { return shown().index_vector(integers); }
  octave_value convert_to_str_internal(bool pad, bool force, char quote) const override {
    return shown().convert_to_str_internal(pad, force, quote);
  }
#define GPUMEX_SCALAR(Result, accessor) \
  Result accessor(bool force) const override { return shown().accessor(force); }
  GPUMEX_SCALAR(double, double_value)
  GPUMEX_SCALAR(float, float_value)
  GPUMEX_SCALAR(::Complex, complex_value)
  GPUMEX_SCALAR(FloatComplex, float_complex_value)
  GPUMEX_SCALAR(bool, bool_value)
#undef GPUMEX_SCALAR

  // Only compiled functions from outside Octave get this far with a gpuArray. They run on the host.
  type_conv_info numeric_conversion_function() const override;
  octave_value map(unary_mapper_t mapper) const override { return for_host().map(mapper); }
  octave_idx_type nnz() const override { return for_host().nnz(); }
#define GPUMEX_ARRAY(Result, accessor) \
  Result accessor(bool force) const override { return for_host().accessor(force); }
  GPUMEX_ARRAY(Matrix, matrix_value)
  GPUMEX_ARRAY(FloatMatrix, float_matrix_value)
  GPUMEX_ARRAY(NDArray, array_value)
  GPUMEX_ARRAY(FloatNDArray, float_array_value)
  GPUMEX_ARRAY(ComplexMatrix, complex_matrix_value)
  GPUMEX_ARRAY(FloatComplexMatrix, float_complex_matrix_value)
  GPUMEX_ARRAY(ComplexNDArray, complex_array_value)
  GPUMEX_ARRAY(FloatComplexNDArray, float_complex_array_value)
  GPUMEX_ARRAY(boolMatrix, bool_matrix_value)
  GPUMEX_ARRAY(boolNDArray, bool_array_value)
  GPUMEX_ARRAY(charNDArray, char_array_value)
  GPUMEX_ARRAY(::SparseMatrix, sparse_matrix_value)
  GPUMEX_ARRAY(SparseComplexMatrix, sparse_complex_matrix_value)
  GPUMEX_ARRAY(SparseBoolMatrix, sparse_bool_matrix_value)
#undef GPUMEX_ARRAY

#define GPUMEX_INTEGER(name, element)                                                          \
  bool is_##name##_type() const override { return type() == Type::element; }                   \
  octave_value as_##name() const override { return converted(Type::element); }                 \
  octave_##name name##_scalar_value() const override { return shown().name##_scalar_value(); } \
  name##NDArray name##_array_value() const override { return for_host().name##_array_value(); }
  GPUMEX_INTEGER(int8, i8)
  GPUMEX_INTEGER(int16, i16)
  GPUMEX_INTEGER(int32, i32)
  GPUMEX_INTEGER(int64, i64)
  GPUMEX_INTEGER(uint8, u8)
  GPUMEX_INTEGER(uint16, u16)
  GPUMEX_INTEGER(uint32, u32)
  GPUMEX_INTEGER(uint64, u64)
#undef GPUMEX_INTEGER

  const void* mex_get_data() const override;

 protected:
  octave_value self() const { return {const_cast<GpuValue*>(this), true}; }

 private:
  // Each of these may throw Unsupported, and then the host is asked.
  virtual octave_value in_type(Type type) const = 0;
  virtual octave_value indexed(const octave_value_list& indices, bool may_grow) const = 0;
  virtual void assign_on_device(const octave_value_list& indices, const octave_value& value) = 0;

  octave_value converted(Type type) const;
  octave_value for_host() const;
};

class ArrayValue final : public GpuValue {
 public:
  static inline int id = -1;

  // The prototype that registration needs. It must not start the device.
  ArrayValue() : array_(Scalar{}) {}
  explicit ArrayValue(const Array& array) : array_(array) {}

  const Array& array() const { return array_; }
  void replace(const Array& array) { array_ = array; }
  const Shape& shape() const override { return array_.shape(); }
  const Array& elements() const override { return array_; }

  int type_id() const override { return id; }
  std::string type_name() const override { return host_type_name(type()); }
  octave_value stand_in() const override { return to_host(array_, false); }
  octave_base_value* clone() const override { return new ArrayValue(array_); }
  octave_base_value* empty_clone() const override;
  std::size_t byte_size() const override { return array_.bytes(); }

  bool is_true() const override;
  octave_value all(int dimension) const override;
  octave_value any(int dimension) const override;
  octave_value reshape(const dim_vector& dims) const override;
  octave_value resize(const dim_vector& dims, bool fill) const override;
  octave_value full_value() const override { return wrap(array_); }

 private:
  octave_value in_type(Type type) const override;
  octave_value indexed(const octave_value_list& indices, bool may_grow) const override;
  void assign_on_device(const octave_value_list& indices, const octave_value& value) override;

  Array array_;
};

// Whether one of Octave's types, by its name, may stand beside a gpuArray in an operator.
inline bool is_operand_type(const std::string& name) {
  const auto is = [&name](auto... endings) { return (name.ends_with(endings) || ...); };
  return is("gpuArray", "scalar", "matrix", "range", "bool", "string", "magic_int", "magic_uint", "lazy_index");
}

// Requires is_gpu_array.
inline const GpuValue& gpu_value(const octave_value& value) { return static_cast<const GpuValue&>(value.get_rep()); }

}  // namespace gpumex::binding
