#ifdef _OPENMP
int omp_get_num_threads(void);
static int polyad_team(void) { return omp_get_num_threads(); }
#else
static int polyad_team(void) { return 1; }
#endif
