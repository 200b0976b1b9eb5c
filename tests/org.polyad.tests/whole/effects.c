/* Code that touches no derivative is run once. */
#define _POSIX_C_SOURCE 200809L
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <omp.h>

static double now(void) { struct timespec t; clock_gettime(CLOCK_MONOTONIC, &t); return t.tv_sec + 1e-9 * t.tv_nsec; }
static double wall(void) { struct timeval t; gettimeofday(&t, NULL); return t.tv_sec + 1e-6 * t.tv_usec; }
double seconds[2];
double timers(double *x)
{
    double start = now(), other = wall();
    clock_t ticks = clock();
    x[0] *= x[1];
    seconds[0] += now() - start, seconds[1] += wall() - other + (double)(clock() - ticks) / CLOCKS_PER_SEC;
    return x[0] * x[2];
}

static void say(FILE *to, const char *format, ...)
{
    char text[80];
    va_list more;
    va_start(more, format);
    vsnprintf(text, sizeof text, format, more);
    va_end(more);
    fprintf(to, "[%s] %s\n", __func__, text);
}
double logging(double *x)
{
    FILE *log = tmpfile();
    double s = 0;
    assert(log && x[0] > 0);
    for (int k = 0; k < 3; k++) {
        s += x[k] * x[k + 1];
        say(log, "step %d: %g", k, s);
        fwrite(x, sizeof *x, 2, log);
    }
    rewind(log);
    int first = fgetc(log);
    fclose(log);
    if (!isfinite(s) || s > DBL_MAX) printf("%s: %g\n", strerror(errno), s);
    return s * first;
}

double settings_and_log(double *x)
{
    char name[16];
    double gain;
    int count;
    if (sscanf("2.5 3", "%lf %d", &gain, &count) != 2) return 0;
    snprintf(name, sizeof name, "run%d", count);
    double r = gain * x[count] * x[strlen(name)] * atof("1.5");
    if (r < 0) fprintf(stderr, "negative: %g\n", r);
    return r;
}

static double total(int count, ...)
{
    va_list more;
    double s = 0;
    va_start(more, count);
    while (count--) s += va_arg(more, double);
    va_end(more);
    return s;
}
double passive_arguments(double *x) { return x[0] * x[1] * total(2, 1.5, 2.5); }

typedef void monitor(int step, double residual, void *user);
monitor *on_step;
static void count_steps(int step, double residual, void *user) { *(int *)user += step + (residual > 0); }
double hooks(double *x)
{
    int steps = 0;
    on_step = count_steps;
    for (int k = 0; k < 3; k++) {
        x[k] *= x[k + 1];
        if (on_step) on_step(k, x[k], &steps);
    }
    return x[0] * steps;
}

double partial_sums(double *x)
{
    int threads = omp_get_max_threads();
    double *part = calloc(threads, sizeof *part), s = 0, t = 0;
#pragma omp parallel
    {
        int me = omp_get_thread_num();
#pragma omp for reduction(+ : t)
        for (int k = 0; k < 8; k++) part[me] += x[k] * x[k + 1], t += x[k];
    }
    for (int k = 0; k < threads; k++) s += part[k];
    free(part);
    return s * t;
}

double library_generator(double *x)
{
    srand(3);
    uint32_t bits = 0x3f800000u | (uint32_t)rand() >> 9;
    float noise;
    memcpy(&noise, &bits, sizeof noise);
    errno = 0;
    return x[0] * x[1] * noise * (rand() % 7 + abs(-2)) + (errno == EDOM);
}
