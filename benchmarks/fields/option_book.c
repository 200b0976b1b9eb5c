/* The misfit of Black-Scholes prices under a volatility smile, for calls and puts.
 * level: general
 * sizes: n=9 | n=1
 * fill: put=k%3==0 smile=0.2*r rate=0.03
 * bench: n=500000
 */
#include <math.h>

static double normal(double x) { return 0.5 * erfc(-x / sqrt(2)); }

double option_book(int n, double spot, double rate, const double smile[3], const double strike[n], const double term[n],
                   const int put[n], const double quote[n])
{
    double misfit = 0;
    for (int i = 0; i < n; i++) {
        double money = log(spot / strike[i]), vol = smile[0] + smile[1] * money * money + smile[2] * term[i];
        double width = vol * sqrt(term[i]), d = (money + rate * term[i]) / width + 0.5 * width, price;
        if (put[i])
            price = strike[i] * exp(-rate * term[i]) * normal(width - d) - spot * normal(-d);
        else
            price = spot * normal(d) - strike[i] * exp(-rate * term[i]) * normal(d - width);
        misfit += (price - quote[i]) * (price - quote[i]);
    }
    return misfit;
}
