package org.polyad.lang.c.translate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.polyad.core.algebra.Integers;
import org.polyad.core.ir.Address;
import org.polyad.core.ir.Callee;
import org.polyad.core.ir.Cell;
import org.polyad.core.ir.DataType;
import org.polyad.core.ir.Home;
import org.polyad.core.ir.Operand;
import org.polyad.core.ir.Place;
import org.polyad.core.ir.Type;

/** The functions of C and POSIX that are called as they are, and what each does. */
final class Library {
  static final DataType FILE = new DataType.Opaque("FILE", new Home.Standard("stdio.h"));
  static final DataType STATUS =
      new DataType.Opaque("struct stat", new Home.Standard("sys/stat.h"));
  static final DataType ARGUMENTS = new DataType.Opaque("va_list", new Home.Standard("stdarg.h"));

  /**
   * Each line has a header, a nature, and functions. After a name come its result and its
   * parameters, in the letters of {@link #type}; a dot stands for any further arguments.
   */
  private static final String TABLE =
      """
      stdlib.h ALLOCATES malloc:Pz aligned_alloc:Pzz valloc:Pz
      malloc.h ALLOCATES memalign:Pzz
      alloca.h ALLOCATES alloca:Pz
      stdlib.h ALLOCATES_ZEROS calloc:Pzz
      stdlib.h RESIZES realloc:PPz
      stdlib.h RELEASES free:vP
      string.h COPIES memcpy:PPpz memmove:PPpz
      string.h FILLS memset:PPiz
      stdio.h CONTAINED printf:is. vprintf:isA puts:is putchar:ii perror:vs fflush:iF fopen:Fss fclose:iF
      stdio.h CONTAINED freopen:FssF fseek:iFli ftell:lF rewind:vF feof:iF ferror:iF remove:is rename:iss
      stdio.h CONTAINED tmpfile:F fputs:isF fputc:iiF putc:iiF fgetc:iF getc:iF getchar:i ungetc:iiF
      stdio.h CONTAINED fgets:SSiF setbuf:vFS clearerr:vF
      stdio.h WRITES_TEXT fprintf:iFs. vfprintf:iFsA sprintf:iSs. snprintf:iSzs. vsprintf:iSsA
      stdio.h WRITES_TEXT vsnprintf:iSzsA fwrite:zpzzF
      stdio.h READS_TEXT scanf:is. fscanf:iFs. sscanf:iss. fread:zPzzF
      stdlib.h READS_TEXT atof:ds strtod:dsP strtof:fsP
      stdlib.h CONTAINED rand:i srand:vu random:l srandom:vu drand48:d srand48:vl
      stdlib.h CONTAINED lrand48:l mrand48:l system:is
      stdlib.h STATELESS atoi:is atol:ls strtol:lsPi strtoul:zsPi getenv:Ss rand_r:iP erand48:dP
      stdlib.h STATELESS qsort:vPzzp bsearch:Pppzzp
      string.h STATELESS strlen:zs strcmp:iss strncmp:issz strcpy:SSs strncpy:SSsz strcat:SSs strncat:SSsz
      string.h STATELESS strchr:Ssi strrchr:Ssi strstr:Sss strdup:Ss strerror:Si strspn:zss strcspn:zss
      string.h STATELESS memcmp:ippz memchr:Ppiz
      string.h CONTAINED strtok:SSs
      strings.h STATELESS strcasecmp:iss strncasecmp:issz
      ctype.h STATELESS isalnum:ii isalpha:ii isblank:ii iscntrl:ii isdigit:ii isgraph:ii islower:ii
      ctype.h STATELESS isprint:ii ispunct:ii isspace:ii isupper:ii isxdigit:ii tolower:ii toupper:ii
      time.h CONTAINED clock:l time:lP clock_gettime:iiP
      time.h STATELESS difftime:dll localtime:Pp gmtime:Pp ctime:Sp asctime:Sp strftime:zSzsp
      sys/time.h CONTAINED gettimeofday:iPP
      sys/resource.h CONTAINED getrusage:iiP
      sys/times.h CONTAINED times:lP
      unistd.h CONTAINED sleep:uu usleep:iu getpid:i isatty:ii sysconf:li access:isi
      stdio.h CONTAINED fileno:iF setvbuf:iFSiz fdopen:Fis popen:Fss pclose:iF fseeko:iFli ftello:lF
      stdio.h CONTAINED getline:lPPF
      stdlib.h STATELESS atoll:ls strtoll:lsPi strtoull:zsPi
      string.h STATELESS strnlen:zsz strndup:Ssz strpbrk:Sss strcoll:iss strtok_r:SSsP
      ctype.h STATELESS isascii:ii toascii:ii
      time.h CONTAINED nanosleep:ipP mktime:lP
      time.h STATELESS localtime_r:PpP gmtime_r:PpP
      unistd.h CONTAINED gethostname:iSz getcwd:SSz chdir:is unlink:is close:ii
      stddef.h STATELESS __builtin_ctz:iu __builtin_ctzl:iz __builtin_ctzll:iz __builtin_clz:iu __builtin_clzl:iz
      stddef.h STATELESS __builtin_clzll:iz __builtin_popcount:iu __builtin_popcountl:iz __builtin_popcountll:iz
      stddef.h STATELESS __builtin_parity:iu __builtin_parityl:iz __builtin_ffs:ii __builtin_ffsl:il
      stdlib.h CONTAINED mkstemp:iS mkdtemp:SS setenv:issi unsetenv:is
      stdio.h CONTAINED tmpnam:SS
      string.h STATELESS stpcpy:SSs strsep:SPs
      unistd.h CONTAINED rmdir:is fsync:ii getuid:u getppid:i alarm:uu
      sys/stat.h CONTAINED stat:isP fstat:iiP mkdir:isu
      pthread.h CONTAINED pthread_mutex_lock:iP pthread_mutex_unlock:iP pthread_mutex_init:iPp pthread_mutex_destroy:iP
      fenv.h CONTAINED feclearexcept:ii feraiseexcept:ii fetestexcept:ii fegetround:i
      stdarg.h STATELESS va_start:vA. va_end:vA va_copy:vAA
      """;

  private static final Map<String, Callee> FUNCTIONS = read();

  private Library() {}

  private static Map<String, Callee> read() {
    Map<String, Callee> functions = new HashMap<>();
    for (String line : TABLE.lines().toList()) {
      List<String> words = List.of(line.split(" "));
      for (String entry : words.subList(2, words.size())) {
        String[] sides = entry.split(":");
        List<DataType> types = sides[1].replace(".", "").chars().mapToObj(Library::type).toList();
        functions.put(
            sides[0],
            new Callee(
                sides[0],
                new DataType.Code(
                    types.getFirst(), types.subList(1, types.size()), entry.endsWith(".")),
                Callee.Nature.valueOf(words.get(1)),
                new Home.Standard(words.getFirst()),
                true));
      }
    }
    functions.put(
        "omp_get_wtime",
        new Callee(
            "omp_get_wtime",
            new DataType.Code(DataType.of(Type.DOUBLE), List.of(), false),
            Callee.Nature.CONTAINED,
            Home.SOURCE,
            true));
    return functions;
  }

  /** A pointer in lower case is only read. */
  private static DataType type(int letter) {
    return switch (letter) {
      case 'i' -> DataType.of(Type.INT);
      case 'u' -> DataType.of(Type.UINT);
      case 'l' -> DataType.of(Type.LONG);
      case 'z' -> DataType.of(Type.ULONG);
      case 'f' -> DataType.of(Type.FLOAT);
      case 'd' -> DataType.of(Type.DOUBLE);
      case 's', 'S' -> new DataType.PointerTo(DataType.of(Type.CHAR), letter == 's');
      case 'p', 'P' -> new DataType.PointerTo(DataType.NOTHING, letter == 'p');
      case 'F' -> FILE.pointer();
      case 'A' -> ARGUMENTS;
      default -> DataType.NOTHING;
    };
  }

  static Optional<Callee> named(String name) {
    return Optional.ofNullable(FUNCTIONS.get(name));
  }

  /** The program cannot read back what goes to a standard stream. */
  static Callee given(Callee function, List<Operand> arguments) {
    Operand first = arguments.isEmpty() ? Operand.of(Integers.ZERO) : arguments.getFirst();
    boolean apart =
        function.nature() == Callee.Nature.WRITES_TEXT
            && first instanceof Address.Stored(Place.Named(Cell stream))
            && stream.kind() == Cell.Kind.RESIDENT
            && stream.name().matches("stdout|stderr");
    return apart
        ? new Callee(
            function.name(), function.type(), Callee.Nature.CONTAINED, function.home(), true)
        : function;
  }

  static Callee nextArgument(DataType type) {
    return new Callee(
        "va_arg",
        new DataType.Code(type, List.of(ARGUMENTS), false),
        Callee.Nature.NEXT_ARGUMENT,
        new Home.Standard("stdarg.h"),
        true);
  }
}
