#define SIBLING 1
