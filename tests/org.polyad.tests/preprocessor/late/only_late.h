#define LATE 5
