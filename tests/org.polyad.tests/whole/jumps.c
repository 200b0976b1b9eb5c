/* Gotos into branches, as older libraries and translated Fortran have them. */
#include <math.h>

static double special(double t)
{
    double z = t * t;
    if (t < 0.8) goto small;
    if (t > 1.3) {
        z = sin(z);
        if (z > 0.95) {
        small:
            return z * t;
        }
        z += t;
    again:
        z *= 0.5 + 0.1 * t;
    } else if (t > 1.1) {
        goto again;
    } else {
        z = cos(z);
    }
    if (z > 0.7) goto again;
    return z;
}
double into_branches(double *x) { double s = 1; for (int k = 0; k < 12; k++) s += s * special(x[k]); return s; }

double only_by_a_label(double *x)
{
    double s = 0;
    for (int k = 0; k < 12; k++) {
        if (x[k] > 1) goto large;
        s += x[k];
        if (0) {
        large:
            if (s > 3) continue;
            s *= x[k];
        }
        x[k] *= s;
    }
    return s;
}

double stacked_and_crossing(double *x)
{
    int i = 0, j = 0;
    double s = x[0];
    if (s > 9) goto first;
first:
second:
    s = sin(s) + x[i++];
    double t = s * s;
third:
    s += t * x[j++ % 12] / 9;
    if (i < 4) goto second;
    if (j < 9) goto third;
    if (i < 6) goto first;
    return s * t;
}

double between_cases(double *x)
{
    double s = 1;
    for (int k = 0; k < 12; k++) {
        switch (k % 4) {
        case 0:
            s += x[k];
        common:
            s *= x[k];
        case 1:
            s = sqrt(s);
            break;
        case 2:
            if (x[k] > 1) goto other;
            goto common;
        default:
            s += 1;
        other:
            s += sin(x[k] * s);
        }
    }
    return s;
}

double into_a_cycle(double *x)
{
    double y = x[0];
    if (x[1] > 0) goto transform;
done:
    return y * y;
transform:
    y *= sin(x[1]);
    goto done;
}
