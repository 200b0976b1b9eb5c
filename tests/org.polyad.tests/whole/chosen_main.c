#include "advance_b.h"
#include "advance_d.h"
#include "apply_b.h"
#include "make_b.h"
#include "observe_b.h"
#include "observe_d.h"
#include "peek_b.h"
#include "shift_b.h"
#include "shift_d.h"
#include "spring_b.h"
#include "weight_b.h"
#include "weight_d.h"
#include "widen_b.h"
#include "widen_d.h"

const char *complaint;
double scaled(double t, void *data);
static double unknown(double t, void *data) { return t; }

static void members(void)
{
    double load[2] = {0, 7}, gravityb = 1;
    item second = {3, {0, 5}, load, NULL}, first = {1, {0, 2}, load, &second};
    item secondb = {0}, firstb = {.next = &secondb};
    NEAR(weight_b(&first, &firstb, &gravityb, 1), 28 + 210);
    NEAR(firstb.mass, 28), NEAR(gravityb, 1 + 14 + 105), NEAR(firstb.at[1], 0), NEAR(secondb.mass, 0);
    item firstd = {.at = {0, 1}, .mass = 100};
    double value;
    NEAR(weight_d(&first, &firstd, &value), 14);
}

static void globals(void)
{
    double data[2] = {1, 2}, datab[2] = {0}, historyb[2] = {1, 10}, tb = 0;
    range limitsb = {0};
    field = data;
    RUNS(observe_b(3, &tb, datab, historyb, &limitsb));
    NEAR(history[0], 30), NEAR(tb, 10), NEAR(datab[1], 15), NEAR(limitsb.high, 6), NEAR(historyb[0], 10), NEAR(historyb[1], 0);
    RUNS(observe_d(3, 1, datab, historyb, &limitsb));
    NEAR(historyb[0], 10 + 225 + 36), NEAR(historyb[1], 10);
    int count = 0;
    datab[0] = 0;
    historyb[0] = 0;
    NEAR(peek_b(data, datab, &count, historyb, 1), 1);
    NEAR(datab[0], 1), NEAR(historyb[0], 1);
}

static void results(void)
{
    range r = {2, 3}, rb = {0}, seed = {1, 10}, value;
    double byb = 0, *made;
    NEAR(widen_b(r, &rb, 5, &byb, &seed).high, 6);
    NEAR(rb.low, 35), NEAR(rb.high, 20), NEAR(byb, 2);
    NEAR(widen_d(r, &seed, 5, 1, &value).high, 23);
    NEAR(value.low, 10);
    double *madeb = &byb;
    FAILS(make_b(3, &byb, &made, &madeb), "other data");
    free(made);
}

static void overlaps(void)
{
    double x[3] = {2, 3, 5}, xb[3] = {1, 1, 0}, other[3] = {0};
    RUNS(shift_b(2, x, xb, x, xb));
    NEAR(xb[0], 3), NEAR(xb[1], 7), NEAR(xb[2], 3);
    OVERLAPS(shift_b(2, x, xb, x + 1, other));
    OVERLAPS(shift_d(2, x, xb, x, other));
    double u = 3, v = 0, ud = 1, vd = 0;
    buffers b = {&u, &v}, bd = {&ud, &vd};
    RUNS(advance_d(&b, &bd));
    EXPECT(b.now == &v), NEAR(*bd.now, 6);
    OVERLAPS(shift_b(2, x, xb, other, x));
}

static void functions(void)
{
    double tb = 0, factor = 3;
    model *m = model_new(2, 1), *other = model_new(1, 0);
    NEAR(spring_b(m, 2, &tb, 1), 64);
    NEAR(tb, 128);
    model_free(m), model_free(other), tb = 0;
    NEAR(apply_b(scaled, &factor, 2, &tb, 1), 12);
    NEAR(tb, 12);
    FAILS(apply_b(unknown, NULL, 2, &tb, 1), "derivative is not known");
}

int main(void)
{
    members(), globals(), results(), overlaps(), functions();
    return 0;
}
