/* Structs whose members do not tell their layout. */
#ifndef PACKED_H
#define PACKED_H
typedef enum { IDLE, BUSY } phase;
typedef double spaced __attribute__((aligned(16)));
typedef struct { int count; } tally;
struct spare { double share; };
typedef struct __attribute__((aligned(32))) { char tag; phase now; tally calls; double weight; } slot;
typedef struct { char tag; spaced first, second; } wide_pair;
extern slot slots[2];
extern wide_pair pair;
#endif
