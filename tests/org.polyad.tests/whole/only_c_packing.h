#include "only_c.h"

static spring *pack_spring(double *x)
{
    spring *packed = calloc(1, sizeof *packed);
    memcpy(packed->this, x, sizeof packed->this);
    return packed;
}

static void unpack_spring(spring *packed, double *x)
{
    memcpy(x, packed->this, sizeof packed->this);
    free(packed);
}
