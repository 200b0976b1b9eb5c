/* Solvers in which the iterations differ, or land on a kink, or whose mark is declined. They are
 * called and judged like those in solutions.c.
 *
 * A loop that is "declined" must be right from the cold start, and otherwise fail or have three digits.
 * One that is "starved" runs too few iterations from any start, and must fail.
 * One that is "singular" has a step of zero over zero at the solution, and may fail, but not give NaN.
 */
#include <math.h>

#define G(x) ((x) * (x) * (x) + (x) - p)
#define SLOPE(x) (3 * (x) * (x) + 1)
#define SWEEP(i, u) ((i) == 0 ? u[0] - 0.05 * G(u[0]) : 0.5 * (u[(i) - 1] + u[i]))

/* every mode */
double swapped(int on, double p, double s[8])
{
    double spare[4], *u = s, *next = spare, change;
#pragma polyad fixpoint
    do {
        change = 0;
        for (int i = 0; i < 4; i++) {
            next[i] = SWEEP(i, u);
            change += fabs(next[i] - u[i]);
        }
        double *old = u;
        u = next;
        next = old;
    } while (change > 1e-14);
    return u[3];
}

/* From the solution it runs no iteration, and the spare buffer holds rubbish. */
double swapped_tested_first(int on, double p, double s[8])
{
    double one[4], other[4] = {7, 7, 7, 7}, *u = one, *next = other;
    for (int i = 0; i < 4; i++)
        u[i] = s[i];
#pragma polyad fixpoint
    for (int k = 0; k < 999; k++) {
        if (fabs(G(u[3])) < 1e-13)
            break;
        for (int i = 0; i < 4; i++)
            next[i] = SWEEP(i, u);
        double *old = u;
        u = next;
        next = old;
    }
    for (int i = 0; i < 4; i++)
        s[i] = u[i];
    return u[3];
}

double rotated(int on, double p, double s[8])
{
    double a[2] = {s[0], s[1]}, b[2] = {s[0], s[1]}, c[2], *old = a, *u = b, *next = c;
#pragma polyad fixpoint
    for (int k = 0; k < 999; k++) {
        double change = 0;
        for (int i = 0; i < 2; i++) {
            next[i] = SWEEP(i, u) + 0.2 * (u[i] - old[i]);
            change += fabs(next[i] - u[i]);
        }
        double *free = old;
        old = u;
        u = next;
        next = free;
        if (change < 1e-14)
            break;
    }
    s[0] = u[0];
    return s[1] = u[1];
}

double toggled_rows(int on, double p, double s[8])
{
    double u[2][3] = {{s[0], s[1], s[2]}}, change = 1;
    int now = 0;
#pragma polyad fixpoint
    while (change > 1e-14) {
        change = 0;
        for (int i = 0; i < 3; i++) {
            u[1 - now][i] = SWEEP(i, u[now]);
            change += fabs(u[1 - now][i] - u[now][i]);
        }
        now = 1 - now;
    }
    for (int i = 0; i < 3; i++)
        s[i] = u[now][i];
    return s[2];
}

double red_black(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 999 && fabs(G(s[7])) + fabs(G(s[6])) > 1e-13; k++)
        for (int i = k & 1; i < 8; i += 2)
            s[i] = SWEEP(i, s);
    return s[7];
}

double damped_at_first(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 99 && fabs(G(s[0])) > 1e-14; k++) {
        double damping = k < 3 ? 0.5 : 1;
        s[0] -= damping * G(s[0]) / (SLOPE(s[0]) + 1.0 / (k + 1));
    }
    return s[0];
}

double ramped_from_zero(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 99 && fabs(G(s[0])) > 1e-14; k++)
        s[0] -= fmin(1, 0.25 * k) * G(s[0]) / SLOPE(s[0]);
    return s[0];
}

double slope_now_and_then(int on, double p, double s[8])
{
    double x = s[0], slope = 1;
#pragma polyad fixpoint
    for (int k = 0; k < 99 && fabs(G(x)) > 1e-14; k++) {
        if (k % 3 == 0)
            slope = SLOPE(x);
        x -= G(x) / slope;
    }
    return s[0] = x;
}

/* every mode */
double limited(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double d = G(x) / SLOPE(x);
        x -= copysign(fmin(fabs(d), 0.5), d);
    }
    return s[0] = x;
}

double limited_in_line(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++)
        for (int i = 0; i < 2; i++)
            s[i] -= ((G(s[i]) > 0) - (G(s[i]) < 0)) * fmin(fabs(G(s[i]) / SLOPE(s[i])), 0.5);
    return s[1];
}

double limited_towards(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double aim = x - G(x) / SLOPE(x);
        x += ((aim > x) - (aim < x)) * fmin(fabs(x - aim), 0.5);
    }
    return s[0] = x;
}

double limited_by_parts(int on, double p, double s[8])
{
    double x = s[0], f = G(x);
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        x -= (fmax(0, f) - fmax(0, -f)) / SLOPE(x);
        f = G(x);
    }
    return s[0] = x;
}

double limited_by_norm(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double d[2], norm = 0;
        for (int i = 0; i < 2; i++) {
            d[i] = G(s[i]) / SLOPE(s[i]);
            norm += fabs(d[i]);
        }
        for (int i = 0; i < 2; i++)
            s[i] -= d[i] * fmin(norm, 0.5) / (norm + 1e-99);
    }
    return s[1];
}

/* gives: 1 0 */
double limited_at_zero(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double d = s[0] - (p - 2);
        s[0] -= copysign(log1p(fabs(d)), d);
    }
    return s[0];
}

/* From the first node to the last. gives: 0.65 0.2 */
double shortest_way(int on, double p, double s[8])
{
    s[0] = 0;
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++)
        for (int i = 3; i > 0; i--) {
            if (s[i - 1] + 0.25 * p < s[i])
                s[i] = s[i - 1] + 0.25 * p;
            if (i > 1)
                s[i] = fmin(s[i], s[i - 2] + 0.1 * p * p + (3 - i));
        }
    return s[3];
}

#define EDGE(i, j) (0.01 * p * p * ((i) - (j)) * ((i) - (j)))

/* The source is far from zero, and meets each candidate. gives: 1.12 0.06 */
double far_source(int on, double p, double s[8])
{
    int changed;
    s[0] = p;
#pragma polyad fixpoint
    do {
        changed = 0;
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++) {
                double way = s[j] + EDGE(i, j);
                if (way < s[i]) {
                    s[i] = way;
                    changed = 1;
                }
            }
    } while (changed);
    return s[3];
}

/* An edge from a node to itself has the length zero, and is on no way. gives: 1.12 0.06 */
double empty_edges(int on, double p, double s[8])
{
    s[0] = p;
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++)
        for (int i = 0; i < 4; i++) {
            double best = s[i];
            for (int j = 0; j < 4; j++)
                best = fmin(best, s[j] + (i == j ? p - 2 : EDGE(i, j)));
            s[i] = best;
        }
    return s[3];
}

static double least(double a, double b)
{
    return a < b ? a : b;
}

/* gives: 1.12 0.06 */
double least_by_call(int on, double p, double s[8])
{
    s[0] = p;
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++)
        for (int i = 0; i < 4; i++)
            for (int j = 0; j < 4; j++)
                s[i] = least(s[i], s[j] + EDGE(i, j));
    return s[3];
}

/* gives: 1.12 0.06 */
double least_of_copy(int on, double p, double s[8])
{
    double change;
    s[0] = p;
#pragma polyad fixpoint
    do {
        change = 0;
        for (int i = 1; i < 4; i++) {
            double old = s[i];
            s[i] = fmin(old, fmin(s[i - 1], s[i + 1]) + EDGE(0, 1));
            change = fmax(change, old - s[i]);
        }
    } while (change > 0);
    return s[3];
}

/* The candidate that loses is nearly as good. declined gives: 0.0001 0 */
double near_candidates(int on, double p, double s[8])
{
    double d = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 4; k++)
        for (int j = 0; j < 2; j++) {
            double gain = d - (1 + 1e-4 * (j ? p * p : p));
            if (gain > 1e-9)
                d -= gain;
        }
    return s[0] = d;
}

/* declined */
double ever_more_damped(int on, double p, double s[8])
{
    double x = s[0], damping = 1e-3, cost = G(x) * G(x);
#pragma polyad fixpoint
    for (int k = 0; k < 60; k++) {
        double next = x - G(x) / (SLOPE(x) + damping);
        double next_cost = G(next) * G(next);
        if (next_cost < cost) {
            x = next;
            cost = next_cost;
            damping *= 0.1;
        } else
            damping *= 10;
    }
    return s[0] = x;
}

/* From beside the solution, its one step has the slope but not the curvature. declined */
double one_step_of_newton(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 90 && fabs(G(x)) > 1e-13; k++)
        if (k != 70 + on)
            x -= G(x) / SLOPE(x);
    return s[0] = x;
}

/* starved */
double huge_guess_beside_huge_root(int on, double p, double s[8])
{
    double x[2] = {1e12, 1e30};
#pragma polyad fixpoint
    for (int k = 0; k < 90; k++)
        if (k != 7 + on)
            for (int i = 0; i < 2; i++)
                x[i] = 0.5 * (x[i] + (i ? p : 1e24 * p) / x[i]);
    return x[1];
}

double best_so_far(int on, double p, double s[8])
{
    double change;
#pragma polyad fixpoint
    do {
        double best = s[0];
        for (int way = 1; way <= 2; way++)
            best = fmin(best, s[0] - 0.03 * G(s[0]) + (way - 1));
        change = fabs(s[0] - best);
        s[0] = best;
    } while (change > 0);
    return s[0];
}

/* The other point is still far away when the residual is small enough. */
double secant_by_residual(int on, double p, double s[8])
{
    double x = s[0], old = x + 0.1, last = G(old);
#pragma polyad fixpoint
    for (int k = 0; k < 50; k++) {
        double f = G(x);
        if (fabs(f) < 1e-12)
            break;
        double next = x - f * (x - old) / (f - last);
        old = x;
        last = f;
        x = next;
    }
    return s[0] = x;
}

/* stops */
double huge_bracket_past_its_root(int on, double p, double s[8])
{
    double lo = 0, hi = 1e9;
#pragma polyad fixpoint
    for (int k = 0; k < 25; k++) {
        double mid = 0.5 * (lo + hi);
        if (atan(mid - p) > 0)
            hi = mid;
        else
            lo = mid;
    }
    return hi;
}

/* starved */
double huge_guess_declined(int on, double p, double s[8])
{
    double x = 1e30;
#pragma polyad fixpoint
    for (int k = 0; k < 90; k++)
        if (k != 7 + on)
            x = 0.5 * (x + p / x);
    return x;
}

/* stops */
double huge_guess(int on, double p, double s[8])
{
    double x = 1e30;
#pragma polyad fixpoint
    for (int k = 0; k < 90; k++)
        x = 0.5 * (x + p / x);
    return x;
}

/* stops */
double huge_guess_linear(int on, double p, double s[8])
{
    double x = 1e20;
#pragma polyad fixpoint
    for (int k = 0; k < 60; k++)
        x = 0.25 * p * x + 1;
    return x;
}

/* Zero is a root too, but not the one to which it goes. stops */
double huge_guess_past_zero(int on, double p, double s[8])
{
    double x = 1e12;
#pragma polyad fixpoint
    for (int k = 0; k < 55; k++)
        x -= x * (x * x - p) / (3 * x * x - p);
    return x;
}

/* stops */
double huge_bracket(int on, double p, double s[8])
{
    double lo = 0, hi = 1e9;
#pragma polyad fixpoint
    for (int k = 0; k < 32; k++) {
        double mid = 0.5 * (lo + hi);
        if (G(mid) > 0)
            hi = mid;
        else
            lo = mid;
    }
    return hi;
}

/* gives: 2 0 */
double counted_to_zero(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 45; k++)
        s[0] = (0.5 * s[0] + (p - 2)) / (1 + s[0] * s[0] * s[0] * s[0]);
    return s[0];
}

/* stops */
double tiny_feeder(int on, double p, double s[8])
{
    double x = 1, tiny = 1e-18, change;
#pragma polyad fixpoint
    do {
        double next = 0.1 * x + p + tiny;
        tiny = 0.99 * tiny + 1e-18 * p * next;
        change = fabs(next - x);
        x = next;
    } while (change > 1e-13);
    return x + log(tiny);
}

/* stops */
double huge_tolerance(int on, double p, double s[8])
{
    double x = s[0], tolerance = on ? 1e-14 : 1e300;
#pragma polyad fixpoint
    while (fabs(G(x)) > tolerance)
        x -= G(x) / SLOPE(x);
    return x;
}

/* stops */
double counted_from_nearby(int on, double p, double s[8])
{
    double x = 1.01;
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++)
        x -= 0.01 * G(x);
    return x;
}

/* declined */
double one_at_a_time(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 9999 && fabs(G(s[7])) > 1e-13; k++) {
        int i = k % (8 + on);
        s[i] = SWEEP(i, s);
    }
    return s[7];
}

/* declined every mode */
double one_sign(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 900; k++)
        for (int i = 0; i < 2; i++) {
            double f = G(s[i]);
            if (f > 0)
                s[i] -= 0.03 * f;
        }
    return s[1];
}

/* declined */
double inner_sweeps(int on, double p, double s[8])
{
    double x = s[0], y = s[0];
#pragma polyad fixpoint
    while (fabs(G(x)) > 1e-12) {
        while (fabs(G(y) + 0.1 * (y - x)) > 1e-14)
            y -= 0.03 * (G(y) + 0.1 * (y - x));
        x = y;
    }
    return s[0] = x;
}

static double gradients(double x[4], const double b[4])
{
    double r[4], d[4], q[4], rr = 0;
    for (int i = 0; i < 4; i++) {
        d[i] = r[i] = b[i] - (2 * x[i] - (i ? x[i - 1] : 0) - (i < 3 ? x[i + 1] : 0));
        rr += r[i] * r[i];
    }
#pragma polyad fixpoint
    while (rr > 1e-24) {
        double curve = 0, last = rr;
        for (int i = 0; i < 4; i++) {
            q[i] = 2 * d[i] - (i ? d[i - 1] : 0) - (i < 3 ? d[i + 1] : 0);
            curve += d[i] * q[i];
        }
        rr = 0;
        for (int i = 0; i < 4; i++) {
            x[i] += last / curve * d[i];
            r[i] -= last / curve * q[i];
            rr += r[i] * r[i];
        }
        for (int i = 0; i < 4; i++)
            d[i] = r[i] + rr / last * d[i];
    }
    return x[0];
}

/* declined gives: 3.2 1.6 every mode */
double conjugate(int on, double p, double s[8])
{
    double b[4] = {p * p, 1, 0.3, 7};
    return gradients(s, b);
}

/* Its residual is symmetric and gone after two iterations, but the slope of it is neither. starved */
double conjugate_symmetric(int on, double p, double s[8])
{
    double b[4] = {p * p, 1, 1, 4}, x[4] = {0};
    return gradients(x, b);
}

/* declined digits: 7 */
double brent(int on, double p, double s[8])
{
    double a = s[0] - 2.5, b = s[0] + 1e-3, c = b, d = 0, e = 0, fa = G(a), fb = G(b), fc = fb;
#pragma polyad fixpoint
    for (int k = 0; k < 100; k++) {
        if ((fb > 0 && fc > 0) || (fb < 0 && fc < 0)) {
            c = a;
            fc = fa;
            e = d = b - a;
        }
        if (fabs(fc) < fabs(fb)) {
            a = b, b = c, c = a;
            fa = fb, fb = fc, fc = fa;
        }
        double least = 1e-13 * fabs(b), half = 0.5 * (c - b);
        if (fabs(half) <= least || fb == 0)
            break;
        double ratio = fb / fa, top = 2 * half * ratio, bottom = 1 - ratio;
        if (a != c) {
            double t = fa / fc, r = fb / fc;
            top = ratio * (2 * half * t * (t - r) - (b - a) * (r - 1));
            bottom = (t - 1) * (r - 1) * (ratio - 1);
        }
        if (top > 0)
            bottom = -bottom;
        top = fabs(top);
        if (fabs(e) >= least && fabs(fa) > fabs(fb)
            && 2 * top < fmin(3 * half * bottom - fabs(least * bottom), fabs(e * bottom))) {
            e = d;
            d = top / bottom;
        } else
            e = d = half;
        a = b;
        fa = fb;
        b += fabs(d) > least ? d : copysign(least, half);
        fb = G(b);
    }
    return s[0] = b;
}

double line_search(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    while (fabs(G(x)) > 1e-14) {
        double d = G(x) / SLOPE(x), t = 1;
        while (t > 1e-3 && fabs(G(x - t * d)) >= fabs(G(x)))
            t *= 0.5;
        x -= t * d;
    }
    return s[0] = x;
}

/* At the solution no step is short enough. every mode */
double endless_search(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    while (fabs(G(x)) > 1e-14) {
        double d = G(x) / SLOPE(x), t = 1;
        while (fabs(G(x - t * d)) >= fabs(G(x)))
            t /= 2;
        x -= t * d;
    }
    return s[0] = x;
}

double search_by_trials(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 50; k++) {
        double d[2], trial[2], norm = 0;
        for (int i = 0; i < 2; i++) {
            d[i] = G(s[i]) / SLOPE(s[i]);
            norm += G(s[i]) * G(s[i]);
        }
        if (norm < 1e-28)
            break;
        double t = fmin(1, 1 / (fabs(d[0]) + 1e-30));
        for (int j = 0; j < 60; j++) {
            double next = 0;
            for (int i = 0; i < 2; i++) {
                trial[i] = s[i] - t * d[i];
                next += G(trial[i]) * G(trial[i]);
            }
            if (next < norm)
                break;
            t *= 0.5;
        }
        for (int i = 0; i < 2; i++)
            s[i] = trial[i];
    }
    return s[1];
}

/* declined */
double search_in_place(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    while (fabs(G(x)) > 1e-14) {
        double d = G(x) / SLOPE(x);
        for (int j = 0; j < 60 && fabs(G(x - d)) >= fabs(G(x)); j++)
            d *= 0.5;
        x -= d;
    }
    return s[0] = x;
}

/* The solution depends on what its inner loop shortens. gives: 2 0 */
double no_search(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 60; k++) {
        double t = 1;
        while (t * x > 0x1.4p-38)
            t *= 0.5;
        x = 0.5 * x + p * t * 0x1p40;
    }
    return s[0] = x;
}

/* It ends where its next step would be zero over zero. every mode */
double secant_to_the_end(int on, double p, double s[8])
{
    double a = 1.01 * s[0], b = s[0], fa = G(a), fb = G(b);
#pragma polyad fixpoint
    for (int k = 0; k < 99 && fb != fa; k++) {
        double c = (a * fb - b * fa) / (fb - fa);
        a = b;
        fa = fb;
        b = c;
        fb = G(b);
    }
    return s[0] = b;
}

static double cubic(double x)
{
    double sum = x;
    sum += x * x * x;
    return sum;
}

double secant_to_target(int on, double p, double s[8])
{
    double a = 1.01 * s[0], b = s[0], c;
#pragma polyad fixpoint
    do {
        c = b - (b - a) * (cubic(b) - p) / (cubic(b) - cubic(a));
        a = b;
        b = c;
    } while (fabs(b - a) > 1e-12);
    return s[0] = c;
}

double secant_by_gain(int on, double p, double s[8])
{
    double x = s[0], gain = 0.05, last = 0;
#pragma polyad fixpoint
    for (int k = 0; k < 99; k++) {
        double r = -G(x);
        if (fabs(r) < 1e-12)
            break;
        if (k > 0)
            gain = -gain * last / (r - last);
        x += gain * r;
        last = r;
    }
    return s[0] = x;
}

/* stops */
double secant_cut_short(int on, double p, double s[8])
{
    double a = 3.1, b = 3;
#pragma polyad fixpoint
    for (int k = 0; k < 3; k++) {
        double c = b - G(b) * (b - a) / (G(b) - G(a));
        a = b;
        b = c;
    }
    return b;
}

/* singular */
double steffensen(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 99; k++) {
        double r = 0.01 * G(x);
        if (fabs(r) < 1e-15)
            break;
        x -= r * G(x) / (G(x + r) - G(x));
    }
    return s[0] = x;
}

double guard_band(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 99; k++) {
        double have = cubic(s[0]), ratio = p / cubic(s[1]);
        if (have > p + 1e-12 || have < p - 1e-12)
            s[0] -= (have - p) / SLOPE(s[0]);
        if (ratio > 1 + 1e-12 || ratio < 1 - 1e-12)
            s[1] *= sqrt(ratio);
    }
    return 0.5 * (s[0] + s[1]);
}

/* declined */
double one_sign_by_fmax(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 900; k++)
        s[0] -= 0.03 * fmax(0, G(s[0]) - 1e-13);
    return s[0];
}
