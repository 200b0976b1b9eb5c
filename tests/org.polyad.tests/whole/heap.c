/* Data that owns pointers. */
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(size_t bytes)
{
    void *block = malloc(bytes);
    if (!block) { fprintf(stderr, "no room for %zu bytes\n", bytes); exit(2); }
    return block;
}
static void *zeroed(size_t count, size_t size) { return memset(checked(count * size), 0, count * size); }
static void *duplicate(const void *from, size_t bytes) { void *to = checked(bytes); memcpy(to, from, bytes); return to; }

typedef struct node { double key; struct node *left, *right; } node;
static void insert(node **at, double key)
{
    while (*at) at = key < (*at)->key ? &(*at)->left : &(*at)->right;
    *at = zeroed(1, sizeof **at);
    (*at)->key = key;
}
static double consume(node *t)
{
    if (!t) return 0.5;
    double r = sin(consume(t->left)) * t->key + consume(t->right);
    free(t);
    return r;
}
double tree(double *x)
{
    node *top = NULL;
    for (int k = 0; k < 8; k++) insert(&top, x[k] * x[k + 1]);
    return consume(top);
}

typedef struct link { struct link *next; } link;
typedef struct { double mass; link chain; double speed[]; } body;
double intrusive_list(double *x)
{
    link *head = NULL;
    double s = 0;
    for (int k = 0; k < 3; k++) {
        body *b = malloc(sizeof *b + 2 * sizeof(double));
        b->mass = x[k], b->speed[0] = x[k + 3], b->speed[1] = x[k + 6];
        b->chain.next = head, head = &b->chain;
    }
    while (head) {
        body *b = (body *)((char *)head - offsetof(body, chain));
        head = head->next;
        s = s * b->mass + b->speed[0] * b->speed[1];
        free(b);
    }
    return s;
}

typedef struct { int rows; double *data; } matrix;
static matrix *fresh(int rows) { matrix *m = checked(sizeof *m); m->rows = rows; m->data = zeroed(rows, sizeof(double)); return m; }
static void drop(matrix *m) { free(m->data); free(m); }
static matrix *mapped(const matrix *a, double by) { matrix *m = fresh(a->rows); for (int i = 0; i < a->rows; i++) m->data[i] += sin(by * a->data[i]); return m; }
static matrix *joined(matrix *a, matrix *b) { for (int i = 0; i < a->rows; i++) a->data[i] *= b->data[i]; drop(b); return a; }
double objects(double *x)
{
    matrix *m = fresh(4);
    int *order = zeroed(4, sizeof *order);
    memcpy(m->data, x, 4 * sizeof *x);
    for (int step = 0; step < 3; step++) {
        matrix *next = joined(mapped(m, x[5]), mapped(m, x[6 + order[step]]));
        drop(m), m = next;
    }
    double *copy = duplicate(m->data, 4 * sizeof *x), r = copy[1] * copy[3];
    memmove(x + 1, x, 5 * sizeof *x), memmove(x + 6, x + 7, 3 * sizeof *x), memset(x + 10, 0, sizeof *x);
    drop(m), free(copy), free(order);
    return r;
}

typedef struct { size_t length, room; matrix *items; double *sums; } list;
static void append(list *l, double *data)
{
    if (l->length == l->room) {
        l->room = 2 * l->room + 1;
        l->items = realloc(l->items, l->room * sizeof *l->items);
        l->sums = realloc(l->sums, l->room * sizeof *l->sums);
    }
    l->items[l->length] = (matrix){1, data};
    l->sums[l->length] = *data * (l->length ? l->sums[l->length - 1] : 1);
    l->length++;
}
double growing(double *x)
{
    list l = {0};
    double s = 0;
    for (int k = 0; k < 9; k++) append(&l, x + k);
    l.sums = realloc(l.sums, 7 * sizeof *l.sums);
    for (int k = 0; k < 7; k++) s += l.sums[k] * (*l.items[k + 1].data *= 1.5);
    free(l.items), free(l.sums);
    return s;
}

static double **grid(int low, int high, int columns)
{
    double **m = (double **)malloc((high + 1) * sizeof *m + (high + 1) * columns * sizeof **m);
    double *data = (double *)(m + (high + 1));
    for (int i = low; i <= high; i++) m[i] = data + (i - low) * columns;
    return m;
}
double rows_in_one_block(double *x)
{
    double **a = grid(1, 3, 3), d = 1;
    for (int k = 0; k < 9; k++) a[1 + k / 3][k % 3] = x[k];
    for (int k = 1; k <= 3; k++) {
        for (int i = k + 1; i <= 3; i++)
            if (fabs(a[i][k - 1]) > fabs(a[k][k - 1])) { double *t = a[i]; a[i] = a[k]; a[k] = t; }
        for (int i = k + 1; i <= 3; i++)
            for (int j = 2; j >= k - 1; j--) a[i][j] -= a[i][k - 1] / a[k][k - 1] * a[k][j];
        d *= a[k][k - 1];
    }
    free(a);
    return d;
}

static int ascending(const void *a, const void *b) { return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b); }
static int by_first(const void *a, const void *b) { return ascending((*(matrix *const *)a)->data, (*(matrix *const *)b)->data); }
double sorted(double *x)
{
    matrix m[3] = {{1, x + 7}, {1, x + 8}, {1, x + 9}}, *all[] = {m, m + 1, m + 2};
    qsort(all, 3, sizeof *all, by_first);
    *all[0]->data *= *all[1]->data;
    qsort(x, 7, sizeof *x, ascending);
    return x[3] * x[8];
}

typedef struct { enum { NUMBER, PAIR } tag; union { double number; struct { double *first, *second; } pair; } as; } cell;
static double worth(const cell *c) { return c->tag == NUMBER ? c->as.number : *c->as.pair.first * *c->as.pair.second; }
double tagged(double *x)
{
    cell c[3] = {{NUMBER, {x[0]}}, {PAIR, {.pair = {x + 1, x + 2}}}};
    c[2] = c[1], c[1] = c[0], c[0].as.number *= x[3];
    return worth(c) * worth(c + 1) * worth(c + 2);
}

typedef struct { int id; double at[2]; unsigned alive : 1; char name[5]; } particle;
double cleared(double *x)
{
    particle p[3], *q = calloc(3, sizeof *q);
    double s = 0;
    for (int round = 0; round < 2; round++) {
        double sums[3] = {0};
        memset(p, 0, sizeof p);
        for (int k = 0; k < 3; k++) p[k].at[round] += x[k] * x[k + 3], p[k].alive = 1, strcpy(p[k].name, "ion");
        memcpy(q, p + 1, 2 * sizeof *p);
        memcpy(&q[2].at, p[0].at, sizeof p[0].at);
        for (int k = 0; k < 3; k++) sums[k] += q[k].at[0] + q[k].at[1] * s + q[k].alive + strlen(q[k].name);
        s += sums[0] * sums[1] * sums[2];
    }
    free(q);
    return s;
}

typedef struct { void *items; size_t size, count; } vector;
static void push(vector *v, const void *item)
{
    v->items = realloc(v->items, (v->count + 1) * v->size);
    memcpy((char *)v->items + v->count++ * v->size, item, v->size);
}
static void *item(vector *v, size_t k) { return (char *)v->items + k * v->size; }
double untyped_container(double *x)
{
    vector v = {NULL, sizeof(double), 0};
    for (int k = 0; k < 4; k++) { double t = x[k] * x[k + 1]; push(&v, &t); }
    double r = *(double *)item(&v, 1) * *(double *)item(&v, 3);
    free(v.items);
    return r;
}

double aligned(double *x)
{
    char *raw = malloc(4 * sizeof(double) + 32);
    double *u = (double *)(((size_t)raw + 31) & ~(size_t)31), r;
    for (int k = 0; k < 4; k++) u[k] = x[k] * x[k + 1];
    r = u[0] * u[3];
    free(raw);
    return r;
}
