/* Memory that holds integers and reals, but never reads one as the other. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

double one_block(double *x)
{
    double *w = malloc(4 * sizeof *w + 4 * sizeof(int)), result;
    int *next = (int *)(w + 4);
    for (int i = 0; i < 4; i++) next[i] = 3 - i, w[i] = x[i] * x[i];
    next[next[3]] = 2;
    result = w[next[0]] * w[next[1]] * next[2];
    free(w);
    return result;
}

static double pool[512];
static size_t used;
static void *take(size_t bytes)
{
    void *block = (char *)pool + used;
    used += (bytes + 15) / 16 * 16;
    return block;
}

/* The same bytes serve for both in turn. */
double arena(double *x)
{
    double sum = 0;
    for (int round = 0; round < 3; round++) {
        used = 0;
        take(round * 40);
        int *order = take(60 * sizeof *order);
        double *w = take(60 * sizeof *w);
        memset(order, 0, 60 * sizeof *order);
        for (int i = 1; i < 60; i++) order[i] = order[i - 1] + (i % 5 == 0);
        for (int i = 0; i < 60; i++) w[i] = x[order[i]] + sum;
        for (int i = 1; i < 60; i++) w[i] = sin(w[i] * w[i - 1]);
        sum += w[order[59]];
    }
    return sum;
}

typedef struct { int is_real; union { long count; double value; const char *name; } as; } setting;
static double number(setting given) { return given.is_real ? given.as.value : (double)given.as.count; }

double tagged(double *x)
{
    setting all[3] = {{1, {.value = x[0] * x[1]}}, {0, {.count = 3}}, {1, {.value = x[2]}}}, first = all[0];
    all[0] = all[1];
    all[2].as.count = 2, all[2].is_real = 0;
    return number(first) * number(all[0]) * sin(number(all[2]) * x[3]);
}

typedef struct { size_t length, capacity; } header;
static size_t length(const double *v) { return ((const header *)v - 1)->length; }

double behind_a_header(double *x)
{
    header *h = calloc(1, sizeof *h + 60 * sizeof(double));
    double *v = (double *)(h + 1), sum = 0;
    while (h->length < 60) v[h->length] = x[h->length % 12], h->length++;
    for (size_t i = 0, n = length(v); i < n; i++) sum += v[i] * v[i];
    free(h);
    return sum;
}

/* A block that is not in use holds the address of the next. */
static double *borrow(void **spare)
{
    void *block = *spare;
    if (!block) return malloc(4 * sizeof(double));
    *spare = *(void **)block;
    return block;
}
static void hand_back(void **spare, double *block) { *(void **)block = *spare, *spare = block; }
double free_list(double *x)
{
    void *spare = NULL;
    double result = 1;
    for (int k = 0; k < 5; k++) {
        double *a = borrow(&spare), *b = borrow(&spare);
        a[0] = x[k] * result, b[0] = sin(a[0]);
        result = a[0] * b[0];
        hand_back(&spare, a), hand_back(&spare, b);
    }
    while (spare) free(borrow(&spare));
    return result;
}

/* The end of the caller's array serves for indices, and so no longer has its slopes. */
static void number_off(int *order) { for (int i = 0; i < 4; i++) order[i] = 3 - i; }
double indices_in_the_work_array(double *x)
{
    int *order = (int *)(x + 10);
    double last = x[11];
    number_off(order);
    return x[order[0]] * x[order[2]] * last;
}
