package org.polyad.isl;

import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.eclipse.jdt.annotation.Nullable;

/**
 * Owns every value that is made in it, and frees them all when it is closed. Belongs to one thread.
 * Text in isl's notation must never hold a user's names.
 */
public final class IslContext implements AutoCloseable {
  private static final int ON_ERROR_CONTINUE = 1;
  private static final int NO_ERROR = 0;

  private final Pointer pointer;
  private final List<Runnable> releases = new ArrayList<>();

  /** The same few counters and constants come again and again, and parsing them is slow. */
  private final Map<String, IslAff> parsed = new HashMap<>();

  private final Map<String, IslMap> parsedMaps = new HashMap<>();
  private final Map<String, IslSet> parsedSets = new HashMap<>();

  private boolean closed;

  /** Operations past the budget end in {@link IslFailure}. */
  public IslContext(long budget) {
    IslLibrary.load();
    pointer = checked(Isl.isl_ctx_alloc());
    IslLibrary.LIVE_OBJECTS.incrementAndGet();
    Isl.isl_options_set_on_error(pointer, ON_ERROR_CONTINUE);
    Isl.isl_options_set_ast_build_detect_min_max(pointer, 1);
    Isl.isl_ctx_set_max_operations(
        pointer, new NativeLong(Math.clamp(budget, 1, Integer.MAX_VALUE)));
  }

  public IslSet set(String text) {
    requireOpen();
    return parsedSets.computeIfAbsent(
        text, unseen -> new IslSet(this, Isl.isl_set_read_from_str(pointer, unseen)));
  }

  public IslMap map(String text) {
    requireOpen();
    return parsedMaps.computeIfAbsent(
        text, unseen -> new IslMap(this, Isl.isl_map_read_from_str(pointer, unseen)));
  }

  public IslAff aff(String text) {
    requireOpen();
    return parsed.computeIfAbsent(
        text, unseen -> new IslAff(this, Isl.isl_pw_aff_read_from_str(pointer, unseen)));
  }

  Pointer pointer() {
    requireOpen();
    return pointer;
  }

  void requireOpen() {
    if (closed) {
      throw new IllegalStateException("an isl value outlived its context");
    }
  }

  /** Takes over a result of isl, to free it on closing. */
  Pointer own(@Nullable Pointer result, Consumer<Pointer> free) {
    Pointer owned = checked(result);
    IslLibrary.LIVE_OBJECTS.incrementAndGet();
    releases.add(() -> free.accept(owned));
    return owned;
  }

  private static Pointer checked(@Nullable Pointer result) {
    if (result == null) {
      throw new IslFailure("isl gave no result");
    }
    return result;
  }

  /** An isl_bool or isl_size, which is negative on failure. */
  int count(int result) {
    if (result < 0 || Isl.isl_ctx_last_error(pointer) != NO_ERROR) {
      throw new IslFailure("isl gave no answer");
    }
    return result;
  }

  boolean truth(int result) {
    return count(result) != 0;
  }

  static String text(@Nullable Pointer result) {
    Pointer owned = checked(result);
    String text = owned.getString(0);
    Native.free(Pointer.nativeValue(owned));
    return text;
  }

  /** An isl_val, if it is a whole number that fits. */
  OptionalLong number(@Nullable Pointer result) {
    String text = text(Isl.isl_val_to_str(own(result, Isl::isl_val_free)));
    return text.matches("-?\\d{1,18}")
        ? OptionalLong.of(Long.parseLong(text))
        : OptionalLong.empty();
  }

  long wholeNumber(@Nullable Pointer result) {
    return number(result).orElseThrow(() -> new IslFailure("a number is too large"));
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    releases.forEach(Runnable::run);
    IslLibrary.LIVE_OBJECTS.addAndGet(-1L - releases.size());
    if (Isl.references(pointer) != 0) {
      IslLibrary.LEAKED_CONTEXTS.incrementAndGet();
    }
    Isl.isl_ctx_free(pointer);
  }
}
