package org.polyad.tests.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.polyad.tests.rig.Places;
import org.polyad.tests.rig.Run;

/** Runs the real Make and CMake. */
class BuildSystemsTest extends InFolder {
  private Path launcher;

  @BeforeEach
  void writeProject() {
    launcher =
        write(
            "polyad",
            JAVA.stream().collect(Collectors.joining("' '", "#!/bin/sh\nexec '", "' \"$@\"\n")));
    assertTrue(launcher.toFile().setExecutable(true));
    write("my project/my include/gain.h", "#define GAIN 2\n");
    write(
        "my project/model.c",
        "#include \"gain.h\"\n" + SQUARE_C.replace("return ", "return GAIN * SIGN * "));
    write(
        "my project/main.c",
        """
        #include <stdio.h>
        #include "square_b.h"
        int main(void) {
          double x[] = {3}, xb[] = {0}, value = square_b(1, x, xb, 1);
          printf("%g %g", value, xb[0]);
        }
        """);
  }

  @Test
  void cmakeRegeneratesWhenAHeaderChanges() throws IOException {
    write(
        "my project/CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(demo C)
        find_package(Polyad REQUIRED)
        add_library(model STATIC model.c)
        target_link_libraries(model m)
        polyad_differentiate(model SOURCE model.c FUNCTION square WRT x OF return)
        target_include_directories(model PRIVATE "my include")
        target_compile_definitions(model PRIVATE SIGN=-1 UNUSED)
        add_executable(demo main.c)
        target_link_libraries(demo PRIVATE model)
        """);
    Run.program(
            folder,
            "cmake",
            "-S",
            "my project",
            "-B",
            "my build",
            "-DCMAKE_PREFIX_PATH=" + Places.ROOT,
            "-DPOLYAD_EXECUTABLE=" + launcher)
        .succeeds();
    assertContains(cmakeBuild(), "Generating square_b");
    assertEquals("-18 -12", Run.program(folder, folder.resolve("my build/demo")).succeeds().out());
    assertFalse(cmakeBuild().contains("Generating"));
    changeTheHeader();
    cmakeBuild();
    assertEquals("-45 -30", Run.program(folder, folder.resolve("my build/demo")).succeeds().out());
  }

  @Test
  void cmakeGivesEachSourceTheFlagsThatItIsCompiledWith() {
    write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(demo C)
        set(CMAKE_UNITY_BUILD ON)
        add_subdirectory(app)
        add_library(unlinked STATIC gas.c)
        target_compile_definitions(unlinked PRIVATE DENSITY=100)
        add_library(gas STATIC gas.c)
        add_library(demo::gas ALIAS gas)
        target_compile_options(gas PRIVATE $<$<COMPILE_LANGUAGE:C>:-DDENSITY=2>)
        set_property(TARGET gas PROPERTY C_STANDARD 99)
        """);
    write(
        "app/CMakeLists.txt",
        """
        find_package(Polyad REQUIRED)
        add_executable(demo main.c model.c)
        polyad_differentiate(demo SOURCE model.c ../gas.c unbuilt.c FUNCTION f)
        target_link_libraries(demo PRIVATE demo::gas)
        target_precompile_headers(demo PRIVATE early.h)
        set_source_files_properties(model.c PROPERTIES COMPILE_DEFINITIONS OWN=3)
        """);
    write(
        "gas.c", "double gas(double x) { return DENSITY * (__STDC_VERSION__ == 199901L) * x; }\n");
    write("app/early.h", "#define EARLY 5\n");
    write("app/unbuilt.c", "double unbuilt(double x) { return GLOBAL * x; }\n");
    write(
        "app/model.c",
        """
        double gas(double), unbuilt(double);
        #if defined(NDEBUG) && defined(__OPTIMIZE__) && defined(_OPENMP) && defined(__clang__)
        static inline double f(double x) { return OWN * EARLY * unbuilt(gas(x)); }
        #endif
        """);
    write(
        "app/main.c",
        """
        #include <stdio.h>
        #include "f_b.h"
        int main(void) {
          double slope = 0;
          f_b(1, &slope, 1);
          printf("%g", slope);
        }
        """);
    Run.program(
            folder,
            List.of("cmake", "-S", ".", "-B", "my build", "-DCMAKE_BUILD_TYPE=Release"),
            List.of("-DCMAKE_C_COMPILER=clang", "-DCMAKE_C_FLAGS=-DGLOBAL=7"),
            List.of("-DCMAKE_PREFIX_PATH=" + Places.ROOT, "-DPOLYAD_EXECUTABLE=" + launcher))
        .succeeds();
    cmakeBuild();
    assertEquals("210", Run.program(folder, folder.resolve("my build/app/demo")).succeeds().out());
  }

  @Test
  void makeReadsTheDepfile() throws IOException {
    write(
        "my project/Makefile",
        """
        gen/square_b.c: model.c
        \t../polyad diff model.c -I 'my include' -DSIGN=1 -o gen --depfile deps/square_b.d
        -include deps/square_b.d
        """);
    Path project = folder.resolve("my project");
    Run.program(project, "make").succeeds();
    Run.program(project, "make", "--question").succeeds();
    changeTheHeader();
    Run.program(project, "make", "--question").exits(1);
    write("my project/model.c", SQUARE_C);
    Files.delete(project.resolve("my include/gain.h"));
    Run.program(project, "make").succeeds();
  }

  @Test
  void aDepfileReplacesNothingElse() {
    Path source = write("square.c", SQUARE_C);
    assertOneLine(Run.polyad("diff", source, "--depfile", write("Makefile", "all:\n")), "--force");
    assertOneLine(Run.polyad("diff", source, "--depfile", source, "--force"), "is a source");
    assertEquals("all:\n" + SQUARE_C, read("Makefile") + read("square.c"));
    assertFalse(Files.exists(folder.resolve("square_b.c")));
  }

  private String cmakeBuild() {
    return Run.program(folder, "cmake", "--build", "my build").succeeds().out();
  }

  /** File times may be coarse, so the change is dated ahead. */
  private void changeTheHeader() throws IOException {
    Path header = write("my project/my include/gain.h", "#define GAIN 5\n");
    Files.setLastModifiedTime(header, FileTime.from(Instant.now().plusSeconds(2)));
  }
}
