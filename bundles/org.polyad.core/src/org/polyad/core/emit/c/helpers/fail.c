#ifndef POLYAD_FAIL
#define POLYAD_FAIL(message) (fprintf(stderr, "%s\n", message), abort())
#endif
