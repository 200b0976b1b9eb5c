/* Globals in --wrt and --of, and globals that a derivative must leave as the function does. */
#include "globals.h"

#include <math.h>

double viscosity, Drag[2], stress;
struct settings config;
double history[4], work[4];
int calls;

double flow(int n, const double *x) {
  double sum = 0;
  for (int i = 0; i < n; i++)
    work[i] = viscosity * x[i] * exp(-Drag[i % 2] * config.rate) + config.floor;
  for (int i = 0; i < n; i++) sum += work[i] * work[n - 1 - i];
  stress = sum * viscosity;
  history[calls++ % 4] = sum;
  return sum * sum;
}

void relax(void) {
  for (int t = 0; t < 9; t++)
    for (int i = 0; i < 4; i++) work[i] = sin(work[i] + viscosity * work[(i + 1) % 4]);
}
