/* A 5 by 5 blur that repeats the pixels at the edges.
 * level: general
 * sizes: ny=6 nx=8 | ny=1 nx=3 | ny=5 nx=5
 */
static int clamp(int i, int n) { return i < 0 ? 0 : i > n - 1 ? n - 1 : i; }

void clamped_blur(int ny, int nx, const double u[ny][nx], const double w[5][5], double v[ny][nx])
{
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++) {
            double sum = 0;
            for (int a = -2; a <= 2; a++)
                for (int b = -2; b <= 2; b++)
                    sum += w[a + 2][b + 2] * u[clamp(y + a, ny)][clamp(x + b, nx)];
            v[y][x] = sum * sum;
        }
}
