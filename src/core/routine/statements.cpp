#include <limits>

#include "core/routine/translator.hpp"

namespace gpumex::routine {
namespace {

using Kind = Syntax::Kind;

// Loops, or nests of them, with no more rounds are not watched for an interrupt, so that they can be unrolled.
constexpr double max_unwatched_rounds = 64;

}  // namespace

void Translator::first_that_holds(Syntaxes clauses, const std::function<Number(const Syntax&)>& holds) {
  scope([&](Label done) {
    for (; clauses.size() >= 2; clauses = clauses.subspan(2)) {
      when(holds(clauses[0]), [&] {
        execute(clauses[1]);
        leave(done);
      });
    }
    if (!clauses.empty()) execute(clauses.front());
  });
}

Number Translator::matches(const Value& subject, const Value& label) {
  const Value result = with_all(std::array{subject, label}, [&](Things things) {
    const Thing &a = things[0], &b = things[1];
    if (b.is(Thing::Kind::cell)) {
      Number any = flag(false);
      for (const Value& part : b.parts) any = either(any, matches({a}, part));
      return value_of(any);
    }
    if (a.is(Thing::Kind::text) && b.is(Thing::Kind::text)) return value_of(flag(a.text == b.text));
    return value_of(apply(Op::equal, number(a), number(b)));
  });
  return result.front().number;
}

void Translator::loop_body(const Syntax& body, Label on_break) {
  scope([&](Label on_continue) {
    const Temporarily breaks(frame_->on_break, on_break), continues(frame_->on_continue, on_continue);
    execute(body);
  });
}

// Runs the loop for each count from 0 to `last`. Its test is at the end, so that what the body assigns is all that
// is left after a loop that surely runs.
void Translator::count_to(const Syntax& loop, Number last, const std::function<Value(Number)>& value_at) {
  const double rounds = known(last).value_or(unbounded) + 1;
  const bool surely_ends = unwatched_rounds_ * rounds <= max_unwatched_rounds;
  const Temporarily nested(unwatched_rounds_, surely_ends ? unwatched_rounds_ * rounds : 1);
  scope([&](Label done) {
    when(compute(Op::less, last, 0), [&] {
      store(loop.parts[0], {{.kind = Thing::Kind::other, .text = "the variable of a loop that did not run"}});
      leave(done);
    });
    const std::size_t counter = variables_.size();
    variables_.push_back(value_of(literal(0)));
    const auto round = [&] {
      const Number count = variables_[counter].front().number;
      store(loop.parts[0], value_at(count));
      loop_body(loop.parts[2], done);
      when(compute(Op::greater_equal, count, last), [&] { leave(done); });
      variables_[counter] = value_of(compute(Op::plus, count, 1));
    };
    repeat(round, surely_ends);
  });
}

void Translator::loop_over_range(const Syntax& loop, Things bounds) {
  Type type = Type::f64;
  for (const Thing& bound : bounds) {
    const Type own = bound.is(Thing::Kind::number) ? real_type(bound.number.type) : Type::logical;
    if (own == Type::logical || (is_integer(own) && is_integer(type) && own != type)) decline("this kind of range");
    type = concatenated(type, own);
  }
  const Type working = type == Type::f32 ? type : Type::f64;
  const auto bound = [&](int i) {
    const Number given = bounds[i].number;
    decline_if(has_imaginary_part(given), "a complex range");
    const Number x = cast(real_only(given), working);
    Number odd = i == 2 ? compute(Op::is_nan, x) : negation(compute(Op::is_finite, x));
    if (is_integer(type)) {
      odd = either(is_fraction(x), compute(Op::greater_equal, compute(Op::abs, x), 0x1p53));
      if (i != 1) odd = either(odd, compute(Op::not_equal, x, cast(cast(x, type), working)));
    }
    decline_if(odd, "a range with such bounds");
    return x;
  };
  const Number first = bound(0), step = bound(1), limit = bound(2);
  const auto at = [&](Number count) { return compute(Op::plus, first, compute(Op::times, count, step)); };
  const auto passes_limit = [&](Number x) {
    return compute(Op::greater, compute(Op::times, compute(Op::minus, x, limit), compute(Op::sign, step)), 0);
  };

  // From the third element on, one that misses the limit only by rounding still counts.
  const Number span = compute(Op::minus, limit, first);
  const Number steps = known(step) == 1 ? span : compute(Op::divide, span, step);
  const Number nearest = compute(Op::round, steps);
  const double epsilon = type == Type::f32 ? std::numeric_limits<f32>::epsilon() : std::numeric_limits<f64>::epsilon();
  const Number slack = compute(Op::times, compute(Op::abs, limit), is_integer(type) ? 0 : 3 * epsilon);
  const Number reaches = either(compute(Op::less, compute(Op::abs, compute(Op::minus, at(nearest), limit)), slack),
                                compute(Op::less, compute(Op::abs, compute(Op::minus, nearest, steps)),
                                        compute(Op::times, nearest, is_integer(type) ? 0 : 3 * epsilon)));
  const auto constant = [&](double value) { return [=, this] { return literal(value, working); }; };
  const Number last = pick(either(compute(Op::equal, step, 0), passes_limit(first)), constant(-1), [&] {
    return pick(passes_limit(compute(Op::plus, first, step)), constant(0), [&] {
      return pick(
          reaches, [&] { return nearest; }, [&] { return compute(Op::floor, steps); });
    });
  });

  const Number fractions = either(is_fraction(first), is_fraction(step));
  count_to(loop, cast(last, Type::f64), [&](Number count) {
    const Number x = at(cast(count, working));
    const Number clipped = pick(
        both(fractions, passes_limit(x)), [&] { return limit; }, [&] { return x; });
    return value_of(cast(clipped, type));
  });
}

void Translator::for_loop(const Syntax& loop) {
  const Syntax& source = loop.parts[1];
  const bool is_range = source.kind == Kind::range;
  with_all(is_range ? values(source.parts) : Values{value(source)}, [&](Things things) {
    if (is_range) {
      loop_over_range(loop, things);
      return undefined();
    }
    const Thing& list = things.front();
    if (!element_type(list)) decline("a loop over something that is not numbers");
    const std::vector<Number> size = extents(list, 2);
    decline_if(both(compute(Op::not_equal, size[0], 1), compute(Op::not_equal, size[1], 0)), "a loop over columns");
    count_to(loop, compute(Op::minus, size[1], 1),
             [&](Number count) { return element(list, std::array{compute(Op::plus, count, 1)}); });
    return undefined();
  });
}

void Translator::execute(const Syntax& statement) {
  const auto deeper = descend(statement);
  const Syntaxes parts = statement.parts;
  switch (statement.kind) {
    case Kind::block:
      for (const Syntax& part : parts) execute(part);
      return;
    case Kind::show:
      for (const Value& shown : evaluate(parts.front(), 0)) {
        if (shown != undefined()) decline("showing a value, for want of a semicolon,");
      }
      return;
    case Kind::branch:
      return first_that_holds(parts, [&](const Syntax& test) { return condition(test); });
    case Kind::select: {
      const Value subject = value(parts.front());
      return first_that_holds(parts.subspan(1), [&](const Syntax& label) { return matches(subject, value(label)); });
    }
    case Kind::for_loop:
      return for_loop(statement);
    case Kind::while_loop:
    case Kind::do_until: {
      const Temporarily nested(unwatched_rounds_, 1.0);
      return scope([&](Label done) {
        repeat([&] {
          if (statement.kind == Kind::while_loop) when(negation(condition(parts[0])), [&] { leave(done); });
          loop_body(parts[1], done);
          if (statement.kind == Kind::do_until) when(condition(parts[0]), [&] { leave(done); });
        });
      });
    }
    case Kind::break_loop:
      leave(frame_->on_break);
    case Kind::continue_loop:
      leave(frame_->on_continue);
    case Kind::return_now:
      leave(frame_->on_return);
    default:
      evaluate(statement, 0);
  }
}

}  // namespace gpumex::routine
