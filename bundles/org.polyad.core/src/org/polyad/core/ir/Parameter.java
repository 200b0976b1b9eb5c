package org.polyad.core.ir;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** One parameter of a {@link Procedure}. */
public sealed interface Parameter {
  String name();

  /** The scalars and arrays through which the body reaches it. */
  List<Plain> parts();

  /**
   * A scalar or an array. The body never writes an integer that is passed by value: a front end
   * copies it first.
   *
   * @param byAddress true for every array; a scalar passed so is printed as {@code *x}
   * @param restricted whether the user wrote {@code restrict}
   */
  record Plain(Variable variable, Intent intent, boolean byAddress, boolean restricted)
      implements Parameter {
    public static Plain byValue(Variable variable) {
      return new Plain(variable, Intent.IN, false, false);
    }

    /** With another variable, if the map has one for its own. */
    public Plain with(Map<Variable, Variable> others) {
      return new Plain(others.getOrDefault(variable, variable), intent, byAddress, restricted);
    }

    @Override
    public String name() {
      return variable.name();
    }

    @Override
    public List<Plain> parts() {
      return List.of(this);
    }
  }

  /**
   * A struct of scalars and arrays. Each member that the body uses is a variable of its own.
   *
   * @param type the C type without qualifiers, such as {@code struct grid}
   * @param declarations lines of C that make the type known: an include, or its definition
   * @param readOnly whether it is const
   * @param present the paths of the pointers to structs that the body takes not to be null although
   *     it tests them, outermost first. That of the parameter itself is empty.
   */
  record Struct(
      String name,
      String type,
      List<String> declarations,
      boolean byAddress,
      boolean readOnly,
      List<Member> members,
      List<String> present)
      implements Parameter {
    public Struct(
        String name,
        String type,
        List<String> declarations,
        boolean byAddress,
        boolean readOnly,
        List<Member> members) {
      this(name, type, declarations, byAddress, readOnly, members, List.of());
    }

    @Override
    public List<Plain> parts() {
      return members.stream().map(Member::part).toList();
    }

    /** What messages and options call one of its members. */
    public String nameOf(Member member) {
      return Member.name(name, member.path());
    }

    public Struct withMembers(List<Member> others) {
      return new Struct(name, type, declarations, byAddress, readOnly, others, present);
    }

    public Struct withPresent(List<String> paths) {
      return new Struct(name, type, declarations, byAddress, readOnly, members, paths);
    }
  }

  /**
   * A member of a struct.
   *
   * @param path from the struct to the member, such as {@code mesh.x}. In an array of structs it
   *     has places for the variable's first subscripts: {@code [].x} or {@code atoms[].x}.
   * @param part byAddress if the caller sees what is written to it
   */
  record Member(String path, Plain part) {
    public static final String SUBSCRIPT = "[]";

    /** What messages and options call a member: its path, with dots alone. */
    public static String name(String parameter, String path) {
      String dotted = dotted(path);
      return parameter + (dotted.isEmpty() || dotted.startsWith(".") ? "" : ".") + dotted;
    }

    /** A path, or a name as users may write it, with dots alone. */
    public static String dotted(String path) {
      return path.replace(SUBSCRIPT, "").replace("->", ".");
    }

    /** Whether its elements lie among those of other members, in an array of structs. */
    public boolean isInterleaved() {
      return path.contains(SUBSCRIPT);
    }

    /** The path of the outermost array of structs that holds it; empty for the parameter itself. */
    public String array() {
      return path.substring(0, path.indexOf(SUBSCRIPT));
    }

    /** One element, in C. Subscripts for which a path has no place follow it. */
    public static String element(String path, List<String> subscripts) {
      String[] parts = path.split(Pattern.quote(SUBSCRIPT), -1);
      StringBuilder text = new StringBuilder();
      for (int at = 0; at < Math.max(parts.length, subscripts.size()); at++) {
        text.append(at < parts.length ? parts[at] : "")
            .append(at < subscripts.size() ? "[" + subscripts.get(at) + "]" : "");
      }
      return text.toString();
    }
  }
}
