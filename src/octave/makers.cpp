#include "octave/makers.hpp"

#include <octave/utils.h>

#include "core/subscript.hpp"
#include "octave/edge.hpp"
#include "octave/saved_as_host.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

std::map<std::string, Maker>& static_methods() {
  static auto* const makers = new std::map<std::string, Maker>;
  return *makers;
}

Shape requested_shape(const char* name, Args sizes) {
  dim_vector dims(1, 1);
  if (sizes.length() == 1) octave::get_dimensions(sizes(0), name, dims);
  if (sizes.length() > 1) dims.resize(static_cast<int>(sizes.length()));
  for (int d = 0; sizes.length() > 1 && d < sizes.length(); ++d) {
    if (sizes(d).numel() > 1) error("%s: dimensions must be scalar integers", name);
    dims(d) = sizes(d).isempty() ? 0 : std::max<octave_idx_type>(0, sizes(d).idx_type_value(true));
  }
  return to_shape(dims);
}

octave_value make_like(const std::string& name, const Maker& maker, Args args, const GpuValue& like) {
  if (!like.issparse()) return maker(args, like.type());
  if (name != "zeros") return wrap(to_sparse_matrix(maker(args, like.type())));
  // A large matrix of zeros must never be full.
  return wrap(sparse_zeros(like.type(), Shape(folded_extents(requested_shape("zeros", gathered(args)), 2))));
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
    const auto maker = static_methods().find(name);
    if (maker == static_methods().end())
      error("gpuArray.%s is not defined; use gpuArray (%s (...))", name.c_str(), name.c_str());
    const bool has_args = kinds.size() > 1 && kinds[1] == '(';
    const octave_value_list args = has_args ? *std::next(indices.begin()) : octave_value_list();
    return at_edge([&] { return maker->second(args, Type::f64); })
        .next_subsref(nargout, kinds, indices, has_args ? 2 : 1);
  }
};

}  // namespace

octave_value constructor_namespace() { return {new ConstructorNamespace}; }

void add_static_method(const std::string& name, Maker maker) {
  if (ConstructorNamespace::id < 0)
    ConstructorNamespace::id = register_type("gpuArray constructors", new ConstructorNamespace);
  static_methods().emplace(name, std::move(maker));
}

void install_maker(Methods& methods, const std::string& name, const Maker& maker) {
  add_static_method(name, maker);
  methods.on_device_as_written(name);
  override_function(name, [name, maker](const octave_value& built_in, Args args, int nargout) {
    const octave_idx_type count = args.length();
    if (count >= 1 && is_word(args(count - 1), "gpuArray")) return ovl(maker(args.slice(0, count - 1), Type::f64));
    if (count >= 2 && is_gpu_array(args(count - 1)) && is_word(args(count - 2), "like"))
      return ovl(make_like(name, maker, args.slice(0, count - 2), gpu_value(args(count - 1))));
    const octave_value original = built_in.is_defined() ? built_in : function_on_path(name);
    for (octave_idx_type i = 0; i < count; ++i) {
      if (is_gpu_array(args(i))) return call(original, gathered(args), nargout);
    }
    return call(original, args, nargout);
  });
  // A handle to a function file passes the override by, but not a method.
  install_method("gpuArray", name,
                 [name](Args args, int nargout) { return call(ordinary_function(name), args, nargout); });
}

Request requested_array(const char* name, Classes classes, Args args, Type like) {
  octave_idx_type count = args.length();
  const Type usual = classes == Classes::logical ? Type::logical : like;
  std::string requested = class_name(usual);
  if (count > 0 && args(count - 1).is_string()) requested = args(--count).string_value();
  const std::optional<Type> named = type_named(requested);
  if (!named || (classes == Classes::floating && !is_float(*named)) ||
      (classes != Classes::any && (classes == Classes::logical) != (*named == Type::logical))) {
    throw Error(id::invalid_argument, std::string(name) + ": cannot make a gpuArray of class '" + requested + "'");
  }
  return {is_complex(usual) && is_float(*named) ? complex_type(*named) : *named,
          requested_shape(name, gathered(args.slice(0, count)))};
}

}  // namespace gpumex::binding
