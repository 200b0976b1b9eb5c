#!/usr/bin/env python3
"""Differentiates a generated model of many procedures, and prints the time, the memory and the size.

Usage: benchmarks/large_program.py [--check] [PROCEDURES...]

Each procedure has 100 lines: sums of local terms, branches, sweeps over the model's fields, and calls
of later procedures. With --check, the adjoint is also compiled and held against a central difference.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

POLYAD = Path(__file__).resolve().parent.parent / "polyad"
LINES = 100
FIELDS = ["heat", "salt", "flow"]
SCALARS = ["a", "b", "c", "d"]

HEADER = """typedef struct {
    int cells;
    double *heat, *salt, *flow;
    double step;
} model;
"""

DRIVER = """#include <math.h>
#include <stdio.h>
#include "cost_b.h"
double cost(model *m, double forcing);
static double run(double forcing, double *slope) {
    double fields[3][64];
    for (int i = 0; i < 3 * 64; i++) fields[i / 64][i % 64] = sin(i);
    model m = {64, fields[0], fields[1], fields[2], 0.01};
    return slope ? cost_b(&m, forcing, slope, 1) : cost(&m, forcing);
}
int main(void) {
    double slope = 0, difference = (run(0.5 + 1e-7, NULL) - run(0.5 - 1e-7, NULL)) / 2e-7;
    run(0.5, &slope);
    printf("slope %.9g, central difference %.9g\\n", slope, difference);
    return !(fabs(slope - difference) < 1e-5 * fabs(difference));
}
"""


def term(dice: random.Random) -> str:
    x, y = dice.sample(SCALARS, 2)
    weight = f"{dice.uniform(0.1, 0.5):.3f}"
    return dice.choice([f"{weight} * sin({x}) + 0.5 * {y}", f"{weight} * {x} / (1.0 + {y} * {y})",
                        f"{weight} * ({x} - {y}) + mixing * level"])


def paragraph(dice: random.Random) -> list[str]:
    target, other = dice.sample(SCALARS, 2)
    field, source = dice.sample(FIELDS, 2)
    return dice.choice([
        ["    /* A local balance. */", *(f"    {name} = {term(dice)};" for name in dice.sample(SCALARS, 3)), ""],
        [f"    if (m->cells > {dice.randrange(128)}) {{", f"        {target} = {term(dice)};", "    } else {",
         f"        {other} += 0.01 * m->{field}[{dice.randrange(8)}];", "    }", ""],
        ["    for (int i = 1; i < m->cells - 1; i++) {",
         f"        double gradient = m->{source}[i + 1] - m->{source}[i - 1];",
         f"        m->{field}[i] = 0.99 * m->{field}[i] + m->step * {target} * cos(gradient);", "    }", ""],
    ])


def procedure(number: int, count: int, dice: random.Random) -> list[str]:
    lines = [f"static double process{number}(model *m, double level)", "{",
             "    double a = level, b = 0.5, c = m->step, d = 0.25;", ""]
    lines += [f"    b += 0.1 * process{child}(m, {dice.choice(SCALARS)});"
              for child in range(4 * number + 1, min(4 * number + 5, count))]
    while len(lines) < LINES - 9:
        lines += paragraph(dice)
    lines += [f"    d = {term(dice)};" for _ in range(LINES - 3 - len(lines))]
    return [*lines, "    return a + b + c + d;", "}", ""]


def source(count: int) -> str:
    dice = random.Random(count)
    lines = ['#include <math.h>', '#include "model.h"', "double mixing = 0.2;", ""]
    for number in reversed(range(count)):
        lines += procedure(number, count, dice)
    return "\n".join([*lines, "double cost(model *m, double forcing) { return process0(m, forcing); }", ""])


def measure(count: int, check: bool) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        text = source(count)
        (folder / "model.h").write_text(HEADER)
        (folder / "model.c").write_text(text)
        start = time.monotonic()
        child = subprocess.Popen([POLYAD, "diff", "model.c", "--wrt", "forcing", "--of", "return"], cwd=folder,
                                 stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.monotonic() - start
        if status:
            sys.exit("polyad diff failed")
        lines, written = text.count("\n"), (folder / "cost_b.c").read_text().count("\n")
        print(f"| {count:,} | {lines:,} | {seconds:.1f} | {usage.ru_maxrss / 1024:,.0f} | {written / lines:.1f} |",
              flush=True)
        if check:
            (folder / "main.c").write_text(DRIVER)
            subprocess.run(["cc", "main.c", "model.c", "cost_b.c", "-lm"], cwd=folder, check=True)
            subprocess.run(["./a.out"], cwd=folder, check=True)


def main() -> None:
    counts = [int(word) for word in sys.argv[1:] if word != "--check"] or [100, 1000]
    subprocess.run([POLYAD, "--version"], check=True, stdout=subprocess.DEVNULL)  # builds it if need be
    print("| Procedures | Lines | Seconds | Peak MB | Lines written for each |\n| ---: | ---: | ---: | ---: | ---: |")
    for count in counts:
        measure(count, "--check" in sys.argv)


if __name__ == "__main__":
    main()
