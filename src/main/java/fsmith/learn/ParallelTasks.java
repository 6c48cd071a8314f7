package fsmith.learn;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of one round on all cores. */
public final class ParallelTasks {
  private ParallelTasks() {}

  /** The results of a function on some items, in their order. */
  public static <T, R> List<R> map(List<T> items, Budget budget, Function<T, R> function) {
    List<Optional<R>> results =
        items.parallelStream()
            .map(item -> budget.isSpent() ? Optional.<R>empty() : Optional.of(function.apply(item)))
            .toList();
    budget.check();
    return results.stream().map(Optional::orElseThrow).toList();
  }

  /** Returns, or throws {@link Budget.Spent}, only once no task is running any more. */
  public static void run(List<Runnable> tasks) {
    AtomicReference<Budget.@Nullable Spent> interruption = new AtomicReference<>();
    tasks.parallelStream()
        .forEach(task -> {
          try {
            task.run();
          } catch (Budget.Spent spent) {
            interruption.set(spent);
          }
        });
    Budget.Spent spent = interruption.get();
    if (spent != null) {
      throw spent;
    }
  }
}
