// Branches and loops, and what the variables are where paths meet. A path that leaves or fails does not return to the
// code that was following it: that unwinds to the nearest branch, which goes on with its other arm.
#pragma once

#include <functional>
#include <span>

#include "core/routine/builder.hpp"
#include "core/routine/translation.hpp"

namespace gpumex::routine {

class Flow : public Builder {
 public:
  using Arm = std::function<Value()>;
  using Label = int;

  virtual ~Flow() = default;

  Value choose(Number condition, const Arm& yes, const Arm& no);
  void when(Number condition, const std::function<void()>& yes);
  // Runs `use` on whichever thing each value is.
  Value with(const Value& value, const std::function<Value(const Thing&)>& use);
  Value with_all(std::span<const Value> values, const std::function<Value(std::span<const Thing>)>& use);

  // Goes on from where `body` ends or leaves through its label.
  void scope(const std::function<void(Label)>& body);
  [[noreturn]] void leave(Label label);
  // Runs `body` until it leaves. One that `surely_ends` soon is not watched for an interrupt.
  [[noreturn]] void repeat(const std::function<void()>& body, bool surely_ends = false);

  [[noreturn]] void stop(Reason reason);
  // For what is an error on the host too.
  [[noreturn]] void fail(const std::string& what) { stop({Reason::Kind::error, what + place()}); }
  [[noreturn]] void decline(const std::string& what) { stop({Reason::Kind::unsupported, what + place()}); }
  void fail_if(Number condition, const std::string& what);
  void decline_if(Number condition, const std::string& what);

 protected:
  // Where in the user's code the translation is, as the end of a sentence.
  virtual std::string place() const = 0;
  // Whether the path reaches the end of `body`.
  static bool survives(const std::function<void()>& body);
  // Counts a copy of these values as work.
  void spend_on(const Values& values, int depth = 0);

  Values variables_;
  std::vector<Reason> reasons_;

 private:
  struct Path {
    int block;
    Values variables;
  };
  using Moves = std::vector<std::pair<Number, Number>>;

  Path here();
  void join(std::vector<Path> paths);
  void give_registers(Values& pattern);
  void list_moves(const Values& to, const Values& from, Moves& moves);
  void connect(const Path& path, const Values& variables, int block, Block::Exit exit);

  std::vector<std::vector<Path>> scopes_;
};

}  // namespace gpumex::routine
