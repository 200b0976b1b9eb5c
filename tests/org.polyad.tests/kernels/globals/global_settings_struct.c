/* Settings that the program may change live in a global struct, which the function only reads.
 * sizes: n=5 | n=1
 * globals: config
 * expect: parallel no-storage
 * modes: h js
 */
#include <math.h>

struct settings { int order; double gamma, floor; };
struct settings config = {2, 1.4, 0.01};

void global_settings_struct(int n, const double rho[n], double p[n])
{
    for (int i = 0; i < n; i++)
        p[i] = config.floor + config.order * pow(rho[i], config.gamma);
}
