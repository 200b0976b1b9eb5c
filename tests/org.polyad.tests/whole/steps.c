/* Time loops, which are reversed from snapshots. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELLS = 64 };
static double flux(double left, double right) { return 0.25 * sin(left - right) * (1 + 0.1 * left); }
static void diffuse(int n, const double *u, double *v, double dt)
{
    for (int i = 0; i < n; i++) v[i] = u[i] + dt * (flux(u[(i + 1) % n], u[i]) - flux(u[i], u[(i + n - 1) % n]));
}
static double energy(int n, const double *u) { double e = 0; for (int i = 0; i < n; i++) e += u[i] * u[i] * (i + 1); return e; }

double swapped_buffers(double *x)
{
    double *u = x, *v = malloc(6 * sizeof *v), *block = v, misfit = 0;
    for (int t = 0; t < 23; t++) {
        double *old = u;
        diffuse(6, u, v, x[7]);
        u = v, v = old;
        misfit += u[t % 6] * x[8];
    }
    misfit *= u[0];
    free(block);
    return misfit;
}

typedef struct { int n; unsigned steps : 9, odd : 1; double time, *now, *next; } model;
static int advance(model *m, double until)
{
    double dt = 0.05 + 0.1 / (1 + fabs(m->now[0])), *old = m->now;
    diffuse(m->n, m->now, m->next, dt);
    m->now = m->next, m->next = old, m->steps++, m->odd ^= 1;
    return (m->time += dt * (1 + m->odd)) < until;
}
static void integrate(model *m, double until) { while (advance(m, until)) continue; }
double adaptive_in_a_callee(double *x)
{
    double spare[5], weights[2] = {x[9] * x[10], x[11]};
    model m = {5, 0, 0, 0, x, spare};
    integrate(&m, 2.01);
    weights[0] *= m.now[1];
    integrate(&m, 3.03);
    return weights[0] * weights[1] * m.now[2] * m.time + m.steps;
}

static double shot(int n, const double *speed, int source)
{
    double field[2][n], misfit = 0;
    for (int i = 0; i < n; i++) field[0][i] = (i == source) * speed[i];
    for (int t = 0; t < 9; t++) {
        diffuse(n, field[t % 2], field[1 - t % 2], speed[t % n]);
        if (t == 5 + source) break;
        if (t % 3 == 0) continue;
        misfit += energy(n, field[1 - t % 2]);
    }
    return misfit;
}
double inside_another_loop(double *x)
{
    double total = 0;
    for (int source = 0; source < 4; source++) total += sqrt(1 + shot(5, x + source, source));
    return total;
}

double marks_within_marks(double *x)
{
    double v[4], s = x[5];
    /* $AD BINOMIAL-CKP 7+1 2 1 */
    for (int month = 0; month < 7; month++) {
        int day = 0;
        /* $AD BINOMIAL-CKP 5+1 3 1 */
        do {
            diffuse(4, x, v, s);
            memcpy(x, v, sizeof v);
        } while (++day < month);
        s = cos(s * x[month % 4]);
    }
    return s;
}

typedef struct particle { double speed; int age; struct particle *next; } particle;
static double heat(const particle *p) { return p ? p->speed * p->speed + heat(p->next) : 0; }
double blocks_that_outlive_a_step(double *x)
{
    particle *all = NULL;
    double sum = 0;
    for (int t = 0; t < 19; t++) {
        particle *born = calloc(1, sizeof *born);
        int *ages = malloc((t + 1) * sizeof *ages), count = 0;
        born->speed += sin(x[t % 12] + heat(all)), born->next = all, all = born;
        for (particle **at = &all; *at;) {
            particle *p = *at;
            ages[count++] = ++p->age;
            if (p->age > 2 + t % 3) *at = p->next, sum += p->speed * ages[0], free(p);
            else p->speed *= x[ages[count - 1]] / 1.5, at = &p->next;
        }
        free(ages);
    }
    for (particle *next; all; all = next) next = all->next, sum *= 1 + all->speed, free(all);
    return sum;
}

static unsigned long seed = 5;
static double noise(void) { return (double)((seed = seed * 6364136223846793005u + 1) >> 40) / (1 << 24); }
static int reports;
int report(int step) { char line[32]; sprintf(line, "step %d", step); return reports += (int)strlen(line); }
double effects_happen_once(double *x)
{
    FILE *notes = tmpfile();
    double v[4], kick = 0;
    int forcing = 0;
    srand(3);
    for (int k = 0; k < 20; k++) fprintf(notes, "%d\n", k * k % 7);
    rewind(notes);
    for (int t = 0; t < 11; t++) {
        if (fscanf(notes, "%d", &forcing) != 1) abort();
        diffuse(4, x, v, x[5]);
        kick += noise();
        for (int i = 0; i < 4; i++) x[i] = v[i] * (0.5 + 0.1 * (rand() % 5)) + 0.1 * forcing * sin(v[0]);
        x[6] *= 1 + 0.001 * report(t);
    }
    kick += ftell(notes);
    kick += rand() % 7;
    fclose(notes);
    return x[0] * (kick + noise()) + reports;
}

static void smooth(double (*u)[CELLS], double rate)
{
    for (int i = 1; i < CELLS - 1; i++) u[1][i] = u[0][i] + rate * sin(u[0][i - 1] - 2 * u[0][i] + u[0][i + 1]);
    for (int i = 1; i < CELLS - 1; i++) u[0][i] = u[1][i];
}
double nests_in_the_steps(double *x)
{
    double u[2][CELLS], result;
    for (int i = 0; i < CELLS; i++) u[0][i] = x[i % 12] * x[i % 5];
    for (int t = 0; t < 14; t++) u[0][0] = x[t % 12], smooth(u, 0.2 * x[3]);
    result = energy(CELLS, u[0]) / 1000;
    for (int i = 0; i < CELLS; i++) u[0][i] = x[i % 12] *= 0.99;
    return result * u[0][7];
}

static double pendulum(double angle, double push) { return angle + 0.1 * sin(angle * push); }
double only_registers(double *x)
{
    double angle = x[0];
    for (int t = 0; t < 40; t++) angle = pendulum(angle, x[1]);
    for (int t = 0; t < 0; t++) angle = pendulum(angle, x[2]);
    for (int t = 0; t < 1; t++) angle = pendulum(angle, x[3]);
    return angle;
}

typedef struct { int from, to; } window;
static window widen(window w, double *x)
{
    for (int t = 0; t < 5; t++, w.to++) x[w.from] = pendulum(x[w.from], x[w.to]);
    return w;
}
static void halve(int depth, double *x)
{
    double v[3];
    /* $AD BINOMIAL-CKP 4+1 2 1 */
    for (int t = 0; t < 4; t++) {
        diffuse(3, x, v, x[4]);
        if (depth) halve(depth - 1, x);
        x[t % 3] = v[t % 3] * cos(x[1]);
    }
}
double records_and_recursion(double *x)
{
    window w = widen((window){0, 2}, x);
    halve(2, x);
    return x[w.to] * x[0];
}
