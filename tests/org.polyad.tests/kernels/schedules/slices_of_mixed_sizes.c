/* Each stage reads one slice and writes the next, with sizes that are long here and int in the helper.
 * level: affine
 * sizes: stages=3 height=4 breadth=3 | stages=1 height=1 breadth=1 | stages=2 height=0 breadth=2
 * extent: mixer=stages*breadth*breadth wet=stages*height*breadth dry=(stages+1)*height*breadth
 * fill: mixer=r-1
 * expect: parallel
 */
#include <math.h>

static void blend(double *to, const double *from, const double *mixer, int rows, int width)
{
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < width; c++) {
            double sum = 0;
            for (int k = 0; k < width; k++)
                sum += from[r * width + k] * mixer[c * width + k];
            to[r * width + c] = sum / width;
        }
}

static void squash(double *to, const double *from, int count)
{
    for (int i = 0; i < count; i++)
        to[i] = sin(from[i]);
}

void slices_of_mixed_sizes(int stages, int height, int breadth, const double *mixer, double *wet, double *dry)
{
    long rows = height, width = breadth;
    for (int s = 0; s < stages; s++) {
        blend(wet + s * rows * width, dry + s * rows * width, mixer + s * width * width, rows, width);
        squash(dry + (s + 1) * rows * width, wet + s * rows * width, rows * width);
    }
}
