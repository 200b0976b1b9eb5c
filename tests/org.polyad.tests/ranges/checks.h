/* Included before every file of these programs. A failure returns, and leaves its message here. */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const char *complaint;
#define POLYAD_FAIL(message) (complaint = (message))
#define POLYAD_MIN_PARALLEL_WORK 0

#define EXPECT(test) \
  ((test) ? (void)0 : (printf("line %d: %s; complaint: %s\n", __LINE__, #test, complaint), exit(1)))
#define RUNS(call) (complaint = "", (void)(call), EXPECT(!*complaint))
#define FAILS(call, words) (complaint = "", (void)(call), EXPECT(strstr(complaint, words)))
#define OVERLAPS(call) FAILS(call, "overlaps another array")
#define NEAR(a, b) EXPECT(fabs((a) - (b)) <= 1e-6 * (1 + fabs(b)))

static inline void fill(double *array, int count) {
  for (int k = 0; k < count; k++) array[k] = 0.5 + k * 7 % 11 / 10.0;
}

/* The gradient of an expression by count elements, which it may overwrite, is the given one. */
#define GRADIENT(value, array, count, gradient) \
  for (int varied = 0; varied < (count); varied++) { \
    double ends[2]; \
    for (int side = 0; side < 2; side++) { \
      fill(array, count); \
      (array)[varied] += side ? 1e-6 : -1e-6; \
      ends[side] = (value); \
    } \
    NEAR((gradient)[varied], (ends[1] - ends[0]) / 2e-6); \
  }
