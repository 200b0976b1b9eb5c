/* A convolution layer on flat arrays, of any width, that skips the padding with continue.
 * level: affine
 * sizes: cin=5 cout=6 ny=3 nx=5 width=3 | cin=1 cout=2 ny=2 nx=1 width=4 | cin=4 cout=4 ny=1 nx=2 width=1
 * extent: image=cin*ny*nx kernel=cout*cin*width*width feature=cout*ny*nx
 * fill: kernel=(r-1)/4
 * expect: parallel
 */
#include <math.h>

void conv_skips_padding(int cin, int cout, int ny, int nx, int width, const double *image, const double *kernel, double *feature)
{
    int pad = width / 2;
    for (int o = 0; o < cout; o++)
        for (int y = 0; y < ny; y++)
            for (int x = 0; x < nx; x++) {
                double sum = 0;
                for (int c = 0; c < cin; c++)
                    for (int dy = 0; dy < width; dy++) {
                        int yy = y + dy - pad;
                        if (yy < 0 || yy >= ny) continue;
                        for (int dx = 0; dx < width; dx++) {
                            int xx = x + dx - pad;
                            if (xx < 0 || xx >= nx) continue;
                            sum += kernel[((o * cin + c) * width + dy) * width + dx] * image[(c * ny + yy) * nx + xx];
                        }
                    }
                feature[(o * ny + y) * nx + x] = tanh(sum);
            }
}
