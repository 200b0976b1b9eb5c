/* Calls one function and its derivative for Harness.java, with every array between guard pages.
 *
 * Messages on the standard streams are made of doubles.
 *   request: command, seconds allowed, length, words
 *   reply:   0, length, words; or 1, 3, slot, level, index after an access outside an array
 * "Values" are the elements of every slot in order, and then the result; "derivatives" likewise. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum {
    SHAPE,          /* guard before?, slots, {kind, width, levels, {first, length}...}... -> nothing */
    FILL,           /* slot, slots, count, each slot as a size, each element's r -> elements */
    ORIGINAL,       /* values -> values */
    DERIVATIVE,     /* values, derivatives -> values, derivatives */
    TIME_ORIGINAL,  /* values -> seconds, runs, extra bytes */
    TIME_DERIVATIVE, /* values, derivatives -> seconds, runs, extra bytes */
    GRADIENTS,      /* forward?, rows, output's place, inputs, their places, values... -> {output, slopes}... */
    PREPARE,        /* values -> the number of reals found for each slot, values */
    SPENT           /* nothing -> the processor's seconds for the last call in a copy */
};
enum { SIGNED, UNSIGNED, REAL };
enum { MOST_LEVELS = 8, WIDE_GUARD = 1 << 26, NARROW_GUARD = 1 << 16, MOST_LOG_BYTES = 1 << 24 };

typedef void Caller(void **values, void **derivatives, double *scalars);
Caller polyad_original, polyad_derivative;
void polyad_set_globals(void **values, void **derivatives), polyad_get_globals(void **values, void **derivatives);
double polyad_fill(int slot, long k, double r, const double *sizes);

/* Rows of equal length in one mapping, with a guard around each. All but the last level hold pointers. */
typedef struct {
    char *base;
    long rows, first, length, width, guard, stride, padding;
} Level;

typedef struct {
    int kind, depth;
    Level levels[MOST_LEVELS];
    Level structs; /* The array of structs of which this is the shortest member, if any. */
    long per_struct;
} Array;

/* The slots' values, and then their derivatives. */
static Array *arrays;
static void **pointers;
static int slot_count, guards_before;
static int input, output;
static sigjmp_buf resume;
static volatile sig_atomic_t resumable;

/* What a copy of the process tells the harness. */
static volatile struct { int has_left; double seconds, extra_bytes; } *shared;

static double spent;

static void carry(int in, int sets);

static void leave(void) {
    shared->has_left = 1;
    _exit(0);
}

static void *need(void *memory) {
    if (memory && memory != MAP_FAILED) return memory;
    fputs("out of memory\n", stderr);
    _exit(1);
}

static void transfer(int out, double *words, long count) {
    char *bytes = (char *)words;
    for (long left = count * sizeof *words, done; left > 0; left -= done, bytes += done)
        if ((done = out ? write(output, bytes, left) : read(input, bytes, left)) <= 0) _exit(0);
}

static void reply(int status, double *words, long count) {
    transfer(1, (double[]){status, count}, 2);
    transfer(1, words, count);
}

static long extent(const Level *level) { return level->guard + level->rows * level->stride; }
static char *row(const Level *level, long at) { return level->base + level->guard + at * level->stride + level->padding; }
static char *origin(const Level *level, long at) { return row(level, at) - level->first * level->width; }

static void map(Level *level, int guard_before) {
    long page = sysconf(_SC_PAGESIZE), bytes = level->length * level->width, pages = (bytes + page - 1) / page * page;
    level->guard = level->rows > 1 ? NARROW_GUARD : WIDE_GUARD;
    level->stride = pages + level->guard;
    level->padding = guard_before ? 0 : pages - bytes;
    level->base = need(mmap(0, extent(level), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    for (long at = 0; at < level->rows && pages > 0; at++)
        if (mprotect(row(level, at) - level->padding, pages, PROT_READ | PROT_WRITE)) need(0);
}

static const double *shape_array(Array *array, const double *words, int guard_before) {
    array->structs = (Level){0};
    array->kind = *words++;
    long width = *words++, rows = 1;
    array->depth = *words++;
    if (array->depth > MOST_LEVELS) need(0);
    for (int at = 0; at < array->depth; at++, words += 2) {
        Level *level = &array->levels[at];
        *level = (Level){.rows = rows, .first = words[0], .length = words[1]};
        level->width = at + 1 < array->depth ? (long)sizeof(void *) : width;
        map(level, guard_before);
        rows *= level->length;
    }
    return words;
}

static void shape(const double *words) {
    for (int at = 0; at < 2 * slot_count; at++) {
        for (Level *level = arrays[at].levels; level < arrays[at].levels + arrays[at].depth; level++)
            munmap(level->base, extent(level));
        if (arrays[at].structs.base) munmap(arrays[at].structs.base, extent(&arrays[at].structs));
    }
    guards_before = words[0];
    slot_count = words[1];
    arrays = need(realloc(arrays, (2 * slot_count + 1) * sizeof *arrays));
    pointers = need(realloc(pointers, (2 * slot_count + 1) * sizeof *pointers));
    const double *next = words + 2;
    for (int at = 0; at < 2 * slot_count; at++) {
        next = shape_array(&arrays[at], at == slot_count ? words + 2 : next, words[0]);
        pointers[at] = origin(arrays[at].levels, 0);
    }
}

#define MOVE(type, via) \
    for (long k = 0; k < count; k++) \
        if (in) ((type *)memory)[k] = (via)words[k]; \
        else words[k] = ((type *)memory)[k]

static void move_row(int in, int kind, long width, void *memory, double *words, long count) {
    if (kind == REAL && width == sizeof(float)) { MOVE(float, double); }
    else if (kind == REAL && width == sizeof(double)) { MOVE(double, double); }
    else if (kind == REAL) { MOVE(long double, double); }
    else if (width == 8) { MOVE(int64_t, int64_t); }
    else if (width == 4 && kind == SIGNED) { MOVE(int32_t, int64_t); }
    else if (width == 4) { MOVE(uint32_t, int64_t); }
    else if (width == 2 && kind == SIGNED) { MOVE(int16_t, int64_t); }
    else if (width == 2) { MOVE(uint16_t, int64_t); }
    else if (kind == SIGNED) { MOVE(int8_t, int64_t); }
    else { MOVE(uint8_t, int64_t); }
}

/* A function may have swapped the rows of a table, so they are read back through its pointers. */
static double *move_level(int in, const Array *array, int depth, long at, char *start, double *words) {
    const Level *level = &array->levels[depth];
    void **table = (void **)(start + level->first * level->width);
    if (depth + 1 == array->depth) {
        move_row(in, array->kind, level->width, table, words, level->length);
        return words + level->length;
    }
    for (long k = 0; k < level->length; k++) {
        if (in) table[k] = origin(level + 1, at * level->length + k);
        words = move_level(in, array, depth + 1, at * level->length + k, table[k], words);
    }
    return words;
}

/* Copies the values, and perhaps the derivatives, from a message into the arrays or back. */
static void move(int in, int sets, double *words, double *scalars) {
    if (!in) polyad_get_globals(pointers, pointers + slot_count), carry(0, sets);
    for (int set = 0; set < sets; set++, words++) {
        for (int at = set * slot_count; at < (set + 1) * slot_count; at++)
            words = move_level(in, &arrays[at], 0, 0, pointers[at], words);
        if (in) scalars[set] = *words;
        else *words = scalars[set];
    }
    if (in) polyad_set_globals(pointers, pointers + slot_count), carry(1, sets);
}

/* Points a struct's member at a slot, or else copies the slot into the member or back. */
void polyad_attach(void *member, void *slot, unsigned long size, int is_pointer, int in) {
    if (is_pointer) memcpy(member, &slot, sizeof slot);
    else memcpy(in ? member : slot, in ? slot : member, size);
}

/* Zeros for one struct, with a guard behind. */
void *polyad_room(unsigned long size) {
    Level level = {.rows = 1, .length = 1, .width = size};
    map(&level, 0);
    return row(&level, 0);
}

/* Counts the structs that some members' slots fill, each given by its number and its elements in one struct.
   Unless the array is part of another struct, it gets guarded memory. */
long polyad_structs(void *array, int is_pointer, unsigned long size, void **table, int count, const long *members) {
    Array *shortest = 0;
    long fewest = 0;
    for (int at = 0; at < count; at++) {
        Array *member = &arrays[table - pointers + members[2 * at]];
        member->per_struct = members[2 * at + 1];
        long length = (member->levels->first + member->levels->length) / member->per_struct;
        if (!shortest || length < fewest) shortest = member, fewest = length;
    }
    if (is_pointer && shortest) {
        if (!shortest->structs.base) {
            shortest->structs = (Level){.rows = 1, .length = fewest, .width = size};
            map(&shortest->structs, guards_before);
        }
        memcpy(array, &(void *){row(&shortest->structs, 0)}, sizeof(void *));
    }
    return fewest;
}

/* The memory of a contiguous slot, given its entry among the values or the derivatives. */
long polyad_span(void **slot, char **start) {
    const Level *level = arrays[slot - pointers].levels;
    *start = row(level, 0);
    return level->length * level->width;
}

static void on_fault(int number, siginfo_t *info, void *context) {
    char *address = info->si_addr;
    for (int at = 0; at < 2 * slot_count; at++)
        for (int depth = -1; depth < arrays[at].depth; depth++) {
            const Level *level = depth < 0 ? &arrays[at].structs : &arrays[at].levels[depth];
            if (address < level->base || address >= level->base + extent(level)) continue;
            long nearest = fmax(0, fmin(level->rows - 1, (address - level->base - level->guard / 2) / level->stride));
            double index = floor((double)(address - origin(level, nearest)) / level->width);
            if (depth < 0) index = (index + (index >= 0)) * arrays[at].per_struct - (index >= 0);
            reply(1, (double[]){at % slot_count, fmax(0, depth), index}, 3);
            if (resumable) siglongjmp(resume, 1);
            leave();
        }
    signal(number, SIG_DFL);
    raise(number);
    (void)context;
}

double polyad_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + 1e-9 * time.tv_nsec;
}

static double peak_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss;
#else
    /* Linux's ru_maxrss starts at that of the process which forked this one. */
    char line[256];
    double kibibytes = usage.ru_maxrss;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status)) sscanf(line, "VmHWM: %lf", &kibibytes);
    if (status) fclose(status);
    return 1024 * kibibytes;
#endif
}

#ifdef POLYAD_OBJECTS
#include "polyad_objects.c"
#else
static void carry(int in, int sets) {}
static void prepare(double *words, long count) {}
static void warm_up(void) {}
static int enter_copy(void) { return 1; }
static const int surveyed = 0;
#endif

/* Set by a caller that times only part of what it does. */
double polyad_own_seconds;

/* Seven runs; fewer of a function that takes seconds, and more of a quick one. */
static void time_calls(Caller *call, int sets, double *words) {
    double scalars[2], best = INFINITY;
    move(1, sets, words, scalars);
    double before = peak_bytes(), began = polyad_now();
    int runs = 0;
    for (; runs < 2 || polyad_now() - began < (runs < 7 ? 5 : 0.2); runs++) {
        shared->seconds = -1;
        if (enter_copy()) {
            move(1, sets, words, scalars);
            if (surveyed) warm_up(), before = peak_bytes();
            double start = polyad_now();
            call(pointers, pointers + slot_count, scalars);
            shared->seconds = polyad_own_seconds > 0 ? polyad_own_seconds : polyad_now() - start;
            if (surveyed) shared->extra_bytes = peak_bytes() - before, leave();
        }
        if (shared->seconds < 0) return; /* The copy has told of an access outside an array. */
        best = fmin(best, shared->seconds);
    }
    reply(0, (double[]){fmax(best, 1e-9), runs, surveyed ? shared->extra_bytes : peak_bytes() - before}, 3);
}

static void call_once(Caller *call, int sets, double *words, long count) {
    double scalars[2];
    if (!enter_copy()) return;
    move(1, sets, words, scalars);
    call(pointers, pointers + slot_count, scalars);
    move(0, sets, words, scalars);
    reply(0, words, count);
    if (surveyed) leave();
}

/* For slots of one element each. Takes one sweep for each row, or one for each input if it goes forward. */
static void gradients(const double *words) {
    long forward = words[0], rows = words[1], of = words[2], inputs = words[3], width = slot_count + 1;
    const double *wrt = words + 4, *values = wrt + inputs;
    double *results = need(malloc(rows * (1 + inputs) * sizeof *results)), *result = results;
    double state[2 * width], *derivatives = state + width, scalars[2];
    for (long at = 0; at < rows; at++, values += width, result += 1 + inputs) {
        for (long sweep = 0; sweep < (forward ? inputs : 1); sweep++) {
            memcpy(state, values, width * sizeof *state);
            memset(derivatives, 0, width * sizeof *state);
            derivatives[forward ? (long)wrt[sweep] : of] = 1;
            move(1, 2, state, scalars);
            polyad_derivative(pointers, pointers + slot_count, scalars);
            move(0, 2, state, scalars);
            if (forward) result[1 + sweep] = derivatives[of];
        }
        result[0] = state[of];
        for (long k = 0; !forward && k < inputs; k++) result[1 + k] = derivatives[(long)wrt[k]];
    }
    reply(0, results, result - results);
    free(results);
}

static void fill(double *words) {
    double *sizes = words + 3, *elements = sizes + (long)words[1];
    for (long k = 0; k < words[2]; k++) elements[k] = polyad_fill(words[0], k, elements[k], sizes);
    reply(0, elements, words[2]);
}

/* Keeps the function away from the messages, and from filling the disk. */
static void isolate(void) {
    input = dup(0), output = dup(1);
    int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, 0), dup2(nowhere, 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    struct rlimit size;
    getrlimit(RLIMIT_FSIZE, &size);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MOST_LOG_BYTES, size.rlim_max});
    signal(SIGXFSZ, SIG_IGN);
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, 0), sigaction(SIGBUS, &action, 0);
}

int main(void) {
    static double head[3], *words;
    shared = need(mmap(0, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
    isolate();
    for (;;) {
        sigsetjmp(resume, 1);
        alarm(0);
        transfer(0, head, 3);
        long count = head[2];
        words = need(realloc(words, (count + 1) * sizeof *words));
        transfer(0, words, count);
        alarm(head[1]);
        resumable = head[0] == ORIGINAL;
        switch ((int)head[0]) {
        case SHAPE: shape(words), reply(0, words, 0); break;
        case FILL: fill(words); break;
        case ORIGINAL: call_once(polyad_original, 1, words, count); break;
        case DERIVATIVE: call_once(polyad_derivative, 2, words, count); break;
        case TIME_ORIGINAL: time_calls(polyad_original, 1, words); break;
        case TIME_DERIVATIVE: time_calls(polyad_derivative, 2, words); break;
        case GRADIENTS: gradients(words); break;
        case PREPARE: alarm(0), prepare(words, count); break;
        case SPENT: reply(0, &spent, 1); break;
        }
    }
}
