/* One 3 by 3 by 3 filter over a volume, which tests for its faces.
 * level: affine
 * sizes: nz=3 ny=4 nx=6 | nz=1 ny=2 nx=1
 * expect: parallel
 */
void padded_volume(int nz, int ny, int nx, const double u[nz][ny][nx], const double w[3][3][3], double v[nz][ny][nx])
{
    for (int z = 0; z < nz; z++)
        for (int y = 0; y < ny; y++)
            for (int x = 0; x < nx; x++) {
                double sum = 0;
                for (int a = -1; a <= 1; a++)
                    for (int b = -1; b <= 1; b++)
                        for (int c = -1; c <= 1; c++) {
                            if (z + a < 0 || z + a >= nz || y + b < 0 || y + b >= ny || x + c < 0 || x + c >= nx) continue;
                            sum += w[a + 1][b + 1][c + 1] * u[z + a][y + b][x + c];
                        }
                v[z][y][x] = sum * sum;
            }
}
