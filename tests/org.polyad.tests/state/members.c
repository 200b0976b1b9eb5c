/* Options name members of a struct. The caller gives no room for the derivatives of the others. */
#include <math.h>

struct params {
  double rate, decay[2];
};

struct model {
  int n;
  struct params params;
  const double *data;
  double *work, *fit;
  double rateb, error;
};

void simulate(struct model *m) {
  for (int i = 0; i < m->n; i++)
    m->work[i] = m->params.rate * exp(-m->params.decay[i % 2] * m->data[i]) + m->rateb;
  for (int i = 0; i < m->n; i++) {
    m->fit[i] = m->work[i] * m->work[m->n - 1 - i];
    m->error += m->fit[i] * m->fit[i];
  }
}
