/* A loop with fewer operations than this stays on one thread. */
#ifndef POLYAD_MIN_PARALLEL_WORK
#define POLYAD_MIN_PARALLEL_WORK 50000
#endif
