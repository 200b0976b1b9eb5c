#ifndef MODES_H
#define MODES_H
typedef struct { int n; double rate, offsets[2], *u, unused; } model;
typedef struct link { double w; struct link *next; } link;
extern double gain;
#endif
