#pragma once
static const double once_scale = 4;
#ifdef SEEN
#define WITHDRAWN
#endif
#define SEEN
