#define BOTH 7
