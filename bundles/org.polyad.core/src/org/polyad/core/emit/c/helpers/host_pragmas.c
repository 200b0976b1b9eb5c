/* nvcc does not know the pragmas of gcc, but passes them on. */
#ifdef __NVCC__
#pragma nv_diag_suppress 1675
#endif
