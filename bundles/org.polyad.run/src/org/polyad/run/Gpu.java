package org.polyad.run;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyad.core.Routine;
import org.polyad.core.device.DeviceArgument;
import org.polyad.core.emit.cuda.CudaEmitter;
import org.polyad.core.ir.Parameter;

/** The machine's first GPU, and the nvcc that builds for it. No shell takes part. */
final class Gpu {
  private static final Map<String, String> NVCC_SPELLINGS =
      Map.of("-iquote", "-I", "-idirafter", "-isystem", "-imacros", "-include");

  /** With this environment, the harness calls the entry point that takes device pointers. */
  static final Map<String, String> ON_DEVICE = Map.of("POLYAD_ON_DEVICE", "1");

  /** Under this flag, the caller of the other entry point makes way for that of device.c. */
  static final String RENAME_CALLER = "-Dpolyad_derivative=polyad_through_host";

  /**
   * A program with state starts the GPU in each run, which then loads all kernels before the clock
   * starts.
   */
  static final Map<String, String> EAGER = Map.of("CUDA_MODULE_LOADING", "EAGER");

  private static final String WAKE =
      """
      #include <cuda_runtime_api.h>
      void polyad_wake_gpu(void) { cudaStreamSynchronize(cudaStreamPerThread); }
      """;

  private static final String PROBE =
      """
      #include <cuda_runtime_api.h>
      #include <stdio.h>
      int main(void) {
        struct cudaDeviceProp device;
        cudaError_t error = cudaGetDeviceProperties(&device, 0);
        puts(error ? cudaGetErrorString(error) : device.name);
        return error != 0;
      }
      """;

  private final Workshop workshop;
  private final List<String> nvcc;
  private final String name;

  /**
   * @throws RunFailure if there is no nvcc or no GPU
   */
  Gpu(Workshop workshop, Settings settings) {
    this.workshop = workshop;
    this.nvcc = settings.cudaCompiler().isEmpty() ? List.of("nvcc") : settings.cudaCompiler();
    workshop.write("polyad_gpu.c", PROBE);
    if (!nvcc(List.of("-c", path("polyad_gpu.c"), "-o", path("polyad_gpu.o")))
        || !nvcc(List.of(path("polyad_gpu.o"), "-o", path("polyad_gpu")))) {
      throw new RunFailure(
          String.join(" ", nvcc)
              + " cannot build a program ("
              + lastWords()
              + "); install the CUDA toolkit, or name another nvcc in NVCC");
    }
    if (!run(List.of(path("polyad_gpu")))) {
      throw new RunFailure(
          "this machine has no GPU that CUDA can use ("
              + lastWords()
              + "); run this on one that has, or use --target openmp");
    }
    this.name = lastWords();
  }

  String name() {
    return name;
  }

  /**
   * Compiles the generated code and what calls it on the device, and gives their objects. A program
   * with state is only called through the host.
   *
   * @param preprocessor flags for a C compiler
   * @param exact whether to keep products and sums apart, as the reference does
   */
  List<String> compile(
      Routine routine, Inventory inventory, List<String> preprocessor, boolean exact) {
    CudaEmitter.Files code = CudaEmitter.emit(routine);
    String source = routine.request().name() + ".cu";
    workshop.write(CudaEmitter.headerName(routine), code.header());
    workshop.write(source, code.source());
    workshop.write(
        "polyad_device.c",
        inventory.anatomy().isPresent()
            ? WAKE
            : Toolchain.resource("device.c") + caller(routine, inventory.slots()));
    List<String> objects = new ArrayList<>();
    for (String file : List.of(source, "polyad_device.c")) {
      objects.add(path(file + ".o"));
      Stream<String> own =
          Stream.of(
              "-c",
              "-w",
              "-O2",
              "-arch=native",
              "-fmad=" + !exact,
              path(file),
              "-o",
              objects.getLast());
      if (!nvcc(
          Stream.concat(
                  own, preprocessor.stream().map(word -> NVCC_SPELLINGS.getOrDefault(word, word)))
              .toList())) {
        throw new RunFailure(
            "the generated code does not compile ("
                + firstError()
                + "); it needs CUDA 11.8 or later, and headers that are valid C++");
      }
    }
    return objects;
  }

  /** Runs nvcc, whose messages go where the C compiler's do. */
  boolean nvcc(List<String> arguments) {
    return run(Stream.concat(nvcc.stream(), arguments.stream()).toList());
  }

  private static String caller(Routine routine, List<Slot> slots) {
    StringBuilder text =
        new StringBuilder("#include \"" + CudaEmitter.headerName(routine) + "\"\n");
    text.append(
        "static void polyad_on_device(void **polyad_values, void **polyad_derivatives, double *polyad_scalars) {\n");
    List<String> names = new ArrayList<>();
    for (DeviceArgument argument : DeviceArgument.all(routine)) {
      names.add("polyad_argument" + names.size());
      String type = Glue.spell(argument.variable().type());
      Routine.Role role =
          argument.place() < routine.roles().size()
              ? routine.roles().get(argument.place())
              : new Routine.Role.Result();
      String value =
          switch (role) {
            case Routine.Role.Original(Parameter parameter) ->
                fromSlot("polyad_values", parameter, argument, slots);
            case Routine.Role.Derivative(Parameter parameter, Routine.Kind kind) ->
                fromSlot("polyad_derivatives", parameter, argument, slots);
            case Routine.Role.Added(String meaning) ->
                throw new IllegalArgumentException("no trial passes " + meaning);
            case Routine.Role.Seed() -> "polyad_scalars[1]";
            case Routine.Role.Result() -> "polyad_allocate(sizeof(" + type + "))";
          };
      text.append(
          "  "
              + type
              + (argument.byAddress() ? " *" : " ")
              + names.getLast()
              + " = "
              + value
              + ";\n");
    }
    names.add("0");
    return text
        + "  polyad_start();\n  polyad_stop("
        + CudaEmitter.deviceEntry(routine)
        + "("
        + String.join(", ", names)
        + "));\n}\n";
  }

  private static String fromSlot(
      String table, Parameter parameter, DeviceArgument argument, List<Slot> slots) {
    String wanted = Parameter.Member.name(parameter.name(), argument.path().orElse(""));
    String entry =
        table
            + "["
            + slots.stream()
                .filter(slot -> slot.name().equals(wanted))
                .findFirst()
                .orElseThrow()
                .index()
            + "]";
    return argument.byAddress()
        ? "polyad_upload(&" + entry + ")"
        : "*(" + Glue.spell(argument.variable().type()) + " *)" + entry;
  }

  private boolean run(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(new File(path(Toolchain.LOG)));
    builder.environment().put("LC_ALL", "C");
    try {
      return workshop.finish(workshop.start(builder)) == 0;
    } catch (IOException missing) {
      throw new RunFailure(
          "cannot start "
              + command.getFirst()
              + "; install the CUDA toolkit, name its compiler in NVCC, or use --target openmp",
          missing);
    }
  }

  private String lastWords() {
    return workshop.lines(Toolchain.LOG).stream().reduce("", (earlier, last) -> last).strip();
  }

  private String firstError() {
    return workshop.lines(Toolchain.LOG).stream()
        .filter(line -> line.contains("error"))
        .findFirst()
        .orElse(lastWords())
        .replace(workshop.folder() + File.separator, "")
        .strip();
  }

  private String path(String file) {
    return workshop.folder().resolve(file).toString();
  }
}
