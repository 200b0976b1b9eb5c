#define COMPUTED 8
#include "sibling.h"
