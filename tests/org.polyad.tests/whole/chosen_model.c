#include "chosen.h"
#include <stdlib.h>

struct model { double stiffness, (*law)(double); };
static int made;
static double soft(double t) { return t * t; }
static double hard(double t) { return t * t * t; }
model *model_new(double stiffness, int kind)
{
    model *m = malloc(sizeof *m);
    m->stiffness = stiffness, m->law = kind ? hard : soft, made++;
    return m;
}
void model_free(model *m) { free(m); }
double model_force(const model *m, double t) { return made * m->stiffness * m->law(t); }
