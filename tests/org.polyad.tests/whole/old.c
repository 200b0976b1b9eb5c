/* A library from before math.h had these names. */
double sin(double);
double INFINITY = 1e300, y1 = 2;
static int signs;
int signbit(double t) { return signs += t < 0; }
static double clipped(double t) { return t > INFINITY ? INFINITY : sin(t) * y1; }
double names_that_headers_have_since_taken(double *x)
{
    const int negative = signbit(y1);
    return negative + clipped(x[0]) * clipped(x[1]);
}
