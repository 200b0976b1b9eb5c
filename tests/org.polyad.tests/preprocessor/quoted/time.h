#define OWN_TIME 1
