/* It has no guard, so generated code may include it only once. */
typedef union vec {
    struct { double x, y, z; };
    double v[3];
} vec;

struct body { vec position; double mass; };

extern struct body bodies[5];
extern enum scheme { EXPLICIT, IMPLICIT } scheme;
extern double *restrict pool;
