/* How libraries lay out their blocks, report errors and call their methods. */
#include <assert.h>
#include <math.h>
#include <pthread.h>
#define TERMS 4
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <signal.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/times.h>

typedef struct { int count; double *weights; } net;
static size_t bytes_of(int count) { return sizeof(net) + count * sizeof(double); }
static net *wired(net *n) { n->weights = (double *)((char *)n + sizeof *n); return n; }
double reals_behind_a_header(double *x)
{
    net *a = wired(malloc(bytes_of(TERMS))), *b = malloc(bytes_of(TERMS));
    a->count = TERMS;
    for (int k = 0; k < TERMS; k++) a->weights[k] = x[k] * x[k + 1];
    memcpy(b, a, bytes_of(TERMS));
    wired(b);
    double r = b->weights[0] * b->weights[1] + b->weights[2] * b->weights[b->count - 1];
    free(a), free(b);
    return r;
}

typedef struct { long count; double terms[]; } series;
typedef struct { long count; double terms[1]; } old_series;
double last_members_without_an_extent(double *x)
{
    const size_t bytes = sizeof(series) + 3 * sizeof(double);
    series *a = malloc(bytes), *b = malloc(bytes);
    old_series *c = malloc(bytes), *d = malloc(bytes);
    double *from = c->terms, *to = d->terms;
    a->count = c->count = 3;
    for (int k = 0; k < 3; k++) a->terms[k] = sin(x[k]), from[k] = x[k] * x[5];
    memcpy(b, a, bytes), memcpy(d, c, bytes);
    memset(a, 0, bytes);
    double r = b->terms[0] * b->terms[b->count - 1] + to[1] * to[2] + a->terms[1];
    free(a), free(b), free(c), free(d);
    return r;
}

typedef struct { int id, kind; double at, speed; } moving;
typedef struct { double density; } embedded;
static int pack_moving(double *x, char *buffer) { moving *m = (moving *)buffer; for (int k = 0; k < 3; k++) m[k] = (moving){k, 0, x[k], x[k + 3]}; return 3 * sizeof *m; }
static int pack_embedded(double *x, char *buffer) { embedded *e = (embedded *)buffer; for (int k = 0; k < 5; k++) e[k].density = x[k] * x[k]; return 5 * sizeof *e; }
static void take_moving(double *x, char *buffer) { moving *m = (moving *)buffer; for (int k = 0; k < 3; k++) x[m[k].id] *= m[2 - k].at * m[k].speed; }
static void take_embedded(double *x, char *buffer) { embedded *e = (embedded *)buffer; for (int k = 0; k < 5; k++) x[k + 6] *= e[k].density; }
static void exchange(double *x, int (*pack)(double *, char *), void (*take)(double *, char *))
{
    char *sent = malloc(100), *received = malloc(100);
    const int bytes = pack(x, sent);
    memcpy(received, sent, bytes);
    take(x, received);
    free(sent), free(received);
}
double messages_of_several_types(double *x)
{
    exchange(x, pack_moving, take_moving);
    exchange(x, pack_embedded, take_embedded);
    return x[7];
}

void (*error_hook)(const char *, int);
FILE *error_stream;
static void complain(const char *why)
{
    if (error_hook) { error_hook(why, 1); return; }
    if (!error_stream) error_stream = stderr;
    if (fileno(error_stream) >= 0) fputs(why, error_stream);
    abort();
}
static int terms(void) { return TERMS; }
static double root(double t) { assert(terms() > 1); if (t < 0) complain("negative"); return sqrt(t); }
double operands_that_may_complain(double *x) { return root(x[0]) * root(x[1]) + root(x[2]); }

typedef struct { const char *name; void (*release)(void *); } method;
typedef struct { const method *how; void *state; } solver;
typedef struct { double *work; } plain_state;
static void release_plain(void *state) { free(((plain_state *)state)->work), free(state); }
static const method plain = {"plain", release_plain};
const method *plain_method = &plain;
void release_solver(solver *s) { s->how->release(s->state), free(s); }
double methods_beside_their_like(double *x)
{
    solver *s = malloc(sizeof *s);
    plain_state *state = malloc(sizeof *state);
    s->how = plain_method, s->state = state, state->work = malloc(sizeof(double));
    *state->work = root(x[0] * x[1]);
    double r = root(*state->work);
    release_solver(s);
    return r;
}

typedef struct { double value, error; } estimate;
static void series_of(double t, estimate *e) { if (t < 9) e->value = t * t, e->error = t / 99; }
static double special(double t) { estimate e; series_of(t, &e); return e.value + e.error; }
double operands_with_locals_of_one_type(double *x)
{
    estimate own;
    series_of(x[2], &own);
    return special(x[0]) * special(x[1]) + own.value;
}

static double squared;
#define SQUARE(a) ((squared = (a)) == 0.0 ? 0.0 : squared * squared)
double macros_with_one_temporary(double *x)
{
    double own;
    return SQUARE(x[0]) / SQUARE(root(x[1])) + ((own = x[2]), own * own) * SQUARE(x[3]);
}

static void *aligned_block(size_t bytes)
{
    void *raw = malloc(bytes + 64 + sizeof raw);
    void **block = (void **)(((uintptr_t)raw + 64 + sizeof raw) & ~(uintptr_t)63);
    block[-1] = raw;
    return block;
}
static void release_aligned(void *block) { free(((void **)block)[-1]); }
double blocks_that_are_aligned_by_hand(double *x)
{
    double *values = aligned_block(2 * sizeof *values);
    int *which = aligned_block(sizeof *which);
    *which = 1, values[1] = x[0] * x[1];
    double r = sin(values[*which]);
    release_aligned(values), release_aligned(which);
    return r;
}

double timers_of_posix(double *x)
{
    struct rusage usage;
    struct tms ticks;
    getrusage(RUSAGE_SELF, &usage), times(&ticks);
    return usage.ru_utime.tv_sec < 0 || ticks.tms_utime < 0 ? 0 : x[0] * x[1];
}

typedef struct { int count; int *cells; double *shifts; } atom_plan;
typedef struct { int count; int *sent, *received; } force_plan;
static double by_atoms(void *plan, const double *x) { atom_plan *p = plan; p->shifts[0] *= x[*p->cells]; return p->shifts[0]; }
static double by_forces(void *plan, const double *x) { force_plan *p = plan; return x[*p->received]; }
double plans_behind_one_pointer(double *x)
{
    int cell = 3;
    atom_plan atoms = {1, &cell, x};
    force_plan forces = {1, &cell, &cell};
    struct { double (*run)(void *, const double *); void *plan; } all[] = {{by_atoms, &atoms}, {by_forces, &forces}};
    const double first = all[0].run(all[0].plan, x);
    return first * all[1].run(all[1].plan, x);
}

volatile sig_atomic_t interrupted;
double until_interrupted(double *x)
{
    interrupted = 0;
    for (int k = 1; k < 9 && !interrupted; k++) x[k] *= sin(x[k - 1]), interrupted = k > 4;
    return x[5];
}

struct simulation;
struct integrator { void (*step)(struct simulation *); };
struct simulation { double time; struct integrator integrator; };
static void leap(struct simulation *s) { s->time *= s->time; }
double a_member_that_takes_its_owner(double *x)
{
    struct simulation s = {x[0], {leap}};
    s.integrator.step(&s);
    return s.time;
}

/* What is not read keeps its derivative, and what is written later is never read back. */
double read_then_logged(double *x)
{
    char line[40];
    double start[3] = {x[0], x[1], x[2]}, stored[2] = {0.5, 0.25}, field[3] = {x[3], x[4], x[5]};
    FILE *file = tmpfile();
    fwrite(stored, sizeof *stored, 2, file);
    rewind(file);
    size_t count = fread(field, sizeof *field, 3, file);
    strcpy(line, "1.5 2 none");
    int which, got = sscanf(line, "%lf %d %lf", start, &which, &start[1]);
    double result = start[0] * start[1] * start[2] * got + field[0] * field[1] * field[2] * (double)count;
    snprintf(line, sizeof line, "%g", result);
    fprintf(file, "%s %g\n", line, x[6]);
    fclose(file);
    return result * atof("2.5") * x[__builtin_ctz((unsigned)which * 4)];
}

/* A string keeps its bytes, however they are spelt. */
double spelt(double *x)
{
    const char *text = "a\t\x7f\0\u00e9é\?\?/\\\"\377";
    double sum = 0;
    for (int k = 0; k < 14; k++) sum += text[k] * x[k % 12] * x[1];
    return sum * (double)sizeof "\u00e9";
}
