/* Log-likelihood of points under a Gaussian mixture with diagonal covariances.
 * level: affine
 * sizes: n=40 d=5 c=6 | n=3 d=2 c=2 | n=1 d=1 c=1
 * fill: logsigma=(r-1)/2
 * bench: n=60000 d=8 c=32
 */
#include <math.h>

double gmm_loglik(int n, int d, int c, const double x[n][d], const double logweight[c], const double mean[c][d],
                  const double logsigma[c][d])
{
    double precision[c][d], lognorm[c], term[c];
    double wsum = 0;
    for (int m = 0; m < c; m++)
        wsum += exp(logweight[m]);
    for (int m = 0; m < c; m++) {
        lognorm[m] = logweight[m] - log(wsum) - 0.9189385332046727 * d;
        for (int j = 0; j < d; j++) {
            precision[m][j] = exp(-logsigma[m][j]);
            lognorm[m] -= logsigma[m][j];
        }
    }
    double total = 0;
    for (int i = 0; i < n; i++) {
        for (int m = 0; m < c; m++) {
            double q = 0;
            for (int j = 0; j < d; j++) {
                double z = (x[i][j] - mean[m][j]) * precision[m][j];
                q += z * z;
            }
            term[m] = lognorm[m] - 0.5 * q;
        }
        double top = term[0];
        for (int m = 1; m < c; m++)
            if (term[m] > top)
                top = term[m];
        double sum = 0;
        for (int m = 0; m < c; m++)
            sum += exp(term[m] - top);
        total += top + log(sum);
    }
    return total;
}
