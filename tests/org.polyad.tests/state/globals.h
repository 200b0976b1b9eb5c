#ifndef GLOBALS_H
#define GLOBALS_H

struct settings {
  double rate, floor;
};

extern double viscosity, Drag[2], stress;
extern struct settings config;
extern double history[4], work[4];
extern int calls;

double flow(int n, const double *x);
void relax(void);

#endif
