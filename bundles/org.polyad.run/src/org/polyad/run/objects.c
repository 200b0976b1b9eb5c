/* The part of harness.c for programs with state. It calls the set-up function, finds the reals that the
 * program's pointers lead to, and gives each block of memory a mirror that holds its derivatives.
 * Every call then runs in a copy of the process, so all start from what the set-up left. */
#include <sys/stat.h>
#include <sys/wait.h>
#ifdef __linux__
#include <elf.h>
#endif
#ifdef _OPENMP
#include <omp.h>
#endif

/* The tables that TypeTable.java and ObjectGlue.java write. A SINGLE is a struct that nothing steps past. */
enum { OTHER, NUMBER, POINTER, ARRAY, STRUCT, SINGLE };
typedef struct { long kind, size, inner, first, count; } Type;
typedef struct { long offset, type, name; } Field;
typedef struct { long type, is_walked, is_built; } Root;
extern const Type polyad_types[];
extern const Field polyad_fields[];
extern const Root polyad_roots[];
extern const long polyad_root_count;
extern const long polyad_found[]; /* {slot, root, length, names of members}..., -1 */
void *polyad_global(int root);
void polyad_set_up(void **values, void **derivatives, double *scalars);

enum { GRAIN = sizeof(float), RELEASED = -1, UNKNOWN = -1 };
typedef enum { HEAP, DATA, CONSTANT } Home;

/* What is known of an address: the type, plus one, as which a pointer leads to it, and the last search that came by. */
typedef struct { int target, search; } Mark;
typedef struct { char *start, *mirror, *claimed; Mark *marks; long size, order; Home home; } Block;
typedef struct { char *values, *derivatives; long count, width; } Run;
typedef struct { char *at; long type, step; } Lead;
typedef struct { void *items; long length, room; } List;
typedef struct { List runs; long count; int is_lost; } Found;

static List blocks, leads;
static Found *found;
static void *(*objects)[2];
static int recording, surveyed;

#ifdef POLYAD_SET_UP
void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t), __real_free(void *);
void *__real_aligned_alloc(size_t, size_t), *__real_memalign(size_t, size_t);
int __real_posix_memalign(void **, size_t, size_t);
#else
#define __real_realloc realloc
#endif

static void *append(List *list, size_t size) {
    if (list->length == list->room) list->items = need(__real_realloc(list->items, (list->room = 2 * list->room + 16) * size));
    return memset((char *)list->items + list->length++ * size, 0, size);
}

static Block *add_block(void *start, long size, Home home) {
    Block *block = append(&blocks, sizeof *block);
    *block = (Block){.start = start, .size = size, .order = blocks.length, .home = home};
    return block;
}

static int by_start(const void *one, const void *other) {
    const Block *a = one, *b = other;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : (a->order > b->order) - (a->order < b->order);
}

/* The last word on each address counts. */
static void sort_blocks(void) {
    Block *all = blocks.items;
    long kept = 0;
    qsort(all, blocks.length, sizeof *all, by_start);
    for (long at = 0; at < blocks.length; at++)
        if (all[at].size != RELEASED && (at + 1 == blocks.length || all[at + 1].start != all[at].start)) all[kept++] = all[at];
    blocks.length = kept;
}

/* A pointer may be just past the end. */
static Block *block_of(const char *address) {
    Block *all = blocks.items;
    long low = 0, high = blocks.length;
    while (low < high) {
        long middle = (low + high) / 2;
        if (all[middle].start <= address) low = middle + 1;
        else high = middle;
    }
    return low > 0 && address <= all[low - 1].start + all[low - 1].size ? &all[low - 1] : 0;
}

#ifdef POLYAD_SET_UP
/* New memory is cleared, so that no search follows what an earlier owner left there. */
static void *recorded(void *start, size_t kept, size_t size) {
    if (!recording || !start) return start;
    add_block(start, size, HEAP);
    if (size > kept) memset((char *)start + kept, 0, size - kept);
    return start;
}

/* The set-up's blocks are read after the call, even if that releases them. */
static Block *pinned(void *start) {
    Block *block = surveyed && start ? block_of(start) : 0;
    return block && block->start == start ? block : 0;
}

void *__wrap_calloc(size_t count, size_t size) { return recorded(__real_calloc(count, size), count * size, count * size); }
void *__wrap_malloc(size_t size) { return recording ? __wrap_calloc(1, size) : __real_malloc(size); }
void *__wrap_aligned_alloc(size_t by, size_t size) { return recorded(__real_aligned_alloc(by, size), 0, size); }
void *__wrap_memalign(size_t by, size_t size) { return recorded(__real_memalign(by, size), 0, size); }

int __wrap_posix_memalign(void **start, size_t by, size_t size) {
    int failure = __real_posix_memalign(start, by, size);
    if (!failure) recorded(*start, 0, size);
    return failure;
}

void __wrap_free(void *start) {
    if (recording && start) add_block(start, RELEASED, HEAP);
    if (!pinned(start)) __real_free(start);
}

void *__wrap_realloc(void *start, size_t size) {
    const Block *old = pinned(start);
    if (old) return memcpy(need(__real_malloc(size + 1)), start, (size_t)old->size < size ? (size_t)old->size : size);
    if (!start) return __wrap_malloc(size);
    if (recording) add_block(start, RELEASED, HEAP);
    return recorded(__real_realloc(start, size), size, size);
}
#endif

void *polyad_object(int root, int set) { return objects[root][set]; }

/* Only the table of symbols tells how long a static array is. */
static void add_static_blocks(void) {
#ifdef __linux__
    struct stat status;
    int file = open("/proc/self/exe", O_RDONLY);
    if (file < 0 || fstat(file, &status)) return;
    const char *image = need(mmap(0, status.st_size, PROT_READ, MAP_PRIVATE, file, 0));
    const Elf64_Ehdr *head = (const void *)image;
    const Elf64_Shdr *sections = (const void *)(image + head->e_shoff);
    for (const Elf64_Shdr *table = sections; table < sections + head->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB) continue;
        const Elf64_Sym *first = (const void *)(image + table->sh_offset), *end = first + table->sh_size / sizeof *first, *own = first;
        while (own < end && strcmp(image + sections[table->sh_link].sh_offset + own->st_name, "polyad_types")) own++;
        for (const Elf64_Sym *symbol = first; own < end && symbol < end; symbol++) {
            if (ELF64_ST_TYPE(symbol->st_info) != STT_OBJECT || !symbol->st_size || symbol->st_shndx >= head->e_shnum) continue;
            const char *section = image + sections[head->e_shstrndx].sh_offset + sections[symbol->st_shndx].sh_name;
            add_block((char *)((uintptr_t)polyad_types - own->st_value + symbol->st_value), symbol->st_size,
                      strcmp(section, ".data") && strcmp(section, ".bss") ? CONSTANT : DATA);
        }
    }
    munmap((void *)image, status.st_size), close(file);
#endif
}

static Mark *mark(Block *block, const char *at) {
    if (!block->marks) block->marks = need(calloc(block->size / GRAIN + 1, sizeof *block->marks));
    return &block->marks[(at - block->start) / GRAIN];
}

static char *mirror(Block *block, const char *at) {
    if (!block->mirror) block->mirror = need(calloc(block->size + 1, 1));
    return block->mirror + (at - block->start);
}

static double get(const char *at, long width) {
    return width == sizeof(float) ? *(const float *)at : width == sizeof(double) ? *(const double *)at : *(const long double *)at;
}

static void put(char *at, long width, double value) {
    if (width == sizeof(float)) *(float *)at = value;
    else if (width == sizeof(double)) *(double *)at = value;
    else *(long double *)at = value;
}

/* Each real belongs to the first slot that reaches it. Infinities and NaNs are marks, and stay as they are. */
static void claim(Found *slot, Block *block, char *at, long width) {
    if (!block->claimed) {
        uintptr_t slack = (uintptr_t)block->start % sysconf(_SC_PAGESIZE);
        block->claimed = need(calloc(block->size / GRAIN + 1, 1));
        if (block->home == CONSTANT) mprotect(block->start - slack, block->size + slack, PROT_READ | PROT_WRITE | PROT_EXEC);
    }
    char *claimed = &block->claimed[(at - block->start) / GRAIN];
    if (*claimed || !(get(at, width) == 0 || isnormal(get(at, width)))) return;
    *claimed = 1;
    slot->count++;
    Run *last = slot->runs.length ? (Run *)slot->runs.items + slot->runs.length - 1 : 0;
    long behind = last && last->width == width ? last->count * width : -1;
    if (behind >= 0 && last->values + behind == at && last->derivatives + behind == mirror(block, at)) last->count++;
    else *(Run *)append(&slot->runs, sizeof(Run)) = (Run){at, mirror(block, at), 1, width};
}

/* Without a slot it notes where each pointer leads, and gives the mirror a pointer to match. */
typedef struct { Found *slot; const long *path; long length; int number; } Search;

static void visit(const Search *search, Block *block, char *at, long index, long step) {
    const Type *type = &polyad_types[index];
    char *end = block->start + block->size;
    if (at + type->size > end) return;
    if (type->kind == NUMBER && search->slot && step == search->length) claim(search->slot, block, at, type->size);
    if (type->kind == ARRAY && polyad_types[type->inner].kind > (search->slot ? OTHER : NUMBER))
        for (char *element = at; element < (type->size ? at + type->size : end); element += polyad_types[type->inner].size)
            visit(search, block, element, type->inner, step);
    for (const Field *field = polyad_fields + type->first; field < polyad_fields + type->first + type->count; field++)
        if (step == search->length || field->name == search->path[step])
            visit(search, block, at + field->offset, field->type, step + (step < search->length));
    if (type->kind != POINTER || !*(char **)at) return;
    char *target = *(char **)at;
    Block *other = block_of(target);
    if (other && !search->slot) {
        *(char **)mirror(block, at) = mirror(other, target);
        mark(other, target)->target = type->inner + 1;
    }
    if (polyad_types[type->inner].kind == OTHER) return;
    if (other) *(Lead *)append(&leads, sizeof(Lead)) = (Lead){target, type->inner, step};
    else if (search->slot) search->slot->is_lost = 1;
}

/* An array ends with its block, or where another pointer's data begin. */
static void follow(const Search *search, Lead lead) {
    const Type *type = &polyad_types[lead.type];
    Block *block = block_of(lead.at);
    char *end = block->start + block->size;
    if (type->kind == NUMBER && !search->slot) return;
    if (type->kind == SINGLE || (type->kind == STRUCT && (end - lead.at) % type->size)) end = lead.at + 1;
    for (char *at = lead.at; at < end; at += type->size) {
        Mark *known = mark(block, at);
        if (at > lead.at && known->target && (type->kind != STRUCT || known->target != lead.type + 1)) return;
        if (type->kind != NUMBER && known->search == search->number + lead.step) return;
        if (type->kind != NUMBER) known->search = search->number + lead.step;
        visit(search, block, at, lead.type, lead.step);
    }
}

static void walk(const Search *search, long root) {
    leads.length = 0;
    visit(search, block_of(objects[root][0]), objects[root][0], polyad_roots[root].type, 0);
    for (long next = 0; next < leads.length; next++) follow(search, ((Lead *)leads.items)[next]);
}

static void create_objects(void) {
    objects = need(calloc(polyad_root_count + 1, sizeof *objects));
    found = need(calloc(slot_count + 1, sizeof *found));
    for (long root = 0; root < polyad_root_count; root++) {
        const Type *type = &polyad_types[polyad_roots[root].type];
        objects[root][0] = polyad_global(root) ? polyad_global(root) : need(calloc(1, type->size + 1));
        objects[root][1] = need(calloc(1, type->size + 1));
        if (polyad_roots[root].is_walked && type->size) add_block(objects[root][0], type->size, DATA);
        if (polyad_roots[root].is_built) {
            long size = polyad_types[type->inner].size;
            add_block(*(void **)objects[root][0] = polyad_room(size), size, DATA);
        }
    }
}

/* The set-up may keep a pointer to an array that the harness has made. Its elements have their slot already. */
static void add_slot_blocks(void) {
    for (int at = 0; at < slot_count; at++) {
        char *start;
        long size = polyad_span(&pointers[at], &start);
        if (arrays[at].depth > 1 || !size) continue;
        Block *block = add_block(start, size, DATA);
        polyad_span(&pointers[slot_count + at], &block->mirror);
        block->claimed = memset(need(malloc(size / GRAIN + 1)), 1, size / GRAIN + 1);
    }
}

static void survey(void) {
    Search search = {.number = 1};
    add_static_blocks(), add_slot_blocks(), sort_blocks();
    surveyed = 1;
    for (long root = 0; root < polyad_root_count; root++) {
        if (!polyad_roots[root].is_walked) continue;
        objects[root][1] = mirror(need(block_of(objects[root][0])), objects[root][0]);
        walk(&search, root);
    }
    for (const long *entry = polyad_found; entry[0] >= 0; entry += 3 + entry[2]) {
        search = (Search){&found[entry[0]], entry + 3, entry[2], search.number + search.length + 1};
        walk(&search, entry[1]);
    }
}

/* Between the slots of found reals and the places of those. A slot of another length is still to be shaped. */
static void carry(int in, int sets) {
    for (int set = 0; surveyed && set < sets; set++)
        for (int at = 0; at < slot_count; at++) {
            const Run *runs = found[at].runs.items;
            double *word = pointers[set * slot_count + at];
            if (found[at].count != arrays[at].levels->length) continue;
            for (const Run *run = runs; run < runs + found[at].runs.length; run++)
                for (long k = 0; k < run->count; k++, word++) {
                    char *place = (set ? run->derivatives : run->values) + k * run->width;
                    if (in) put(place, run->width, *word);
                    else *word = get(place, run->width);
                }
        }
}

/* It runs where the user's files are, and on one thread, since OpenMP's threads would not survive a fork. */
static void set_up(void) {
    struct rlimit tight;
    const char *folder = getenv("POLYAD_SET_UP_FOLDER");
    int scratch = open(".", O_RDONLY);
    if (folder && chdir(folder)) perror(folder), _exit(1);
    getrlimit(RLIMIT_FSIZE, &tight);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){tight.rlim_max, tight.rlim_max});
#ifdef _OPENMP
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
#endif
    recording = 1;
    polyad_set_up(pointers, pointers + slot_count, 0);
    recording = 0;
#ifdef _OPENMP
    omp_set_num_threads(threads);
#endif
    fflush(0);
    setrlimit(RLIMIT_FSIZE, &tight);
    if (fchdir(scratch) || close(scratch)) _exit(1);
}

/* Once in each process. */
static void prepare(double *words, long count) {
    double scalars[2], *answer = need(malloc((slot_count + count) * sizeof *answer));
    create_objects();
    move(1, 1, words, scalars);
    set_up();
    survey();
    for (int at = 0; at < slot_count; at++) answer[at] = found[at].is_lost && !found[at].count ? UNKNOWN : found[at].count;
    move(0, 1, answer + slot_count, scalars);
    reply(0, answer, slot_count + count);
    free(answer);
}

/* Takes the costs of a new process out of a timed call: its threads, and its own copy of each page. */
static void warm_up(void) {
    long page = sysconf(_SC_PAGESIZE);
    for (Block *block = blocks.items; block < (Block *)blocks.items + blocks.length; block++)
        for (long at = 0; block->home != CONSTANT && at < block->size; at += page - (uintptr_t)(block->start + at) % page)
            ((volatile char *)block->start)[at] = ((volatile char *)block->start)[at];
#ifdef _OPENMP
#pragma omp parallel
    polyad_now();
#endif
#ifdef POLYAD_GPU
    /* Only the copies use the GPU, since its context would not survive a fork. */
    void polyad_wake_gpu(void);
    polyad_wake_gpu();
#endif
}

/* True in the copy, which ends with leave. The harness waits, and goes the same way if the copy ends otherwise. */
static int enter_copy(void) {
    int status, seconds = alarm(0);
    shared->has_left = 0;
    pid_t copy = fork();
    if (copy < 0) need(0);
    if (!copy) return resumable = 0, alarm(seconds), 1;
    struct rusage used;
    wait4(copy, &status, 0, &used);
    spent = used.ru_utime.tv_sec + used.ru_stime.tv_sec + 1e-6 * (used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    if (shared->has_left) return 0;
    if (WIFSIGNALED(status)) signal(WTERMSIG(status), SIG_DFL), raise(WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}
