/* Solvers whose derivatives in p are known. Each is called with on = 0 and p = 2: first with all
 * of s at 3, then with what the first call left there, and then with nearly that.
 *
 * "gives" names the slope and the curvature, which all calls must have in every mode; those of the
 * root of x^3 + x = p are the default. A loop that "stops" is cut short, and must fail.
 * "every mode" adds the vector modes and the Jacobians.
 */
#include <math.h>

#define G(x) ((x) * (x) * (x) + (x) - p)
#define SLOPE(x) (3 * (x) * (x) + 1)

/* every mode */
double newton(int on, double p, double s[8])
{
#pragma polyad fixpoint
    while (fabs(G(s[0])) > 1e-14)
        s[0] -= G(s[0]) / SLOPE(s[0]);
    return s[0];
}

/* A seed of zero, whose tangent is not. gives: 0 0.5 every mode */
double zero_residual(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 1000 && x != 0.5 * p; k++)
        x = 0.5 * x + 0.25 * p;
    s[0] = x;
    return (x - 1) * (x - 1);
}

/* Each element is the root, and only their neighbours tell them so. every mode */
double coupled(int on, double p, double s[8])
{
    double change;
#pragma polyad fixpoint
    do {
        double next[8];
        change = 0;
        for (int i = 0; i < 8; i++) {
            next[i] = i == 0 ? s[0] - 0.05 * G(s[0]) : 0.5 * (s[i - 1] + s[i]);
            change = fmax(change, fabs(next[i] - s[i]));
        }
        for (int i = 0; i < 8; i++)
            s[i] = next[i];
    } while (change > 1e-15);
    return s[7];
}

/* every mode */
double nested(int on, double p, double s[8])
{
#pragma polyad fixpoint
    while (fabs(G(s[1])) > 1e-13) {
#pragma polyad fixpoint
        while (fabs(s[0] * s[0] * s[0] + 7 * s[0] - p - 6 * s[1]) > 1e-14)
            s[0] -= (s[0] * s[0] * s[0] + 7 * s[0] - p - 6 * s[1]) / (3 * s[0] * s[0] + 7);
        s[1] = s[0];
    }
    return s[1];
}

/* gives: 1 -0.5 */
double mixed_elements(int on, double p, double s[8])
{
    static const double unit[3] = {1e19, 1, 1e-19}, rate[3] = {0.95, 0.1, 0.9};
#pragma polyad fixpoint
    for (int k = 0; k < 3000; k++)
        for (int i = 0; i < 3; i++)
            s[i] = rate[i] * s[i] + (1 - rate[i]) * unit[i] * p;
    return log(s[0]) + 1e-30 * s[1] + log(s[2]);
}

/* gives: 4 2 */
double slow(int on, double p, double s[8])
{
#pragma polyad fixpoint
    while (fabs(s[0] - p * p) > 1e-11)
        s[0] = 0.999 * s[0] + 0.001 * p * p;
    return s[0];
}

/* The solution is zero, and the second call starts from what rounding has left. gives: 1 0 */
double vanishing(int on, double p, double s[8])
{
#pragma polyad fixpoint
    while (fabs(sin(s[0]) + s[0] - 2 * (p - 2)) > 1e-14)
        s[0] -= 0.25 * (sin(s[0]) + s[0] - 2 * (p - 2));
    return s[0];
}

/* Far cells lag for ever on their own scale. gives: 0.1 0 */
double front(int on, double p, double s[8])
{
    double u[200] = {0}, v[200] = {0};
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        for (int i = 0; i < 200; i++)
            v[i] = 0.1 * (i == 0 ? p : u[i - 1]);
        for (int i = 0; i < 200; i++)
            u[i] = v[i];
    }
    return u[0] + u[29] + u[31];
}

/* digits: 5 */
double single(int on, double p, double s[8])
{
    float x = 1e-20f * (float)s[0], a = (float)p;
#pragma polyad fixpoint
    for (int k = 0; k < 500; k++) {
        float y = 1e20f * x, f = y * y * y + y - a;
        if (fabsf(f) < 2e-6f)
            break;
        x -= 3e-22f * f;
    }
    s[0] = 1e20f * x;
    return s[0];
}

/* stops */
double small_beside_large(int on, double p, double s[8])
{
    double large = 0, small = 0;
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++) {
        large = 1e-9 * large + 1e9;
        small = 0.99 * small + 1e-9 * p;
    }
    return large + 1e9 * small;
}

/* stops */
double small_element(int on, double p, double s[8])
{
    double u[2] = {0, 0};
#pragma polyad fixpoint
    for (int k = 0; k < 5; k++)
        for (int i = 0; i < 2; i++)
            u[i] = i == 0 ? 1e19 : 0.99 * u[i] + p;
    return u[0] + u[1];
}

/* One more step is short, but the way is long. stops */
double slow_and_cut_short(int on, double p, double s[8])
{
    double x = 0, change = 1;
#pragma polyad fixpoint
    for (int k = 0; k < 2000 && change > 1e-15; k++) {
        change = fabs(1e-4 * (p - x));
        x += 1e-4 * (p - x);
    }
    return x;
}

/* The test sees only the fast variable. stops */
double unwatched(int on, double p, double s[8])
{
    double fast = 0, lagging = 0, change;
#pragma polyad fixpoint
    do {
        change = fabs(fast - p);
        fast = p;
        lagging = 0.99 * lagging + 1e-12 * p;
    } while (change > 1e-14);
    return 1e10 * lagging;
}

/* gives: 4 2 */
double off_by_mode(int on, double p, double s[8])
{
    double x = p * p;
#pragma polyad fixpoint
    while (on == 1 && fabs(G(x)) > 1e-14)
        x -= G(x) / SLOPE(x);
    return x;
}

/* gives: 4 2 */
double off_by_flag(int on, double p, double s[8])
{
    double x = p * p;
    int done = !on;
#pragma polyad fixpoint
    while (!done) {
        x -= G(x) / SLOPE(x);
        done = fabs(G(x)) < 1e-14;
    }
    return x;
}

/* gives: 4 2 */
double off_by_change(int on, double p, double s[8])
{
    double x = p * p, change = on ? 1 : 0;
#pragma polyad fixpoint
    while (change > 1e-14) {
        change = fabs(G(x));
        x -= G(x) / SLOPE(x);
    }
    return x;
}

/* gives: 4 2 */
double off_by_real(int on, double p, double s[8])
{
    double x = p * p;
#pragma polyad fixpoint
    while (s[5] < 0 && fabs(G(x)) > 1e-14)
        x -= G(x) / SLOPE(x);
    return x;
}

/* gives: 4 2 */
double off_at_exit(int on, double p, double s[8])
{
    double x = p * p;
#pragma polyad fixpoint
    for (int k = 0;; k++) {
        if (k >= on || fabs(G(x)) < 1e-14)
            break;
        x -= G(x) / SLOPE(x);
    }
    return x;
}

/* Switched off, it takes one explicit step. gives: 4.5 2 */
double off_after_one_step(int on, double p, double s[8])
{
    double x = p, change;
#pragma polyad fixpoint
    do {
        change = fabs(p * p - 0.5 * x);
        x = 0.5 * x + p * p;
    } while (on && change > 1e-14);
    return x;
}

/* gives: 4.5 2 */
double off_in_local(int on, double p, double s[8])
{
    double x = p;
#pragma polyad fixpoint
    for (int k = 0; k < 99; k++) {
        double change = fabs(p * p - 0.5 * x);
        x = 0.5 * x + p * p;
        int stop = change < 1e-14 || !on;
        if (stop)
            break;
    }
    return x;
}

double converged_before(int on, double p, double s[8])
{
    int converged = fabs(G(s[0])) < 1e-14;
#pragma polyad fixpoint
    while (!converged) {
        s[0] -= G(s[0]) / SLOPE(s[0]);
        converged = fabs(G(s[0])) < 1e-14;
    }
    return s[0];
}

double guard_continue(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double f = G(s[0]);
        if (f < 1e-14 && f > -1e-14)
            continue;
        s[0] -= f / SLOPE(s[0]);
    }
    return s[0];
}

double guard_choice(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++)
        x = fabs(G(x)) > 1e-14 ? x - G(x) / SLOPE(x) : x;
    return s[0] = x;
}

/* The limiter and the clamp are no guards. */
double guard_zero_step(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double step = G(x) / SLOPE(x);
        if (fabs(step) < 1e-15)
            step = 0;
        if (fabs(step) > 0.5)
            step = copysign(0.5, step);
        x -= step;
        if (x < 0.1)
            x = 0.1;
    }
    return s[0] = x;
}

/* every mode */
double guard_elements(int on, double p, double s[8])
{
    int changed = 1;
#pragma polyad fixpoint
    while (changed) {
        changed = 0;
        for (int i = 0; i < 8; i++) {
            double f = G(s[i]);
            if (f * f > 1e-28) {
                s[i] -= f / SLOPE(s[i]);
                changed = 1;
            }
        }
    }
    return 0.5 * (s[0] + s[7]);
}

double guard_descent(int on, double p, double s[8])
{
    double x = s[0];
#pragma polyad fixpoint
    for (int k = 0; k < 30; k++) {
        double next = x - G(x) / SLOPE(x);
        if (fabs(G(next)) < fabs(G(x)))
            x = next;
    }
    return s[0] = x;
}

/* One element rests at its bound, and a soft threshold holds another at zero. */
double active_set(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 40; k++) {
        for (int i = 0; i < 2; i++)
            if (s[i] < 3 + i)
                s[i] -= G(s[i]) / SLOPE(s[i]);
        double y = 0.1 * s[2] + 0.1 * p;
        s[2] = fabs(y) > 1 ? y - copysign(1, y) : 0;
    }
    return s[0] + s[1] + s[2];
}

/* every mode */
double bisection(int on, double p, double s[8])
{
    double lo = 0, hi = p * p;
#pragma polyad fixpoint
    while (hi - lo > 1e-13) {
        double mid = 0.5 * (lo + hi);
        if (mid * mid * mid + mid > p)
            hi = mid;
        else
            lo = mid;
    }
    return 0.5 * (lo + hi);
}

double bisection_signs(int on, double p, double s[8])
{
    double a = 0.1, b = 3, fa = G(a);
#pragma polyad fixpoint
    for (int k = 0; k < 200; k++) {
        double c = 0.5 * (a + b), fc = G(c);
        if (fabs(fc) < 1e-13)
            return c;
        if (fa * fc > 0) {
            a = c;
            fa = fc;
        } else
            b = c;
    }
    return 0;
}

double bisection_choices(int on, double p, double s[8])
{
    double lo = 1e-3, hi = 50;
#pragma polyad fixpoint
    for (int k = 0; k < 70; k++) {
        double mid = sqrt(lo * hi), sum = mid;
        for (int i = 0; i < 2; i++)
            sum += 0.5 * mid * mid * mid;
        int below = sum < p;
        lo = below ? mid : lo;
        hi = below ? hi : mid;
    }
    return hi;
}

double bisection_one_end(int on, double p, double s[8])
{
    double x = 0, width = 3;
#pragma polyad fixpoint
    while (width > 1e-14) {
        double mid = x + (width *= 0.5);
        if (G(mid) <= 0)
            x = mid;
    }
    return x;
}

/* A value from the last trial is used afterwards: x^3, which is p - x. gives: 0.75 0.09375 */
double bisection_by_product(int on, double p, double s[8])
{
    double lo = 0, hi = 3, cube = 0;
#pragma polyad fixpoint
    while (hi - lo > 1e-13) {
        double mid = 0.5 * (lo + hi);
        cube = mid * mid * mid;
        if (signbit(cube + mid - p))
            lo = mid;
        else
            hi = mid;
    }
    return cube;
}

/* The bracket holds no root, and shrinks to its upper end. gives: 0.4 0.2 */
double bisection_at_end(int on, double p, double s[8])
{
    double lo = 0, hi = 0.1 * p * p;
#pragma polyad fixpoint
    while (hi - lo > 1e-13) {
        double mid = 0.5 * (lo + hi);
        if (G(mid) > 0)
            hi = mid;
        else
            lo = mid;
    }
    return lo;
}

double regula_falsi(int on, double p, double s[8])
{
    double a = 0, b = 2, fa = G(a), fb = G(b), c = a;
#pragma polyad fixpoint
    for (int k = 0; k < 200; k++) {
        c = (a * fb - b * fa) / (fb - fa);
        double fc = G(c);
        if (fc > 0) {
            b = c;
            fb = fc;
        } else {
            a = c;
            fa = fc;
        }
        if (fabs(fc) < 1e-13)
            break;
    }
    return c;
}

/* The residual is carried from one iteration to the next. every mode */
double safe_newton(int on, double p, double s[8])
{
    double lo = 0, hi = 4, x = s[0], f = G(x);
#pragma polyad fixpoint
    while (fabs(f) > 1e-14) {
        if (f < 0)
            lo = x;
        else
            hi = x;
        x -= f / SLOPE(x);
        if (x <= lo || x >= hi)
            x = 0.5 * (lo + hi);
        f = G(x);
    }
    return s[0] = x;
}

/* Each time step finds a root, and the last one counts. */
double bisection_in_steps(int on, double p, double s[8])
{
    double x = 0;
    for (int t = 1; t <= 3; t++) {
        double lo = 0.5 * x, hi = 4;
#pragma polyad fixpoint
        while (hi - lo > 1e-13) {
            x = 0.5 * (lo + hi);
            if (G(x) + 0.1 * (3 - t) > 0)
                hi = x;
            else
                lo = x;
        }
    }
    return x;
}

/* The estimate of the slope keeps its adjoint, which is as small as the residual. */
double updated_slope(int on, double p, double s[8])
{
    double x = s[0], slope = SLOPE(x) + p;
#pragma polyad fixpoint
    for (int k = 0; k < 99; k++) {
        double f = G(x);
        if (fabs(f) < 1e-13)
            break;
        slope += (SLOPE(x) - slope) * fmin(1, f * f * f * f);
        x -= f / slope * 0.9;
    }
    return s[0] = x;
}

/* digits: 7 */
double secant(int on, double p, double s[8])
{
    double old = s[0] + 0.1, x = s[0];
#pragma polyad fixpoint
    while (fabs(x - old) > 1e-9) {
        double next = x - G(x) * (x - old) / (G(x) - G(old));
        old = x;
        x = next;
    }
    return x;
}

/* One end stays far away. digits: 4 */
double loose_regula_falsi(int on, double p, double s[8])
{
    double a = 0, b = 5, c = 0;
#pragma polyad fixpoint
    for (int k = 0; k < 999; k++) {
        c = (a * G(b) - b * G(a)) / (G(b) - G(a));
        if (fabs(G(c)) < 1e-6)
            break;
        if (G(c) > 0)
            b = c;
        else
            a = c;
    }
    return c;
}

/* A root at zero has no scale but its bracket's. gives: 1 -1 */
double bisection_to_zero(int on, double p, double s[8])
{
    double lo = -1, hi = 2;
#pragma polyad fixpoint
    for (int k = 0; k < 80; k++) {
        double mid = 0.5 * (lo + hi);
        if (exp(mid) > p - 1)
            hi = mid;
        else
            lo = mid;
    }
    return lo;
}

/* Two unknowns, of which one is zero, and a fixed number of steps.  */
double zero_beside_one(int on, double p, double s[8])
{
#pragma polyad fixpoint
    for (int k = 0; k < 20; k++) {
        s[0] -= G(s[0]) / SLOPE(s[0]);
        s[1] = 0.1 * s[1] + 0.1 * (G(s[0] + s[1] * 1e-3) + (s[0] + 0.3 + s[1] - s[0] - 0.3) * 0.1);
    }
    return s[0] + s[1];
}

/* The solver picks its element by a table. */
double indirect(int on, double p, double s[8])
{
    static const int at[2] = {5, 2};
    for (int i = 0; i < 2; i++) {
#pragma polyad fixpoint
        for (int k = 0; k < 50; k++) {
            double f = G(s[at[i]]);
            if (k > 0 && fabs(f) < 1e-14)
                goto next;
            s[at[i]] -= f / SLOPE(s[at[i]]);
        }
    next:;
    }
    return 0.5 * (s[5] + s[2]);
}

/* A bisection within a solver. digits: 7 */
double bracket_inside(int on, double p, double s[8])
{
    double change;
#pragma polyad fixpoint
    do {
        double lo = 0, hi = 4;
#pragma polyad fixpoint
        while (hi - lo > 1e-15) {
            double mid = 0.5 * (lo + hi);
            if (G(mid) + 0.5 * (mid - s[0]) > 0)
                hi = mid;
            else
                lo = mid;
        }
        change = fabs(lo - s[0]);
        s[0] = lo;
    } while (change > 1e-13);
    return s[0];
}

/* A solver within a bisection. digits: 7 */
double bracket_outside(int on, double p, double s[8])
{
    double lo = 0, hi = 4;
#pragma polyad fixpoint
    while (hi - lo > 1e-12) {
        double mid = 0.5 * (lo + hi), y = 0;
#pragma polyad fixpoint
        while (fabs(y - G(mid)) > 1e-13)
            y = 0.5 * (y + G(mid));
        if (y > 0)
            hi = mid;
        else
            lo = mid;
    }
    return lo;
}

/* It comes from below, so its test has a sign. */
double one_sided(int on, double p, double s[8])
{
    double x = s[0] == 3 ? 0 : s[0];
#pragma polyad fixpoint
    while (G(x) < -1e-14)
        x -= 0.2 * G(x);
    return s[0] = x;
}

/* gives: 4 2 */
double direct(int on, double p, double s[8])
{
#pragma polyad fixpoint
    while (fabs(s[0] - p * p) > 1e-14)
        s[0] = p * p;
    return s[0];
}

/* gives: 4 2 */
double off_by_range(int on, double p, double s[8])
{
    double x = p * p;
#pragma polyad fixpoint
    while (p > 5 && fabs(G(x)) > 1e-14)
        x -= G(x) / SLOPE(x);
    return x;
}

/* Every third trial is the midpoint. */
double bracket_by_turns(int on, double p, double s[8])
{
    double lo = 0, hi = 3;
#pragma polyad fixpoint
    for (int k = 0; hi - lo > 1e-13; k++) {
        double mid = k % 3 ? 0.7 * lo + 0.3 * hi : 0.5 * (lo + hi);
        if (G(mid) > 0)
            hi = mid;
        else
            lo = mid;
    }
    return lo;
}

static int sign(double value)
{
    if (value > 0)
        return 1;
    return value < 0 ? -1 : 0;
}

static double excess(double x, double p)
{
    return G(x);
}

double bisection_by_calls(int on, double p, double s[8])
{
    double a = 0, b = 3, c;
    int k = 0;
#pragma polyad fixpoint
    do {
        c = a + (b - a) / 2;
        if (sign(excess(c, p)) == sign(excess(a, p)))
            a = c;
        else
            b = c;
    } while (b - a > 1e-13 && ++k < 100);
    return c;
}

/* gives: 4 2 */
double off_while_counting(int on, double p, double s[8])
{
    double x = p * p, change = 1;
    int k = 0;
#pragma polyad fixpoint
    while (on && k++ < 50 && change > 1e-14) {
        change = fabs(G(x));
        x -= G(x) / SLOPE(x);
    }
    k = 0;
#pragma polyad fixpoint
    while (k++ < on && fabs(G(x)) > 1e-14)
        x -= G(x) / SLOPE(x);
#pragma polyad fixpoint
    while (fabs(G(x)) > 1e-14 && on-- > 0)
        x -= G(x) / SLOPE(x);
    return x;
}

/* gives: 1 0 */
double vanishing_while_counting(int on, double p, double s[8])
{
    int k = 0;
#pragma polyad fixpoint
    while (fabs(s[0] - (p - 2)) > 1e-14 && ++k < 99)
        s[0] = 0.5 * (s[0] + (p - 2));
    return s[0];
}
