/* How many values a tape holds, and how many where each thread has its own. */
#ifndef POLYAD_TAPE_LENGTH
#define POLYAD_TAPE_LENGTH 4194304
#endif
#ifndef POLYAD_THREAD_TAPE_LENGTH
#define POLYAD_THREAD_TAPE_LENGTH 4096
#endif
