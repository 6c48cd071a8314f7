package fsmith.learn.registers.propose;

import fsmith.learn.registers.signal.Constant;
import fsmith.learn.registers.signal.Expr;
import fsmith.learn.registers.signal.Logic;
import fsmith.learn.registers.signal.Pin;
import fsmith.learn.registers.signal.Tap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Registers that a bus writes: a word, or one of its bits, at a strobe and one value of an address.
 */
final class AddressedRegisters implements Proposer {
  private static final int WIDEST_ADDRESS = 5;
  private static final int MOST_STROBES = 4;

  @Override
  public List<Proposal> propose(Residual residual) {
    List<Pin> inputs = residual.recording.inputs();
    List<Expr> candidates = new ArrayList<>();
    for (Expr strobe :
        strobes(inputs.stream().filter(pin -> pin.width == 1).limit(MOST_STROBES).toList())) {
      for (Pin address :
          inputs.stream().filter(pin -> pin.width > 1 && pin.width <= WIDEST_ADDRESS).toList()) {
        for (int value = 0; value < 1 << address.width; value++) {
          Expr write = Logic.and(strobe, Logic.equal(address, value));
          inputs.stream()
              .filter(data -> data.width > 1 && !data.equals(address))
              .flatMap(data ->
                  Stream.of(
                          Math.min(data.width, Math.max(1, residual.target.width())), data.width, 1)
                      .distinct()
                      .map(width -> Logic.resized(data, width)))
              .forEach(data -> candidates.add(new Tap(data, write, 1, 0)));
        }
      }
    }
    List<Proposal> best = residual.best(candidates, MOST_STROBES);
    Map<Expr, Proposal> byWrite = new LinkedHashMap<>();
    best.forEach(each -> byWrite.putIfAbsent(((Tap) each.signals().getFirst()).event(), each));
    return byWrite.size() < 2
        ? best
        : List.of(
            best.getFirst(),
            new Proposal(
                byWrite.values().stream().flatMap(each -> each.signals().stream()).toList(),
                best.getFirst().gain()));
  }

  /** The conjunctions of some bits. */
  private static List<Expr> strobes(List<Pin> bits) {
    List<Expr> strobes = new ArrayList<>(List.of(Constant.TRUE));
    bits.forEach(
        bit -> strobes.addAll(strobes.stream().map(other -> Logic.and(other, bit)).toList()));
    return strobes.subList(1, strobes.size());
  }
}
