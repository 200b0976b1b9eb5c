#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "form_b.h"
#include "form_bv.h"
#include "image_j.h"
#include "norm_b.h"
#include "norm_d.h"
#include "norm_h.h"
#include "product_b.h"
#include "product_d.h"
#include "root_b.h"
#include "root_d.h"
#include "solve_b.h"
#include "solve_d.h"
#include "strided_b.h"

#define EXPECT(holds) (void)((holds) || (printf("line %d: %s\n", __LINE__, #holds), failures++))
#define NEAR(found, wanted) EXPECT(fabs((found) - (wanted)) < 1e-9)

static int failures;
const char *last_failure;

static void norms(void)
{
    static const double scales[] = {0, 1e-300, 1, 1e300};
    for (int at = 0; at < 4; at++) {
        double x[] = {3 * scales[at], 4 * scales[at]}, xb[2] = {0}, xd[] = {1e20, 0}, product[2] = {0}, value;
        norm_b(2, x, xb, 1e20);
        NEAR(xb[1] / 1e20, at ? 0.8 : 0);
        NEAR(norm_d(2, x, xd, &value) / 1e20, at ? 0.6 : 0);
        last_failure = NULL;
        norm_h(2, x, xd, xb, product, 1);
        EXPECT(at ? !last_failure : last_failure && strstr(last_failure, "no second derivatives"));
    }
}

static void zero_factors(void)
{
    double unset = NAN, zero = 0, two = 2, three = 3, one = 1, c = NAN, cd = NAN, ab = 0, bb = 0, cb = 1;
    product_d(1, 0, &two, &one, &three, &one, &c, &cd);
    EXPECT(c == 6 && cd == 5);
    c = NAN;
    product_b(1, 0, &two, &ab, &three, &bb, &c, &cb);
    EXPECT(c == 6 && ab == 3 && bb == 2 && cb == 0);
    cb = 1;
    product_b(0, 2, &unset, &ab, &unset, &bb, &c, &cb);
    EXPECT(c == 12 && ab == 3 && bb == 2 && cb == 2);
    solve_b(0, &zero, &ab, &c, &cb);
    EXPECT(c == 0 && ab == 3 && cb == 0);
    solve_d(0, &zero, &one, &c, &cd);
    EXPECT(c == 0 && cd == 0);
}

static void failed_factorisation(void)
{
    for (int careful = 0; careful < 2; careful++) {
        double a[] = {1, 2, 7, 4}, ab[4] = {0}, otherb = 0, again[] = {1, 2, 7, 4}, ad[] = {1, 1, 1, 1}, value;
        struct model m = {2, a}, mb = {2, ab}, same = {2, again}, md = {2, ad};
        root_b(&m, &mb, careful, 3, &otherb, 1);
        double slope = root_d(&same, &md, careful, 3, 1, &value);
        EXPECT(careful ? otherb == 6 && ab[0] == 0 && ab[3] == 0 && slope == 6 : isnan(ab[0]) && isnan(slope));
        EXPECT(ab[2] == 0 && ad[2] == 1);
    }
}

static void sharing(void)
{
    double a[] = {1, 2, 3, 4}, ab[4] = {0}, wide[8] = {0}, seeds[] = {1, 2};
    last_failure = NULL;
    form_b(2, a, ab, a, ab, 1);
    EXPECT(ab[0] == 2 && ab[1] == 5 && ab[2] == 0 && ab[3] == 2);
    form_bv(2, a, wide, a, wide, seeds, 2);
    for (int i = 0; i < 8; i++)
        EXPECT(wide[i] == ab[i / 2] * seeds[i % 2]);
    EXPECT(!last_failure);

    double *x = malloc(4 * sizeof *x), *xb = malloc(4 * sizeof *x);
    x[0] = 2, x[3] = 3, xb[0] = 1, xb[1] = 7, xb[3] = 0;
    strided_b(2, 3, x, xb);
    EXPECT(x[0] == 24 && xb[0] == 24 && xb[1] == 7 && xb[3] == 8);
    free(x), free(xb);
}

static void jacobian(void)
{
    double a[2][2] = {{1, 2}, {3, 4}}, x[] = {5, 6}, y[2], entries[4];
    image_j(2, a, x, y, entries);
    EXPECT(y[1] == 78 && entries[0] == 2 && entries[1] == 4 && entries[2] == 6 && entries[3] == 8);
}

int main(void)
{
    norms();
    zero_factors();
    failed_factorisation();
    sharing();
    jacobian();
    return failures > 0;
}
