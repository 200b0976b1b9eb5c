/* A vector type whose three doubles can be named or indexed: no bytes change their type.
 * sizes: n=3 | n=1
 * extent: a=3*n
 * expect: parallel no-tape
 */
typedef union { struct { double x, y, z; } c; double v[3]; } vec;

double union_vector(int n, const double *a)
{
    double s = 0.0;
    for (int i = 0; i < n; i++) {
        vec p;
        for (int k = 0; k < 3; k++)
            p.v[k] = a[3 * i + k];
        s += p.c.x * p.c.y / p.c.z;
    }
    return s;
}
