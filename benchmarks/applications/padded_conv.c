/* A 3 by 3 convolution layer that tests for the padding, with a smooth activation and average pooling.
 * level: affine
 * sizes: cin=2 cout=3 ny=4 nx=6 | cin=1 cout=1 ny=2 nx=2
 * fill: kernel=(r-1)/4 bias=r-1
 * bench: cin=16 cout=24 ny=96 nx=96
 */
#include <math.h>

void padded_conv(int cin, int cout, int ny, int nx, const double image[cin][ny][nx], const double kernel[cout][cin][3][3],
                 const double bias[cout], double feature[cout][ny][nx], double pooled[cout][ny / 2][nx / 2])
{
    for (int o = 0; o < cout; o++)
        for (int y = 0; y < ny; y++)
            for (int x = 0; x < nx; x++) {
                double sum = bias[o];
                for (int c = 0; c < cin; c++)
                    for (int dy = 0; dy < 3; dy++)
                        for (int dx = 0; dx < 3; dx++) {
                            int yy = y + dy - 1, xx = x + dx - 1;
                            if (yy >= 0 && yy < ny && xx >= 0 && xx < nx)
                                sum += kernel[o][c][dy][dx] * image[c][yy][xx];
                        }
                feature[o][y][x] = sum / (1 + exp(-sum));
            }
    for (int o = 0; o < cout; o++)
        for (int y = 0; y < ny / 2; y++)
            for (int x = 0; x < nx / 2; x++)
                pooled[o][y][x] = 0.25 * (feature[o][2 * y][2 * x] + feature[o][2 * y][2 * x + 1] +
                                          feature[o][2 * y + 1][2 * x] + feature[o][2 * y + 1][2 * x + 1]);
}
