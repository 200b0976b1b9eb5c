/* Lets a test see a derivative fail. */
extern const char *last_failure;
#define POLYAD_FAIL(message) (last_failure = (message))
