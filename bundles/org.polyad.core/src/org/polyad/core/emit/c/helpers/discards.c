/* Whether zero must win over a slope. The second form is slower, but has a derivative itself. */
#ifdef __GNUC__
#define POLYAD_DISCARDS(derivative, result) ((derivative) == 0)
#else
#define POLYAD_DISCARDS(derivative, result) ((derivative) == 0 && isnan(result))
#endif
