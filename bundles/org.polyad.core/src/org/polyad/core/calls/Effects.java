package org.polyad.core.calls;

import java.util.BitSet;

/**
 * What some code does to memory, by the numbers of {@link Region}s. That of each procedure is
 * computed from the leaves up, and is all that a pass asks about a call.
 *
 * @param exposed what it may read before it has written there, apart from counting
 * @param defined what it is sure to write, if its loops run
 * @param counted the integers that it only adds to
 * @param visible what it writes outside its own locals and the blocks that it allocates
 */
public record Effects(
    BitSet exposed, BitSet written, BitSet defined, BitSet counted, BitSet visible) {
  static Effects none() {
    return new Effects(new BitSet(), new BitSet(), new BitSet(), new BitSet(), new BitSet());
  }

  /** Adds those of code that follows. */
  void append(Effects next) {
    BitSet seen = (BitSet) next.exposed.clone();
    seen.andNot(defined);
    exposed.or(seen);
    written.or(next.written);
    defined.or(next.defined);
    counted.or(next.counted);
    visible.or(next.visible);
  }

  /** Adds those of code that may run instead. */
  void or(Effects other) {
    exposed.or(other.exposed);
    written.or(other.written);
    defined.and(other.defined);
    counted.or(other.counted);
    visible.or(other.visible);
  }

  void read(int region) {
    if (!defined.get(region)) {
      exposed.set(region);
    }
  }

  /** What it writes or counts in. */
  public BitSet changed() {
    BitSet all = (BitSet) written.clone();
    all.or(counted);
    return all;
  }
}
