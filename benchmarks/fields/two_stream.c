/* Long-wave radiation down and up through the layers of each column.
 * level: affine
 * sizes: columns=20 layers=5 bands=2 | columns=1 layers=1 bands=1
 * fill: depth=0.1*r
 * bench: columns=6000 layers=60 bands=8
 */
#include <math.h>

void two_stream(int columns, int layers, int bands, const double strength[bands], const double depth[columns][layers],
                const double temperature[columns][layers], double heating[columns][layers])
{
    double through[layers], down[layers + 1], up[layers + 1];
    for (int c = 0; c < columns; c++) {
        for (int l = 0; l < layers; l++)
            heating[c][l] = 0;
        for (int b = 0; b < bands; b++) {
            for (int l = 0; l < layers; l++)
                through[l] = exp(-strength[b] * depth[c][l]);
            down[0] = 0;
            for (int l = 0; l < layers; l++)
                down[l + 1] = down[l] * through[l] + pow(temperature[c][l], 4) * (1 - through[l]);
            up[layers] = 0.1 * down[layers] + 1;
            for (int l = layers - 1; l >= 0; l--)
                up[l] = up[l + 1] * through[l] + pow(temperature[c][l], 4) * (1 - through[l]);
            for (int l = 0; l < layers; l++)
                heating[c][l] += up[l + 1] - up[l] + down[l] - down[l + 1];
        }
    }
}
