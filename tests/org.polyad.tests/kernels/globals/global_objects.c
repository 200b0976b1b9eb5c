/* Options choose globals of every shape, and a member of one. The function has no real parameter.
 * options: --wrt Viscosity,flow.mesh.width,atoms,grid,rows,plane,source --of flow.drag,atoms.force,grid
 * check: --size count=3 --size flow.mesh.cells=4
 */
#include <math.h>

struct mesh { int cells; const double *width; };
struct flow { struct mesh *mesh; double drag, limit; } *flow;
struct atom { double position[2], force; } atoms[6];
double Viscosity = 0.3, gravity = 9.81, grid[6][2], **rows, (*plane)[2];
const double *source;
int count, calls;

void global_objects(void)
{
    calls++;
    for (int i = 0; i < flow->mesh->cells; i++)
        flow->drag += Viscosity * flow->mesh->width[i] * flow->mesh->width[i] * flow->limit;
    for (int i = 0; i < count; i++) {
        atoms[i].force = gravity * atoms[i].position[0] * atoms[count - 1 - i].position[1] * source[i];
        for (int j = 0; j < 2; j++)
            grid[i][j] = sin(grid[i][j] * rows[i][j]) * plane[i][j] * flow->drag;
    }
}
