package fsmith.learn.registers.signal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sets of cycles against {@link BitSet}, across the borders of words and of chunks. */
class BitsTest {
  private static BitSet runs(Random random, int length) {
    BitSet set = new BitSet();
    int longest = length > 100_000 ? length : List.of(2, 70, 9_000).get(random.nextInt(3));
    for (int from = 0; from < length; ) {
      int to = Math.min(length, from + 1 + random.nextInt(longest));
      set.set(from, to, random.nextBoolean());
      from = to;
    }
    return set;
  }

  private static Bits bits(BitSet set, int length) {
    Bits.Builder builder = new Bits.Builder(length);
    for (int from = set.nextSetBit(0); from >= 0; from = set.nextSetBit(set.nextClearBit(from))) {
      builder.add(from, set.nextClearBit(from));
    }
    return builder.build();
  }

  private static BitSet plain(Bits bits, int length) {
    BitSet set = new BitSet();
    IntStream.range(0, length).filter(bits::has).forEach(set::set);
    assertThat(bits.count()).isEqualTo(set.cardinality());
    return set;
  }

  private static BitSet combined(BitSet one, BitSet other, BiConsumer<BitSet, BitSet> operator) {
    BitSet result = (BitSet) one.clone();
    operator.accept(result, other);
    return result;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 63, 64, 65, 4_095, 4_096, 4_097, 8_192, 30_001, 2_500_000})
  void everyOperationAgreesWithABitSet(int length) {
    Random random = new Random(length);
    for (int round = 0; round < (length > 100_000 ? 4 : 12); round++) {
      BitSet one = runs(random, length);
      BitSet other = runs(random, length);
      Bits left = bits(one, length);
      Bits right = bits(other, length);
      BitSet near = new BitSet();
      IntStream.range(0, length)
          .filter(at -> one.get(at + 1) || (at > 0 && one.get(at - 1)))
          .forEach(near::set);

      assertThat(plain(left.and(right), length)).isEqualTo(combined(one, other, BitSet::and));
      assertThat(plain(left.or(right), length)).isEqualTo(combined(one, other, BitSet::or));
      assertThat(plain(left.xor(right), length)).isEqualTo(combined(one, other, BitSet::xor));
      assertThat(plain(left.andNot(right), length)).isEqualTo(combined(one, other, BitSet::andNot));
      assertThat(plain(left.neighbours(), length)).isEqualTo(near);
      assertThat(IntStream.range(0, left.count()).map(left::select).toArray())
          .isEqualTo(one.stream().toArray());
      for (int at : random.ints(40, 0, length).toArray()) {
        int change = one.get(at) ? one.nextClearBit(at) : one.nextSetBit(at);
        assertThat(left.rank(at)).isEqualTo(one.get(0, at).cardinality());
        assertThat(left.previous(at)).isEqualTo(one.previousSetBit(at - 1));
        assertThat(left.next(at, length))
            .isEqualTo(one.nextSetBit(at) < 0 ? length : one.nextSetBit(at));
        assertThat(left.steady(at)).isEqualTo(change < 0 ? length : change);
      }
    }
  }
}
