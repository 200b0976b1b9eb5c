/* Robust reprojection error of points seen by cameras with an axis-angle rotation and radial distortion.
 * level: general
 * sizes: cameras=3 points=8 seen=20 | cameras=1 points=1 seen=1
 * fill: camera=k%9==5?6+r:k%9>6?0.05*r:k%9==6?r:0.3*r which=(k*7+k/5)%cameras what=k/5%points pixel=0.2*r
 * bench: cameras=200 points=120000 seen=600000
 */
#include <math.h>

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void cross(const double a[3], const double b[3], double c[3])
{
    c[0] = a[1] * b[2] - a[2] * b[1];
    c[1] = a[2] * b[0] - a[0] * b[2];
    c[2] = a[0] * b[1] - a[1] * b[0];
}

static void rotate(const double turn[3], const double p[3], double out[3])
{
    double angle2 = dot(turn, turn), side[3];
    if (angle2 > 1e-20) {
        double angle = sqrt(angle2), c = cos(angle), s = sin(angle), axis[3];
        for (int i = 0; i < 3; i++)
            axis[i] = turn[i] / angle;
        cross(axis, p, side);
        double along = dot(axis, p) * (1 - c);
        for (int i = 0; i < 3; i++)
            out[i] = c * p[i] + s * side[i] + along * axis[i];
    } else {
        cross(turn, p, side);
        for (int i = 0; i < 3; i++)
            out[i] = p[i] + side[i];
    }
}

double bundle_adjust(int cameras, int points, int seen, const double camera[cameras][9], const double point[points][3],
                     const int which[seen], const int what[seen], const double pixel[seen][2])
{
    double cost = 0;
    for (int o = 0; o < seen; o++) {
        const double *cam = camera[which[o]];
        double p[3];
        rotate(cam, point[what[o]], p);
        for (int i = 0; i < 3; i++)
            p[i] += cam[3 + i];
        double x = p[0] / p[2], y = p[1] / p[2], r2 = x * x + y * y;
        double zoom = cam[6] * (1 + r2 * (cam[7] + cam[8] * r2));
        double ex = zoom * x - pixel[o][0], ey = zoom * y - pixel[o][1];
        cost += log(1 + ex * ex + ey * ey);
    }
    return cost;
}
