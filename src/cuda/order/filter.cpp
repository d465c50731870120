#include "cuda/order/chunking.hpp"
#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// Shorter columns would leave most of a block idle.
constexpr i64 min_convolved_length = 256;

// `b` and then `a`, in the signal's type.
std::vector<std::byte> terms_of(const Coefficients& coefficients, Type type) {
  std::vector<std::byte> bytes;
  with_type(type, [&]<class T>(T) {
    if constexpr (Float<T> || ComplexFloat<T>) {
      for (const std::vector<c128>* each : {&coefficients.b, &coefficients.a}) {
        const std::vector<T> terms = coefficients.as<T>(*each);
        const auto* first = reinterpret_cast<const std::byte*>(terms.data());
        bytes.insert(bytes.end(), first, first + terms.size() * sizeof(T));
      }
    }
  });
  return bytes;
}

void convolve(Runner& runner, const Coefficients& coefficients, Type type, FilterArguments arguments) {
  const Buffer terms = runner.uploaded(terms_of(coefficients, type));
  arguments.coefficients = terms.data();
  const i64 outputs = arguments.length + (arguments.final_state != nullptr ? arguments.order : 0);
  arguments.parts = divide_up(outputs, i64{convolve_items} * block_threads);
  runner.queue.launch(runner.kernel("convolve", fmt::format("convolve<{}>", type_name(type)), "FilterArguments"),
                      {arguments.parts * arguments.columns}, arguments);
}

void recurse_together(Runner& runner, const Coefficients& coefficients, Type type, FilterArguments arguments) {
  const Buffer terms = runner.uploaded(terms_of(coefficients, type));
  const Buffer delays = runner.queue.scratch(2 * arguments.order * arguments.columns * size_of(type));
  arguments.coefficients = terms.data();
  runner.queue.launch(
      runner.kernel("recurse", "recurse_together", "FilterArguments", fmt::format("{}*", type_name(type))),
      {arguments.columns}, arguments, delays.data());
}

void recurse(Runner& runner, const Coefficients& coefficients, Type type, const FilterArguments& arguments) {
  const std::string of = fmt::format("{}, {}", type_name(type), arguments.order);
  CUfunction kernel = runner.kernel("recurse", fmt::format("recurse<{}, {}>", of, !coefficients.a.empty()),
                                    "FilterArguments", fmt::format("Terms<{}>", of));
  const std::vector<std::byte> terms = terms_of(coefficients, type);
  runner.queue.launch(kernel, {divide_up(arguments.parts * arguments.columns, block_threads)}, arguments,
                      terms.front());
}

// Every chunk is run from rest to find what it adds to the state, and again once its true first state is known.
void recurse_in_chunks(Runner& runner, const Coefficients& coefficients, Type type, FilterArguments arguments,
                       const Chunking& chunking) {
  arguments.chunk = chunking.chunk;
  arguments.parts = divide_up(arguments.length, chunking.chunk);
  const std::size_t bytes = arguments.parts * arguments.columns * arguments.order * size_of(type);
  const Buffer ends = runner.queue.scratch(bytes), starts = runner.queue.scratch(bytes);
  const Buffer transitions = runner.uploaded(chunking.transitions);

  FilterArguments from_rest = arguments;
  from_rest.initial_state = from_rest.result = nullptr;
  from_rest.final_state = ends.data();
  recurse(runner, coefficients, type, from_rest);
  const std::string carry = fmt::format("carry_states<{}, {}, {}>", type_name(type),
                                        type_name(float_type(false, is_complex(type))), arguments.order);
  runner.queue.launch(runner.kernel("recurse", carry, "CarryArguments"), {arguments.columns},
                      CarryArguments{transitions.data(), arguments.initial_state, ends.data(), starts.data(),
                                     arguments.parts, chunking.group});
  arguments.initial_state = starts.data();
  recurse(runner, coefficients, type, arguments);
}

}  // namespace

void filter(Runner& runner, const Coefficients& coefficients, const Columns& x, const Buffer* initial_state,
            Buffer& result, Buffer* final_state) {
  const FilterArguments arguments{nullptr,
                                  x.data,
                                  data_of(initial_state),
                                  result.data(),
                                  data_of(final_state),
                                  coefficients.order(),
                                  x.length,
                                  x.count,
                                  x.length,
                                  1};
  const bool feedback = !coefficients.a.empty(), compact = arguments.order <= max_compact_order;
  if (!feedback && (!compact || x.length >= min_convolved_length)) {
    convolve(runner, coefficients, x.type, arguments);
  } else if (!compact) {
    recurse_together(runner, coefficients, x.type, arguments);
  } else if (const auto chunking = feedback ? plan_chunks(coefficients, x) : std::nullopt) {
    recurse_in_chunks(runner, coefficients, x.type, arguments, *chunking);
  } else {
    recurse(runner, coefficients, x.type, arguments);
  }
}

}  // namespace gpumex::cuda::order
