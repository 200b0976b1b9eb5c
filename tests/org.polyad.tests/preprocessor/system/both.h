#define BOTH 6
