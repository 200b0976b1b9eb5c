package org.polyad.lang.c.preprocess;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.polyad.core.FrontEnd.Loader;
import org.polyad.core.source.Rejection;
import org.polyad.core.source.SourceFile;
import org.polyad.core.source.Span;
import org.polyad.lang.c.preprocess.Headers.Found;
import org.polyad.lang.c.preprocess.Prelude.Kind;
import org.polyad.lang.c.preprocess.Preprocessed.Piece;

/**
 * Follows the directives of one source. It leaves of each file the code and the definitions that
 * the compiler reads, at their own offsets, and blanks the rest.
 */
public final class Preprocessor {
  private static final int DEEPEST_INCLUDE = 200;
  private static final long MOST_CHARACTERS = 256L << 20;

  /** Stands for all constants of math.h, since no program defines it. */
  private static final String RARE_CONSTANT = "M_2_SQRTPI";

  private final Build build;
  private final Headers headers;
  private final MacroTable table;
  private final Imports imports;
  private final Includes includes;
  private final PragmaTexts pragmas;
  private final List<Section> sections = new ArrayList<>();
  private final List<Piece> pieces = new ArrayList<>();

  private final Set<String> readOnce = new HashSet<>();

  private final Set<String> alwaysUsed = new HashSet<>();

  private long characters;

  private Preprocessor(Build build, Loader loader) {
    this.build = build;
    this.headers = new Headers(build, loader);
    this.table = new MacroTable(build.macros());
    this.imports = new Imports(table, build);
    this.includes = new Includes(build, headers, table);
    this.pragmas = new PragmaTexts(build, table, alwaysUsed);
  }

  public static Preprocessed run(SourceFile source, Build build, Loader loader) {
    return new Preprocessor(build, loader).run(source);
  }

  private Preprocessed run(SourceFile source) {
    for (Build.Forced forced : build.forced()) {
      Optional<Found> header = headers.forced(forced.path());
      Headers.Name name = new Headers.Name(forced.path(), false);
      if (header.isEmpty() && !includes.isInSystem(name)) {
        throw Rejection.at(
            new Span(source, 0, 0),
            "cannot find the header " + name + ", which the build includes before this file",
            "build the project, if that generates it; or run polyad diff with the present flags");
      }
      header.ifPresentOrElse(
          found -> enter(name, found, Optional.empty(), 1, forced.macrosOnly()),
          () -> includes.passOver(name));
    }
    int forced = (int) pieces.stream().filter(piece -> piece.depth() == 1).count();
    int position = pieces.size();
    new Reader(new Found(Text.of(source), -1, false), 0, false).read(Optional.empty());
    Piece main = pieces.remove(position);
    return new Preprocessed(
        main,
        forced,
        List.copyOf(pieces),
        imports.constants(),
        table.constants(),
        pragmas.directives(),
        pragmas.operators(),
        includes.unread(),
        new Relevance(sections, table, headers, build, alwaysUsed, includes.searched()));
  }

  private void enter(
      Headers.Name name, Found header, Optional<Section> from, int depth, boolean macrosOnly) {
    SourceFile file = header.text().file();
    includes.note(header);
    header.text().guard().ifPresent(alwaysUsed::add);
    from.ifPresent(section -> section.includes(file.name()));
    if (readOnce.contains(build.identity(file.name()))
        || header.text().guard().flatMap(table::get).isPresent()) {
      pieces.add(new Piece(file, new char[] {' '}, depth));
    } else {
      new Reader(header, depth, macrosOnly).read(from);
    }
    if (header.standard() && from.filter(section -> section.home.standard()).isEmpty()) {
      table.passOver(Kind.STANDARD_HEADER, name.path());
    }
  }

  /** One reading of one file. */
  private final class Reader {
    private final Found home;
    private final Text text;
    private final int depth;
    private final boolean macrosOnly;
    private final char[] kept;

    Reader(Found home, int depth, boolean macrosOnly) {
      this.home = home;
      this.text = home.text();
      this.depth = depth;
      this.macrosOnly = macrosOnly;
      this.kept = text.characters().toCharArray();
    }

    void read(Optional<Section> parent) {
      characters += kept.length;
      if (characters > MOST_CHARACTERS) {
        throw Rejection.at(
            new Span(text.file(), 0, 0), "the headers are too large, or are read too often");
      }
      pieces.add(new Piece(text.file(), kept, depth));
      read(0, text.lines().size(), parent);
    }

    private void read(int from, int to, Optional<Section> parent) {
      int at = from;
      while (at < to) {
        Line line = text.lines().get(at);
        if (line.opens()) {
          at = conditional(at, parent);
        } else {
          follow(line, parent);
          at++;
        }
      }
    }

    /** Returns the position after its #endif. */
    private int conditional(int opening, Optional<Section> parent) {
      List<Line> lines = text.conditional(opening);
      Section section = section(lines, parent);
      int end = opening + lines.size();
      boolean taken = false;
      int branch = opening;
      while (branch < end - 1) {
        int next = branch + 1;
        while (!text.lines().get(next).directive().matches("el(se|if|ifn?def)|endif")) {
          next += text.lines().get(next).opens() ? text.conditional(next).size() : 1;
        }
        Line line = text.lines().get(branch);
        if (line.is("else") && next < end - 1) {
          throw Rejection.at(text.span(text.lines().get(next)), "this branch follows the #else");
        }
        blank(line.start(), line.end());
        if (!taken && (line.is("else") || takes(section, branch))) {
          taken = true;
          read(branch + 1, next, Optional.of(section));
        } else {
          blank(line.end(), text.lines().get(next).start());
        }
        branch = next;
      }
      blank(lines.getLast().start(), lines.getLast().end());
      return end;
    }

    private boolean takes(Section section, int position) {
      Line line = text.lines().get(position);
      Line next = text.lines().get(position + 1);
      boolean isGuard =
          depth > 0
              && position < 2
              && line.opens()
              && text.guard().isPresent()
              && section.lines.size() + position == text.lines().size();
      if (!home.standard() && text.opensNamedGuard(position)) {
        alwaysUsed.add(line.subject());
        isGuard = true;
      }
      boolean repeatsConstant =
          line.is("ifndef")
              && section.lines.size() == 3
              && next.is("define")
              && next.subject().equals(line.subject())
              && StandardHeaders.isMathConstant(
                  line.subject(), Macro.of(next.operands()).replacement());
      return isGuard || repeatsConstant
          ? table.get(next.subject()).isEmpty()
          : inquiry(section, line).test();
    }

    private void follow(Line line, Optional<Section> parent) {
      Span span = text.span(line);
      switch (line.directive()) {
        case Line.CODE -> code(line, parent);
        case "define", "undef" -> define(line);
        case "include", "include_next", "import" -> include(line, section(List.of(line), parent));
        case "pragma" -> pragma(line, parent);
        case "error" -> {
          // The user's compiler gets through, so it is the guess that was wrong.
          if (parent.filter(Section::isGuessed).isEmpty()) {
            Span words =
                line.operands().isEmpty()
                    ? span
                    : new Span(text.file(), line.operands().getFirst().offset(), 1);
            throw Rejection.at(words, "#error " + Token.spell(line.operands()));
          }
          blank(line.start(), line.end());
        }
        case "", "warning", "ident", "sccs" -> blank(line.start(), line.end());
        case "else", "elif", "elifdef", "elifndef", "endif" ->
            throw Rejection.at(span, "this #" + line.directive() + " has no #if");
        default -> {
          if (!line.renumbers()) {
            throw Rejection.at(span, "#" + line.directive() + " is no directive that Polyad knows");
          }
          Section section = use("__LINE__", line);
          section.doubt(
              Rejection.at(span, "Polyad does not follow #line, and the function uses __LINE__"));
          blank(line.start(), line.end());
        }
      }
    }

    private void define(Line line) {
      if (line.operands().isEmpty() || !line.operands().getFirst().isName()) {
        throw Rejection.at(text.span(line), "#" + line.directive() + " needs the name of a macro");
      }
      if (home.standard() && keepsOwnConstant(line)) {
        blank(line.start(), line.end());
      } else if (line.is("define")) {
        table.define(Macro.of(line.operands()), home.standard());
      } else {
        table.undefine(line.subject());
      }
    }

    /**
     * The real math.h overrides the program's own M_PI, unless a flag such as -std=c99 hides its.
     */
    private boolean keepsOwnConstant(Line line) {
      String name = line.subject();
      if (!name.startsWith("M_")
          || table
              .get(name)
              .filter(own -> !StandardHeaders.isMathConstant(name, own.replacement()))
              .isEmpty()) {
        return false;
      }
      Section section = use(name, line);
      Answer answer = build.macro(RARE_CONSTANT, table.preludeWith("math.h"));
      if (answer instanceof Answer.Unknown unknown) {
        section.doubt(
            Rejection.at(
                text.span(line),
                "cannot tell whether <math.h> overrides the program's "
                    + name
                    + ": "
                    + unknown.reason(),
                "define it after that header"));
      } else if (!answer.key().isEmpty()) {
        Answer defined = answer instanceof Answer.No ? answer : new Answer.Yes(answer.key());
        section.decisions.add(
            new Decision.OfMacro(RARE_CONSTANT, defined, section.span(), true, Optional.empty()));
      }
      return answer instanceof Answer.No;
    }

    /** A section that counts if the function uses the macro. */
    private Section use(String macro, Line line) {
      Section section = section(List.of(line), Optional.empty());
      section.use = Optional.of(macro);
      return section;
    }

    private void code(Line line, Optional<Section> parent) {
      if (macrosOnly) {
        blank(line.start(), line.end());
      } else if (!home.standard()
          && imports.scan(
              text, line, place -> section(List.of(place), Optional.empty()), this::find)) {
        pragmas.addOperators(text, line, () -> section(List.of(line), parent));
      }
    }

    private void pragma(Line line, Optional<Section> parent) {
      String macro =
          line.operands().size() > 2 ? line.operands().get(2).text().replace("\"", "") : "";
      switch (line.subject()) {
        case "once" -> readOnce.add(build.identity(text.file().name()));
        case "push_macro" -> table.push(macro);
        case "pop_macro" -> {
          String directives = table.pop(macro) + "\n";
          SourceFile restoring = new SourceFile(Preprocessed.RESTORING, directives);
          pieces.add(new Piece(restoring, directives.toCharArray(), depth + 1));
          replaceByInclude(line, Preprocessed.RESTORING);
          return;
        }
        default -> {
          if (!macrosOnly) {
            pragmas.addDirective(text, line, () -> section(List.of(line), parent));
            return;
          }
        }
      }
      blank(line.start(), line.end());
    }

    private void include(Line line, Section section) {
      Optional<Headers.Name> written = Headers.Name.of(line.operands());
      Headers.Name name =
          written
              .or(() -> Headers.Name.of(computed(line, section)))
              .orElseThrow(() -> Rejection.at(text.span(line), "#include needs a header's name"));
      Optional<Found> header = find(name, line.is("include_next"));
      if (header.isEmpty()) {
        if (!name.angled() && !section.isGuessed() && !includes.isInSystem(name)) {
          throw Rejection.at(
              text.span(line), "cannot find the header " + name, "name its folder with -I");
        }
        includes.passOver(name);
        includes
            .doubts(name, text.span(line))
            .forEach((macro, doubt) -> use(macro, line).doubt(doubt));
        blank(line.start(), line.end());
        return;
      }
      if (depth == DEEPEST_INCLUDE) {
        throw Rejection.at(text.span(line), "this header includes itself, and has no guard");
      }
      if (!line.is("include")) {
        replaceByInclude(line, name.path());
      }
      String identity = build.identity(header.get().text().file().name());
      enter(name, header.get(), Optional.of(section), depth + 1, macrosOnly);
      if (line.is("import")) {
        readOnce.add(identity);
      }
    }

    /**
     * No macro stands for a part of a name such as sys/linux.h but one that the program defines.
     */
    private List<Token> computed(Line line, Section section) {
      return new Expander(
              name -> {
                alwaysUsed.add(name);
                return table.get(name);
              },
              section.span())
          .expand(line.operands());
    }

    /** CDT gets the next piece whatever name it asks for, so a name that does not fit is cut. */
    private void replaceByInclude(Line line, String name) {
      blank(line.start(), line.end());
      int room = text.characters().indexOf('\n', line.start()) - line.start();
      room = (room < 0 ? line.end() - line.start() : room) - "#include\"\"".length();
      if (room < 1) {
        throw Rejection.at(text.span(line), "write this directive on one line");
      }
      String directive = "#include\"" + name.substring(0, Math.min(room, name.length())) + "\"";
      directive.getChars(0, directive.length(), kept, line.start());
    }

    private Optional<Found> find(Headers.Name name, boolean next) {
      return includes.find(name, home, next);
    }

    private Inquiry inquiry(Section section, Line line) {
      return new Inquiry(table, build, this::find, section, line);
    }

    private Section section(List<Line> lines, Optional<Section> parent) {
      sections.add(new Section(home, lines, parent));
      return sections.getLast();
    }

    private void blank(int start, int end) {
      for (int at = start; at < end; at++) {
        kept[at] = kept[at] == '\n' ? '\n' : ' ';
      }
    }
  }
}
