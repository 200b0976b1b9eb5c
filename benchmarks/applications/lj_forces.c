/* Lennard-Jones energy and forces from a half neighbour list, with a cutoff at which both vanish smoothly.
 * level: general
 * sizes: side=4 nn=13 | side=3 nn=2
 * extent: x=3*side*side*side f=3*side*side*side count=side*side*side neighbour=side*side*side*nn
 * fill: x=1.1*(k%3==0?k/3%side:k%3==1?k/3/side%side:k/3/side/side)+0.1*r count=nn-k%2 neighbour=(k/nn+1+(k%nn)%4+(k%nn)/4%3*side+(k%nn)/12*side*side)%(side*side*side) epsilon=1 sigma=1
 * bench: side=48 nn=40
 */
double lj_forces(int side, int nn, const int *count, const int *neighbour, double epsilon, double sigma, const double *x,
                 double *f)
{
    const double cutoff2 = 16;
    int n = side * side * side;
    double energy = 0;
    for (int i = 0; i < 3 * n; i++)
        f[i] = 0;
    for (int i = 0; i < n; i++) {
        double xi = x[3 * i], yi = x[3 * i + 1], zi = x[3 * i + 2], fx = 0, fy = 0, fz = 0;
        for (int e = 0; e < count[i]; e++) {
            int j = neighbour[i * nn + e];
            double dx = xi - x[3 * j], dy = yi - x[3 * j + 1], dz = zi - x[3 * j + 2];
            double r2 = dx * dx + dy * dy + dz * dz;
            if (r2 < cutoff2) {
                double inv2 = 1 / r2, s2 = sigma * sigma * inv2, s6 = s2 * s2 * s2;
                double u = 4 * epsilon * s6 * (s6 - 1), du = 24 * epsilon * s6 * (2 * s6 - 1) * inv2;
                double t = 1 - r2 / cutoff2;
                double pair = du * t * t * t + 6 * u * t * t / cutoff2;
                energy += u * t * t * t;
                fx += pair * dx;
                fy += pair * dy;
                fz += pair * dz;
                f[3 * j] -= pair * dx;
                f[3 * j + 1] -= pair * dy;
                f[3 * j + 2] -= pair * dz;
            }
        }
        f[3 * i] += fx;
        f[3 * i + 1] += fy;
        f[3 * i + 2] += fz;
    }
    return energy;
}
