/* Residual of nonlinear diffusion on linear triangles, assembled element by element.
 * level: general
 * sizes: m=5 | m=1
 * fill: point=(k%2?k/2/(m+1):k/2%(m+1))+0.2*r corner=k/6/m*(m+1)+k/6%m+(k%6==1?1:k%6==2||k%6==4?m+2:k%6==5?m+1:0)
 * bench: m=900
 */
#include <math.h>

void fem_residual(int m, const int corner[2 * m * m][3], const double point[(m + 1) * (m + 1)][2],
                  const double conductivity[2 * m * m], const double u[(m + 1) * (m + 1)],
                  double residual[(m + 1) * (m + 1)])
{
    int nodes = (m + 1) * (m + 1), elements = 2 * m * m;
    for (int i = 0; i < nodes; i++)
        residual[i] = 0;
    for (int e = 0; e < elements; e++) {
        double x[3], y[3], local[3], dx[3], dy[3];
        for (int a = 0; a < 3; a++) {
            x[a] = point[corner[e][a]][0];
            y[a] = point[corner[e][a]][1];
            local[a] = u[corner[e][a]];
        }
        double det = (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
        for (int a = 0; a < 3; a++) {
            dx[a] = (y[(a + 1) % 3] - y[(a + 2) % 3]) / det;
            dy[a] = (x[(a + 2) % 3] - x[(a + 1) % 3]) / det;
        }
        double ux = 0, uy = 0;
        for (int a = 0; a < 3; a++) {
            ux += dx[a] * local[a];
            uy += dy[a] * local[a];
        }
        double kappa = conductivity[e] / sqrt(1 + ux * ux + uy * uy);
        for (int a = 0; a < 3; a++)
            residual[corner[e][a]] += 0.5 * det * (kappa * (dx[a] * ux + dy[a] * uy) - 1.0 / 3);
    }
}
