package org.polyad.run;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * How to run a subject.
 *
 * @param sizes values of integer scalars, by name; the others are chosen
 * @param fills by name, C expressions in the element number k, a random r and the sizes
 * @param data by name, the files that hold arrays
 * @param timeLimit for everything, compiling included
 * @param compiler the words that start the C compiler; none means the first one on the PATH
 * @param cudaCompiler likewise for nvcc
 * @param flags follow Polyad's own in every call of the compiler
 * @param linkFlags follow the objects
 * @param classPath the libraries that Java sources use
 * @param setUpFolder where a set-up function runs
 */
public record Settings(
    Map<String, Long> sizes,
    Map<String, String> fills,
    Map<String, GivenArray.Source> data,
    Duration timeLimit,
    List<String> compiler,
    List<String> cudaCompiler,
    List<String> flags,
    List<String> linkFlags,
    List<Path> classPath,
    Path setUpFolder) {}
