/* Each sample has a slice in which two strides meet, so only the slices can be told apart.
 * level: general
 * sizes: samples=3 steps=3 heads=2 size=2 width=4 | samples=2 steps=2 heads=2 size=3 width=4 | samples=1 steps=0 heads=1 size=1 width=1
 * extent: x=samples*steps*width+heads*size y=samples*steps*width+heads*size
 * expect: parallel
 */
void heads_in_slices(int samples, int steps, int heads, int size, int width, const double *x, double *y)
{
    for (int b = 0; b < samples; b++)
        for (int t = 0; t < steps; t++)
            for (int h = 0; h < heads; h++)
                for (int s = 0; s <= t; s++)
                    for (int i = 0; i < size; i++)
                        y[b * steps * width + t * width + h * size + i] +=
                            x[b * steps * width + s * width + h * size + i] * x[b * steps * width + t * width + h * size];
}
