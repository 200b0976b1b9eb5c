#include "flow_b.h"
#include "flow_bv.h"
#include "flow_d.h"
#include "flow_dv.h"
#include "flow_h.h"
#include "flow_hv.h"
#include "flow_j.h"
#include "flow_js.h"
#include "globals.h"
#include "lean.h"
#include "relax_b.h"

/* Derivatives of globals come in alphabetical order, between the parameters and the seed. */
double flow_b(int n, const double *x, double *xb, struct settings *configb, double *Dragb,
              double *stressb, double *viscosityb, double flowb);
void relax_b(double *viscosityb, double *workb);

/* The inputs: x, config.rate, Drag and viscosity. */
enum { N = 3, P = N + 4, RATE = N, DRAG, VISCOSITY = DRAG + 2 };
const char *complaint = "";
static double p[P], sum;

static void set(void) {
  config = (struct settings){p[RATE], 0.125};
  Drag[0] = p[DRAG], Drag[1] = p[DRAG + 1], viscosity = p[VISCOSITY];
  stress = history[2] = work[0] = -1, calls = 2;
}

static double weighted(void) {
  set();
  double result = flow(N, p);
  return result + 2 * stress;
}

static void expect_globals(void) {
  EXPECT(calls == 3 && work[0] > 0);
  NEAR(history[2], sum);
  NEAR(stress, sum * viscosity);
}

static void adjoint(double *g) {
  struct settings configb = {0, 7};
  memset(g, 0, P * sizeof *g);
  set();
  RUNS(flow_b(N, p, g, &configb, g + DRAG, &(double){2}, g + VISCOSITY, 1));
  EXPECT(configb.floor == 7);
  g[RATE] = configb.rate;
}

static double slope_by_viscosity(void) {
  double g[P];
  adjoint(g);
  return g[VISCOSITY];
}

static double relaxed(double *start) {
  memcpy(work, start, sizeof work);
  viscosity = start[4];
  relax();
  return work[1];
}

int main(void) {
  double g[P], none[P] = {0}, result;
  fill(p, P);
  weighted();
  sum = history[2];
  adjoint(g);
  expect_globals();

  double viscosityb = 0;
  set();
  RUNS(lean(N, p, &(double){2}, &viscosityb, 1));
  expect_globals();
  NEAR(viscosityb, g[VISCOSITY]);

  double stressd = 0, slope;
  set();
  RUNS(slope = flow_d(N, p, none, &(struct settings){0}, (double[]){0, 1}, &stressd, &(double){0}, &result));
  expect_globals();
  NEAR(slope + 2 * stressd, g[DRAG + 1]);

  double xs[2 * N] = {0}, rates[2] = {0}, drags[4] = {0}, viscosities[2] = {0};
  set();
  RUNS(flow_bv(N, p, xs, rates, drags, (double[]){2, 0}, viscosities, (double[]){0, 1}, 2));
  expect_globals();
  NEAR(rates[0] + rates[1], g[RATE]);
  NEAR(drags[2] + drags[3], g[DRAG + 1]);

  double stresses[2] = {0}, slopes[2], still[2 * N] = {0};
  set();
  RUNS(flow_dv(N, p, still, (double[]){1, 0}, still, stresses, (double[]){0, 1}, &result, slopes, 2));
  expect_globals();
  NEAR(slopes[0] + 2 * stresses[0], g[RATE]);
  NEAR(slopes[1] + 2 * stresses[1], g[VISCOSITY]);

  double matrix[2][P], values[2 * P];
  int starts[3], columns[2 * P], colour[P], colours = 0;
  set();
  RUNS(flow_j(N, p, matrix[0]));
  expect_globals();
  for (int k = 0; k < P; k++) NEAR(2 * matrix[0][k] + matrix[1][k], g[k]);
  for (int call = 0; call < 2; call++) {
    set();
    RUNS(flow_js(N, p, 2 * P, starts, columns, values, colour, &colours));
    expect_globals();
    EXPECT(starts[2] == 2 * P);
    for (int k = 0; k < 2 * P; k++) NEAR(values[k], matrix[k / P][columns[k]]);
  }

  double again[P] = {0}, product[P] = {0}, products[P] = {0};
  struct settings configbd = {0};
  set();
  RUNS(flow_h(N, p, none, again, product, &(struct settings){0}, &(struct settings){0}, &configbd,
              none + DRAG, again + DRAG, product + DRAG, &(double){0}, &(double){2}, &(double){0},
              &(double){1}, again + VISCOSITY, product + VISCOSITY, 1));
  expect_globals();
  NEAR(again[VISCOSITY], g[VISCOSITY]);
  product[RATE] = configbd.rate;
  set();
  RUNS(flow_hv(N, p, none, again, products, none + RATE, &(struct settings){0}, products + RATE,
               none + DRAG, again + DRAG, products + DRAG, &(double){0}, &(double){2}, &(double){0},
               &(double){1}, again + VISCOSITY, products + VISCOSITY, 1, 1));
  for (int k = 0; k < P; k++) NEAR(products[k], product[k]);
  GRADIENT(weighted(), p, P, g);
  GRADIENT(slope_by_viscosity(), p, P, product);

  OVERLAPS(lean(N, work, &(double){2}, &viscosityb, 1));
  OVERLAPS(lean(N, p, &(double){2}, &viscosity, 1));
  OVERLAPS(lean(N, p, &stress, &viscosityb, 1));

  double start[5], startb[5] = {0, 1};
  fill(start, 5);
  double end = relaxed(start);
  memcpy(work, start, sizeof work);
  RUNS(relax_b(startb + 4, startb));
  NEAR(work[1], end);
  GRADIENT(relaxed(start), start, 5, startb);
  return 0;
}
