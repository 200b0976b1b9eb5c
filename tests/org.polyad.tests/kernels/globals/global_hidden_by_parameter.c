/* A parameter has the name of a global, and another global has the name of a derivative.
 * options: --wrt gain,x --of y
 */
double gain = 2, xb[8], xd[8];

static double amplified(int i, double v) { xb[i] = xd[i] = v * gain; gain += v; return xb[i] * xd[i]; }

void global_hidden_by_parameter(int n, double gain, const double x[n], double y[n])
{
    for (int i = 0; i < n && i < 8; i++)
        y[i] = amplified(i, gain * x[i]);
}
