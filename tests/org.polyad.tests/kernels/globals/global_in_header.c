/* One header declares a parameter's union, a global struct, and globals whose types Polyad would spell otherwise.
 * options: --wrt shift.v,bodies.position --of return,bodies.position
 */
#include "support/bodies.h"

struct body bodies[5];
enum scheme scheme = IMPLICIT;
double *restrict pool;

double global_in_header(int n, const vec *shift)
{
    double sum = 0;
    for (int i = 0; i < n; i++) {
        pool[i] = shift->x * bodies[i % 5].position.z * bodies[i % 5].mass;
        sum += scheme == IMPLICIT ? pool[i] * pool[i / 2] : 0;
        bodies[i % 5].position.y = sum * shift->v[1];
    }
    return sum;
}
