#error "the system has this header first"
