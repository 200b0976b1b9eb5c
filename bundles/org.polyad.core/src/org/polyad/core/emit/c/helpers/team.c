#ifdef _OPENMP
#include <omp.h>
#define POLYAD_THREAD omp_get_thread_num()
#define POLYAD_TEAM omp_get_num_threads()
#define POLYAD_MAX_THREADS omp_get_max_threads()
#else
#define POLYAD_THREAD 0
#define POLYAD_TEAM 1
#define POLYAD_MAX_THREADS 1
#endif
