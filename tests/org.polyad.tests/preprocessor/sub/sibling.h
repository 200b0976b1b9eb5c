#define SIBLING 9
