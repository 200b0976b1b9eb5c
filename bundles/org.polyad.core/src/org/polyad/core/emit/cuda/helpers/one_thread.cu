inline polyad_grid polyad_one_thread() { return {dim3(1), dim3(1)}; }
