/* Nonlinear diffusion that tests for each edge in its own way, on a flat grid.
 * level: affine
 * sizes: ny=5 nx=7 | ny=2 nx=2 | ny=1 nx=1 | ny=3 nx=3
 * extent: u=ny*nx k=ny*nx v=ny*nx
 * expect: parallel
 */
void stencil_tests_edges(int ny, int nx, const double *u, const double *k, double *v)
{
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++) {
            int at = y * nx + x;
            double here = u[at], flow = 0;
            double west = x == 0 ? here : u[at - 1];
            if (x < nx - 1) flow += (k[at] + k[at + 1]) * (u[at + 1] - here);
            if (y > 0) flow += (k[at] + k[at - nx]) * (u[at - nx] - here);
            if (y + 1 != ny) flow += (k[at] + k[at + nx]) * (u[at + nx] - here);
            v[at] = here + 0.1 * (flow + k[at] * (west - here));
        }
}
