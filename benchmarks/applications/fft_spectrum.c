/* Windowed radix-2 FFTs of many signals, in place, and a misfit of their power spectra.
 * level: general
 * sizes: rows=3 bits=4 | rows=1 bits=1 | rows=2 bits=0
 * extent: signal=rows*(1<<bits) window=1<<bits wanted=1<<bits
 * fill: signal=r-1
 * bench: rows=2000 bits=10
 */
#include <math.h>

double fft_spectrum(int rows, int bits, const double *signal, const double *window, const double *wanted)
{
    int n = 1 << bits;
    double re[n], im[n], cosine[n], sine[n], misfit = 0;
    int reversed[n];
    for (int i = 0; i < n; i++) {
        cosine[i] = cos(6.283185307179586 * i / n);
        sine[i] = -sin(6.283185307179586 * i / n);
        reversed[i] = 0;
        for (int b = 0; b < bits; b++)
            reversed[i] |= ((i >> b) & 1) << (bits - 1 - b);
    }
    for (int row = 0; row < rows; row++) {
        for (int i = 0; i < n; i++) {
            re[i] = window[reversed[i]] * signal[row * n + reversed[i]];
            im[i] = 0;
        }
        for (int half = 1; half < n; half *= 2) {
            int stride = n / (2 * half);
            for (int start = 0; start < n; start += 2 * half)
                for (int j = 0; j < half; j++) {
                    int a = start + j, b = a + half;
                    double wr = cosine[j * stride], wi = sine[j * stride];
                    double tr = wr * re[b] - wi * im[b], ti = wr * im[b] + wi * re[b];
                    re[b] = re[a] - tr;
                    im[b] = im[a] - ti;
                    re[a] += tr;
                    im[a] += ti;
                }
        }
        for (int i = 0; i < n; i++) {
            double miss = (re[i] * re[i] + im[i] * im[i]) / n - wanted[i];
            misfit += miss * miss;
        }
    }
    return misfit;
}
