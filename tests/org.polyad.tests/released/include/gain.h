#ifndef GAIN
#define GAIN 1
#endif
