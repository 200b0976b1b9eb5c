#define ONLY_MACROS 2
this is no C, and is discarded
