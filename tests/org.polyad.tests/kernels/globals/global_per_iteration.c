/* Each iteration sets global scalars before it reads them, and what the last one leaves is read afterwards.
 * sizes: n=5 m=3 | n=1 m=0 | n=0 m=2
 * globals: modulus line place corner
 * expect: parallel no-tape
 * modes: bv h
 */
#include <math.h>

double modulus, corner;
int line, place;

static void set_material(double e) { modulus = exp(e); }
static double stress(double strain) { return modulus * strain * strain; }

double global_per_iteration(int n, int m, const double e[n], double a[n][m])
{
    modulus = corner = 2;
    place = 9;
    for (line = n - 1; line >= 0; line--)
        for (place = 0; place < m; place++) {
            set_material(e[line] * a[line][place]);
            a[line][place] = stress(a[line][place]);
        }
    for (int i = 0; i < n; i++)
        for (int j = i; j < m; j++) {
            corner = a[i][j] * e[i];
            a[i][j] = sin(corner);
        }
    return modulus * corner * (line + place);
}
