/* A padded convolution that takes every second pixel.
 * level: affine
 * sizes: cin=4 cout=5 ny=5 nx=6 | cin=1 cout=1 ny=1 nx=2
 * fill: kernel=(r-1)/4
 * expect: parallel
 */
void conv_with_strides(int cin, int cout, int ny, int nx, const double image[cin][ny][nx], const double kernel[cout][cin][3][3],
                       double feature[cout][(ny + 1) / 2][(nx + 1) / 2])
{
    for (int o = 0; o < cout; o++)
        for (int y = 0; y < (ny + 1) / 2; y++)
            for (int x = 0; x < (nx + 1) / 2; x++) {
                double sum = 0;
                for (int c = 0; c < cin; c++)
                    for (int dy = -1; dy <= 1; dy++)
                        for (int dx = -1; dx <= 1; dx++)
                            if (2 * y + dy >= 0 && 2 * y + dy < ny && 2 * x + dx >= 0 && 2 * x + dx < nx)
                                sum += kernel[o][c][dy + 1][dx + 1] * image[c][2 * y + dy][2 * x + dx];
                feature[o][y][x] = sum * sum;
            }
}
