package org.polyad.core.emit.java;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The methods and inner classes of one class, which hold the parts of a large derivative. */
final class JavaMethods {
  private final int depth;
  private final List<String> members = new ArrayList<>();

  /** The generated class itself has depth 0, and only there are members static. */
  JavaMethods(int depth) {
    this.depth = depth;
  }

  int depth() {
    return depth;
  }

  String modifiers() {
    return depth == 0 ? "private static " : "private ";
  }

  /** Adds a member ahead of those that are added while it is written. */
  void add(Supplier<String> member) {
    int place = members.size();
    members.add("");
    members.set(place, member.get().stripTrailing());
  }

  List<String> members() {
    return List.copyOf(members);
  }

  /** A class around some paragraphs. */
  static String enclose(String head, Stream<String> paragraphs) {
    return head
        + " {\n"
        + paragraphs
            .map(String::stripTrailing)
            .collect(Collectors.joining("\n\n"))
            .lines()
            .map(line -> line.isEmpty() ? "\n" : "  " + line + "\n")
            .collect(Collectors.joining())
        + "}\n";
  }
}
