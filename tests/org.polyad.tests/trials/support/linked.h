struct node { double weight, *load; struct node *next; };
typedef struct { float *weights, *bias; } layer;
typedef struct { int width, depth; layer *layers; float *scratch, *output; } network;
typedef struct { double (*function)(double, void *); void *data; } callback;
