/* Stepping four leaves as one board of 64x64 cells. Each step spoils one more ring of its rim. */

#include "core.h"

/* The loader picks the version that the processor can run. */
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

enum { MARGIN = LEAF_SIDE / 2, LANES = 4, ROWS = BOARD_SIDE + 2 * LANES };
enum { LIFE_BORN = 1 << 3, LIFE_SURVIVE = (1 << 2) | (1 << 3) };
/* A unit of work takes about a microsecond. */
enum { TREE_WALKS_A_UNIT = 64 };

typedef uint64_t Row;

static void load_board(Node *const leaves[4], int plane, Row *rows)
{
    static const Plane blank;
    for (int half = 0; half < 2; half++) {
        const Node *west = leaves[2 * half], *east = leaves[2 * half + 1];
        const uint32_t *left = plane < west->planes ? planes_of(west)[plane] : blank;
        const uint32_t *right = plane < east->planes ? planes_of(east)[plane] : blank;
        for (int y = 0; y < LEAF_SIDE; y++)
            rows[half * LEAF_SIDE + y] = left[y] | ((Row)right[y] << LEAF_SIDE);
    }
}

static inline Row choose(Row which, Row if_set, Row if_clear)
{
    return if_clear ^ (which & (if_set ^ if_clear));
}

/* The outcome for each count of live cells among all nine, from its four binary digits. */
static inline Row by_count(const Row outcome[10], Row ones, Row twos, Row fours, Row eights)
{
    Row low = choose(twos, choose(ones, outcome[3], outcome[2]), choose(ones, outcome[1], outcome[0]));
    Row high = choose(twos, choose(ones, outcome[7], outcome[6]), choose(ones, outcome[5], outcome[4]));
    return choose(eights, choose(ones, outcome[9], outcome[8]), choose(fours, high, low));
}

/* Row y of `next` gets the future of row y + 1, so that the good part stays at the top. */
static inline void step_bits(const Row *restrict rows, Row *restrict next, int count, bool is_life,
                             const Row *if_dead, const Row *if_alive)
{
    Row row_ones[ROWS], row_twos[ROWS]; /* each cell plus those beside it */
    for (int y = 0; y < count + LANES; y++) {
        Row west = rows[y] << 1, east = rows[y] >> 1;
        row_ones[y] = west ^ east ^ rows[y];
        row_twos[y] = (west & east) | ((west ^ east) & rows[y]);
    }
    for (int y = 0; y < count; y++) {
        const Row *one = row_ones + y, *two = row_twos + y;
        Row ones = one[0] ^ one[1] ^ one[2];
        Row carry = (one[0] & one[1]) | ((one[0] ^ one[1]) & one[2]);
        Row pairs = two[0] ^ two[1] ^ two[2];
        Row quads = (two[0] & two[1]) | ((two[0] ^ two[1]) & two[2]);
        Row twos = pairs ^ carry, fours = quads ^ (pairs & carry), alive = rows[y + 1];
        if (is_life) { /* three among the nine, or four with the cell itself */
            next[y] = (ones & twos & ~fours) | (alive & fours & ~(ones | twos));
        } else {
            Row eights = quads & pairs & carry;
            next[y] = choose(alive, by_count(if_alive, ones, twos, fours, eights),
                             by_count(if_dead, ones, twos, fours, eights));
        }
    }
}

VECTORISED static void run_bits(const Rule *rule, Node *const leaves[4], int steps, Plane middle)
{
    Row boards[2][ROWS] = {{0}}, if_dead[10], if_alive[10];
    bool is_life = rule->born == LIFE_BORN && rule->survive == LIFE_SURVIVE;
    for (int count = 0; !is_life && count < 10; count++) {
        if_dead[count] = -(Row)((rule->born >> count) & 1);
        if_alive[count] = -(Row)(((rule->survive << 1) >> count) & 1);
    }
    load_board(leaves, 0, boards[0]);
    for (int step = 0; step < steps; step++) {
        /* The rows that the middle still depends on, rounded up to whole vectors. */
        int count = (LEAF_SIDE + 2 * (steps - step - 1) + LANES - 1) & -LANES;
        const Row *rows = boards[step & 1] + (step ? 0 : MARGIN - steps);
        if (is_life)
            step_bits(rows, boards[~step & 1], count, true, NULL, NULL);
        else
            step_bits(rows, boards[~step & 1], count, false, if_dead, if_alive);
    }
    for (int y = 0; y < LEAF_SIDE; y++)
        middle[y] = (uint32_t)(boards[steps & 1][y] >> MARGIN);
}

typedef struct {
    uint8_t cells[BOARD_SIDE][BOARD_SIDE];
    Row restless[BOARD_SIDE]; /* only a cell beside one of these can change */
} Board;

static uint8_t walk(const Tree *tree, const Board *board, int x, int y)
{
    int32_t place = tree->root;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            place = tree->entries[place + board->cells[y + down][x + right]];
    return (uint8_t)place;
}

/* Steps the cells that are at least `rim` from the edge, and returns how many it had to look at. */
static int step_cells(const Rule *rule, int phase, const Board *now, Board *next, int rim)
{
    int walks = 0;
    Row inside = (~(Row)0 << rim) & (~(Row)0 >> rim);
    memcpy(next->cells, now->cells, sizeof now->cells);
    memset(next->restless, 0, sizeof next->restless);
    for (int y = rim; y < BOARD_SIDE - rim; y++) {
        Row near = now->restless[y - 1] | now->restless[y] | now->restless[y + 1];
        for (Row left = (near | (near << 1) | (near >> 1)) & inside; left; left &= left - 1) {
            int x = __builtin_ctzll(left);
            uint8_t state = next->cells[y][x] = walk(&rule->tree[phase], now, x, y);
            /* Where two rules take turns, only empty space is sure to stay as it is. */
            bool is_restless = rule->trees == 1 ? state != now->cells[y][x] : state != 0;
            next->restless[y] |= (Row)is_restless << x;
            walks++;
        }
    }
    return walks;
}

static void load_cells(Node *const leaves[4], Board *board)
{
    int planes = 0;
    for (int quarter = NW; quarter <= SE; quarter++)
        planes = Py_MAX(planes, leaves[quarter]->planes);
    memset(board, 0, sizeof *board);
    for (int plane = 0; plane < planes; plane++) {
        Row rows[BOARD_SIDE];
        load_board(leaves, plane, rows);
        for (int y = 0; y < BOARD_SIDE; y++) {
            board->restless[y] |= rows[y];
            for (Row left = rows[y]; left; left &= left - 1)
                board->cells[y][__builtin_ctzll(left)] |= 1 << plane;
        }
    }
}

static Stepped run_trees(const Rule *rule, Node *const leaves[4], int phase, int steps, Plane *middle)
{
    Board boards[2];
    int walks = 0;
    load_cells(leaves, &boards[0]);
    for (int step = 0; step < steps; step++) {
        int rim = MARGIN - (steps - step - 1);
        walks += step_cells(rule, (phase + step) % rule->trees, &boards[step & 1], &boards[~step & 1], rim);
    }
    memset(middle, 0, MOST_PLANES * sizeof(Plane));
    for (int y = 0; y < LEAF_SIDE; y++)
        for (int x = 0; x < LEAF_SIDE; x++)
            for (unsigned left = boards[steps & 1].cells[y + MARGIN][x + MARGIN]; left; left &= left - 1)
                middle[__builtin_ctz(left)][y] |= (uint32_t)1 << x;
    return (Stepped){MOST_PLANES, 4 + walks / TREE_WALKS_A_UNIT};
}

Stepped step_leaves(const Rule *rule, Node *const leaves[4], int phase, int steps, Plane *middle)
{
    int planes = 1;
    if (steps && rule->trees)
        return run_trees(rule, leaves, phase, steps, middle);
    if (steps) {
        run_bits(rule, leaves, steps, middle[0]);
        return (Stepped){1, 1};
    }
    for (int quarter = NW; quarter <= SE; quarter++)
        planes = Py_MAX(planes, leaves[quarter]->planes);
    for (int plane = 0; plane < planes; plane++) {
        Row rows[BOARD_SIDE];
        load_board(leaves, plane, rows);
        for (int y = 0; y < LEAF_SIDE; y++)
            middle[plane][y] = (uint32_t)(rows[y + MARGIN] >> MARGIN);
    }
    return (Stepped){planes, 0};
}
