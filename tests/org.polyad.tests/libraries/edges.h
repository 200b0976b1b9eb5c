/* Generated code includes this header, and so sees other prototypes than its own. */
#ifndef EDGES_H
#define EDGES_H
#include <cblas.h>

void dpotrf_(char *, int *, double *, int *, int *);

struct model {
    int n;
    double *a;
};
#endif
