/* The same for nvcc's own front end, and for what only C++ frowns on. */
#ifdef __NVCC__
#pragma nv_diag_suppress 39, 62, 63, 68, 69, 111, 128, 170, 175, 177, 181, 186, 514, 549, 550
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wdeprecated-enum-enum-conversion"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wvla-cxx-extension"
#endif
