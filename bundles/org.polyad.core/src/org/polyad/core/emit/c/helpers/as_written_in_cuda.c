/* The program's own statements are copied as they stand, so these warnings are the original's. */
#ifdef __NVCC__
#pragma nv_diag_suppress 39, 62, 63, 68, 69, 111, 128, 170, 175, 177, 181, 186, 514, 549, 550
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wdeprecated-enum-enum-conversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wvla-cxx-extension"
#endif
