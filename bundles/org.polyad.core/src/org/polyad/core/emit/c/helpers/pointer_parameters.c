/* The header's arrays are pointers here, since gcc 12 can crash if so many are declared twice. */
#if defined(__GNUC__) && __GNUC__ >= 11 && !defined(__clang__)
#pragma GCC diagnostic ignored "-Warray-parameter"
#pragma GCC diagnostic ignored "-Wvla-parameter"
#elif defined(__clang__) && __clang_major__ >= 15
#pragma clang diagnostic ignored "-Wunknown-warning-option"
#pragma clang diagnostic ignored "-Warray-parameter"
#endif
