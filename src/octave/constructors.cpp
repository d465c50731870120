// zeros, rand and their like, in the forms (..., "gpuArray"), (..., "like", g) and gpuArray.zeros (...).
#include <octave/parse.h>
#include <octave/utils.h>

#include <cmath>
#include <memory>

#include "core/create.hpp"
#include "core/subscript.hpp"
#include "octave/edge.hpp"
#include "octave/install.hpp"
#include "octave/saved_as_host.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

enum class Classes { any, floating, logical };

struct Constructor {
  const char* name;
  Classes classes;
  Array (*make)(Type, const Shape&);
};

Array make_identity(Type type, const Shape& shape) {
  if (shape.rank() > 2) throw Error(id::invalid_argument, "eye: takes at most two dimensions");
  return identity(type, shape[0], shape[1]);
}

constexpr auto make_zeros = [](Type type, const Shape& shape) { return filled(type, shape, 0); };
constexpr auto make_ones = [](Type type, const Shape& shape) { return filled(type, shape, 1); };
constexpr auto make_infinities = [](Type type, const Shape& shape) { return filled(type, shape, unbounded); };
constexpr auto make_nans = [](Type type, const Shape& shape) { return filled(type, shape, NAN); };

constexpr Constructor constructors[] = {
    {"zeros", Classes::any, make_zeros},
    {"ones", Classes::any, make_ones},
    {"eye", Classes::any, make_identity},
    {"false", Classes::logical, make_zeros},
    {"true", Classes::logical, make_ones},
    {"Inf", Classes::floating, make_infinities},
    {"inf", Classes::floating, make_infinities},
    {"NaN", Classes::floating, make_nans},
    {"nan", Classes::floating, make_nans},
    {"rand", Classes::floating,
     [](Type type, const Shape& shape) { return random(Distribution::uniform, type, shape); }},
    {"randn", Classes::floating,
     [](Type type, const Shape& shape) { return random(Distribution::normal, type, shape); }},
};

Shape requested_shape(const char* name, const octave_value_list& sizes) {
  dim_vector dims(1, 1);
  if (sizes.length() == 1) octave::get_dimensions(sizes(0), name, dims);
  if (sizes.length() > 1) dims.resize(static_cast<int>(sizes.length()));
  for (int d = 0; sizes.length() > 1 && d < sizes.length(); ++d) {
    if (sizes(d).numel() > 1) error("%s: dimensions must be scalar integers", name);
    dims(d) = sizes(d).isempty() ? 0 : std::max<octave_idx_type>(0, sizes(d).idx_type_value(true));
  }
  return to_shape(dims);
}

// `args` are the sizes, then perhaps a class; `like` is the type to take without one.
octave_value construct(const Constructor& constructor, const octave_value_list& args, Type like) {
  octave_idx_type count = args.length();
  Type type = constructor.classes == Classes::logical ? Type::logical : like;
  std::string requested = class_name(type);
  if (count > 0 && args(count - 1).is_string()) requested = args(--count).string_value();
  const std::optional<Type> named = type_named(requested);
  if (!named || (constructor.classes == Classes::floating && !is_float(*named)) ||
      (constructor.classes == Classes::logical && *named != Type::logical)) {
    throw Error(id::invalid_argument,
                std::string(constructor.name) + ": cannot make a gpuArray of class '" + requested + "'");
  }
  type = is_complex(type) && is_float(*named) ? complex_type(*named) : *named;
  return wrap(constructor.make(type, requested_shape(constructor.name, gathered(args.slice(0, count)))));
}

octave_value construct_like(const Constructor& constructor, const octave_value_list& args, const GpuValue& like) {
  if (!like.issparse()) return construct(constructor, args, like.type());
  // A large matrix of zeros must never be full.
  if (std::string_view(constructor.name) == "zeros") {
    const Shape shape = requested_shape(constructor.name, gathered(args));
    return wrap(sparse_zeros(like.type(), Shape(folded_extents(shape, 2))));
  }
  return wrap(to_sparse_matrix(construct(constructor, args, like.type())));
}

bool is_word(const octave_value& value, const char* word) {
  return value.is_string() && value.rows() == 1 && value.string_value() == word;
}

class ConstructorNamespace final : public SavedAsHost {
 public:
  static inline int id = -1;

  int type_id() const override { return id; }
  std::string class_name() const override { return "gpuArray constructors"; }
  std::string type_name() const override { return stand_in().type_name(); }
  octave_value stand_in() const override { error("gpuArray: needs an array, or a function as in gpuArray.zeros (n)"); }
  octave_base_value* clone() const override { return new ConstructorNamespace; }

  using SavedAsHost::subsref;
  octave_value_list subsref(const std::string& kinds, const std::list<octave_value_list>& indices,
                            int nargout) override {
    if (kinds[0] != '.') return stand_in();
    const std::string name = indices.front()(0).string_value();
    const bool has_args = kinds.size() > 1 && kinds[1] == '(';
    octave_value_list args = has_args ? *std::next(indices.begin()) : octave_value_list();
    if (name == "speye") {
      return octave::feval(name, args.append("gpuArray"), 1)(0).next_subsref(nargout, kinds, indices, has_args ? 2 : 1);
    }
    for (const Constructor& constructor : constructors) {
      if (name != constructor.name) continue;
      return at_edge([&] { return construct(constructor, args, Type::f64); })
          .next_subsref(nargout, kinds, indices, has_args ? 2 : 1);
    }
    error("gpuArray.%s is not defined; use gpuArray (%s (...))", name.c_str(), name.c_str());
  }
};

}  // namespace

octave_value constructor_namespace() { return {new ConstructorNamespace}; }

void install_constructors(Methods& methods) {
  ConstructorNamespace::id = register_type("gpuArray constructors", new ConstructorNamespace);
  for (const Constructor& constructor : constructors) {
    methods.on_device_as_written(constructor.name);
    override_function(constructor.name,
                      [&constructor](const octave_value& original, const octave_value_list& args, int nargout) {
                        const octave_idx_type count = args.length();
                        if (count >= 1 && is_word(args(count - 1), "gpuArray"))
                          return ovl(construct(constructor, args.slice(0, count - 1), Type::f64));
                        if (count >= 2 && is_gpu_array(args(count - 1)) && is_word(args(count - 2), "like")) {
                          return ovl(construct_like(constructor, args.slice(0, count - 2), gpu_value(args(count - 1))));
                        }
                        for (octave_idx_type i = 0; i < count; ++i) {
                          if (is_gpu_array(args(i))) return call(original, gathered(args), nargout);
                        }
                        return call(original, args, nargout);
                      });
  }
}

}  // namespace gpumex::binding
