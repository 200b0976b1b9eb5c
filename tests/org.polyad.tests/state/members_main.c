#include "simulate_b.h"
#include "simulate_bv.h"
#include "simulate_d.h"
#include "simulate_dv.h"
#include "simulate_h.h"
#include "simulate_j.h"
#include "simulate_js.h"

enum { N = 4, P = 3 };
const char *complaint = "";
void simulate(struct model *m);
static double p[P], data[N], work[N], fit[N];

static struct model model(void) {
  fill(data, N);
  return (struct model){N, {p[0], {p[1], p[2]}}, data, work, fit, 0.25, 0};
}

/* Its pointers are null, and the members that are not chosen hold a mark. */
static struct model derivative(double rate, double error) {
  return (struct model){.params.rate = rate, .rateb = 7, .error = error};
}

static double error(void) {
  struct model m = model();
  simulate(&m);
  return m.error;
}

static double slope_by_rate(void) {
  struct model m = model(), mb = derivative(0, 1);
  RUNS(simulate_b(&m, &mb));
  return mb.params.rate;
}

int main(void) {
  fill(p, P);
  struct model m = model(), mb = derivative(0, 1);
  RUNS(simulate_b(&m, &mb));
  NEAR(m.error, error());
  EXPECT(mb.rateb == 7);
  double gradient[P] = {mb.params.rate, mb.params.decay[0], mb.params.decay[1]};

  struct model md = derivative(1, 0);
  m = model();
  RUNS(simulate_d(&m, &md));
  NEAR(md.error, gradient[0]);

  double rates[2] = {0}, decays[4] = {0}, errors[2] = {1, 2};
  m = model();
  RUNS(simulate_bv(&m, rates, decays, errors, 2));
  NEAR(rates[1], 2 * gradient[0]);
  NEAR(decays[2], gradient[2]);
  double tangents[2] = {0};
  m = model();
  RUNS(simulate_dv(&m, (double[]){1, 0}, (double[]){0, 0, 0, 1}, tangents, 2));
  NEAR(tangents[0], gradient[0]);
  NEAR(tangents[1], gradient[2]);

  double row[P], values[P];
  int starts[2], columns[P], colour[P], colours = 0;
  m = model();
  RUNS(simulate_j(&m, row));
  m = model();
  RUNS(simulate_js(&m, P, starts, columns, values, colour, &colours));
  for (int k = 0; k < P; k++) {
    NEAR(row[k], gradient[k]);
    NEAR(values[k], gradient[columns[k]]);
  }

  struct model mbd = derivative(0, 0);
  m = model(), md = derivative(1, 0), mb = derivative(0, 1);
  RUNS(simulate_h(&m, &md, &mb, &mbd));
  EXPECT(md.rateb == 7 && mb.rateb == 7 && mbd.rateb == 7);
  double product[P] = {mbd.params.rate, mbd.params.decay[0], mbd.params.decay[1]};
  GRADIENT(error(), p, P, gradient);
  GRADIENT(slope_by_rate(), p, P, product);
  return 0;
}
