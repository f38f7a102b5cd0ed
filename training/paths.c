/* The sum over paths of refalign/spec/paths.py and its gradient, 16 columns at a time.
 *
 * A position is a row of D + 3 floats: its vector, its bias, and the logarithms of its weights
 * for opening a gap and for being skipped. Compile with -DD=<dimensions>.
 */
#include <math.h>
#include <string.h>

enum { BIAS = D, OPEN, SKIP, ROW, LONGEST = 1536, BLOCKS = LONGEST / 16 + 1 };
typedef float vec __attribute__((vector_size(64)));
typedef int ivec __attribute__((vector_size(64)));

static const ivec LANE = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
static const vec ZERO;
/* Move by k lanes, filling from the neighbouring block. */
#define UP(x, before, k) __builtin_shuffle(before, x, LANE + (16 - (k)))
#define DOWN(x, after, k) __builtin_shuffle(x, after, LANE + (k))
#define SPREAD(x, lane) __builtin_shuffle(x, LANE * 0 + (lane))

static int blocks;
static vec b[BLOCKS][ROW], b_gradient[BLOCKS][ROW], opens[BLOCKS], skips[BLOCKS];
static vec up[BLOCKS][5], down[BLOCKS][5]; /* products of skips, for the running sums */
static struct cell { vec odds, m, x, y; } cells[(LONGEST + 1) * BLOCKS];
static float shrink[LONGEST + 1], log_scale[LONGEST + 1]; /* rows are scaled to stay in range */

static inline vec pick(ivec mask, vec yes, vec no) {
    return (vec)((mask & (ivec)yes) | (~mask & (ivec)no));
}

static inline vec exponential(vec x) {
    x = pick(x < -60, ZERO - 60, x) * 1.442695f;
    ivec whole = __builtin_convertvector(x + 127.5f, ivec);
    vec f = x - __builtin_convertvector(whole - 127, vec);
    return (vec)(whole << 23) * (1 + f * (.693121f + f * (.242226f + f * .055877f)));
}

static inline float total(vec x) {
    for (int k = 8; k; k /= 2) x += DOWN(x, x, k);
    return x[0];
}

static void load(const float *rows, int n) {
    blocks = (n + 15) / 16;
    memset(b, 0, sizeof b[0] * (blocks + 1));
    for (int j = 0; j < 16 * blocks; j++)
        for (int d = 0; d < ROW; d++) b[j / 16][d][j % 16] = j < n ? rows[j * ROW + d] : -60 * (d >= D);
    for (int k = 0; k <= blocks; k++) opens[k] = exponential(b[k][OPEN]), skips[k] = exponential(b[k][SKIP]);
    for (int k = 0; k < blocks; k++) {
        up[k][0] = skips[k], down[k][0] = DOWN(skips[k], skips[k + 1], 1);
        for (int s = 0; s < 4; s++) {
            up[k][s + 1] = up[k][s] * UP(up[k][s], ZERO + 1, 1 << s);
            down[k][s + 1] = down[k][s] * DOWN(down[k][s], ZERO + 1, 1 << s);
        }
    }
}

/* Without `keep`, every row overwrites the one before. */
static float forward(const float *a, int m, int keep) {
    float sum = 0, start = 1, r = 1;
    memset(cells, 0, sizeof cells[0] * blocks);
    for (int i = 1; i <= m; i++, a += ROW) {
        struct cell *last = cells + keep * (i - 1) * blocks, *row = cells + keep * i * blocks;
        shrink[i] = r, log_scale[i] = log_scale[i - 1] + (r < 1 ? -logf(r) : 0);
        sum *= r, start *= r;
        float open = expf(a[OPEN]), skip = r * expf(a[SKIP]);
        vec before = ZERO, carry = ZERO, row_sum = ZERO, factor[D];
        for (int d = 0; d < D; d++) factor[d] = ZERO + a[d];
        for (int k = 0; k < blocks; k++) {
            vec s = b[k][BIAS] + a[BIAS];
#pragma GCC unroll 64
            for (int d = 0; d < D; d++) s += factor[d] * b[k][d];
            row[k].odds = exponential(pick(s > 15, ZERO + 15, s));
        }
        for (int k = 0; k < blocks; k++) {
            vec above = last[k].m + last[k].y;
            vec match = row[k].odds * (start + r * UP(above, before, 1));
            vec x = match * open * opens[k] + skip * last[k].x, y = x;
#pragma GCC unroll 4
            for (int s = 0; s < 4; s++) y += up[k][s] * UP(y, ZERO, 1 << s);
            y += up[k][4] * carry;
            carry = SPREAD(y, 15), before = above, row_sum += match;
            row[k].m = match, row[k].x = x, row[k].y = y;
        }
        sum += total(row_sum);
        r = sum > 1e20f ? 1e-8f : 1;
    }
    return logf(sum) + log_scale[m];
}

/* Adds weight × the gradient of log_z, and notes each position's likely partner. */
static void backward(const float *a, int m, float log_z, float weight, float *gradient, int *partner) {
    vec through[BLOCKS + 1] = {0}, below[BLOCKS] = {0}, posterior[BLOCKS];
    for (int i = m; i; i--) {
        const float *own = a + (i - 1) * ROW;
        struct cell *row = cells + i * blocks;
        float r = i < m ? shrink[i + 1] : 0, skip = i < m ? r * expf(own[ROW + SKIP]) : 0;
        float end = expf(log_scale[i] - log_z), open = expf(own[OPEN]);
        vec after = ZERO, carry = ZERO, matched = ZERO, opened = ZERO, skipped = ZERO;
        for (int k = blocks - 1; k >= 0; k--) {
            vec diagonal = r * DOWN(through[k], after, 1), y = diagonal;
#pragma GCC unroll 4
            for (int s = 0; s < 4; s++) y += down[k][s] * DOWN(y, ZERO, 1 << s);
            y += down[k][4] * carry;
            vec x = y + skip * below[k], gap = open * opens[k], match = end + diagonal + gap * x;
            match = pick(match > 1e25f, ZERO + 1e25f, match);
            carry = SPREAD(y, 0), after = through[k], through[k] = match * row[k].odds, below[k] = x;
            vec opening = weight * row[k].m * gap * x;
            matched += posterior[k] = weight * row[k].m * match;
            opened += opening, skipped += weight * row[k].x * x - opening;
            b_gradient[k][BIAS] += posterior[k], b_gradient[k][OPEN] += opening;
            b_gradient[k][SKIP] += weight * (row[k].y - row[k].x) * y;
        }
        if (partner) {
            for (int j = 0; j < 16 * blocks; j++)
                if (posterior[j / 16][j % 16] > .5f) partner[i - 1] = j;
            continue;
        }
        float *out = gradient + (i - 1) * ROW;
        out[BIAS] += total(matched), out[OPEN] += total(opened), out[SKIP] += total(skipped);
        for (int k = 0; k < blocks; k++)
            if (fabsf(total(posterior[k])) > 1e-3f * fabsf(weight))
                for (int d = 0; d < D; d++) b_gradient[k][d] += posterior[k] * own[d];
        for (int d = 0; d < D; d++) {
            vec sum = ZERO;
            for (int k = 0; k < blocks; k++) sum += posterior[k] * b[k][d];
            out[d] += total(sum);
        }
    }
}

/* Each pair is the first row and the length of a, then those of b. */
void log_sums(const float *rows, const int (*pairs)[4], int count, float *out) {
    for (int p = 0; p < count; p++) {
        if (!p || pairs[p][2] != pairs[p - 1][2]) load(rows + (long)pairs[p][2] * ROW, pairs[p][3]);
        out[p] = forward(rows + (long)pairs[p][0] * ROW, pairs[p][1], 0);
    }
}

void gradients(const float *rows, const int (*pairs)[4], int count, const float *weights, float *out) {
    for (int p = 0; p < count; p++) {
        const int *pair = pairs[p];
        const float *a = rows + pair[0] * ROW;
        load(rows + pair[2] * ROW, pair[3]);
        memset(b_gradient, 0, sizeof b_gradient[0] * blocks);
        backward(a, pair[1], forward(a, pair[1], 1), weights[p], out + pair[0] * ROW, 0);
        for (int j = 0; j < pair[3]; j++)
            for (int d = 0; d < ROW; d++) out[(pair[2] + j) * ROW + d] += b_gradient[j / 16][d][j % 16];
    }
}

void partners(const float *a, int m, const float *rows, int n, int *out) {
    load(rows, n);
    backward(a, m, forward(a, m, 1), 1, 0, out);
}
