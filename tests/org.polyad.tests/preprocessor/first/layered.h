#define FIRST_LAYER 1
#include_next <layered.h>
