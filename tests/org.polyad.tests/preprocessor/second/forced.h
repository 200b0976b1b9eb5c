#define FORCED (ONLY_MACROS + 1)
static const double forced_scale = 0.5;
