/* A small port of refalign's aligner, with just enough JSON to be checked:
 *
 *     cc -O2 -o port examples/port.c && refalign check -- ./port
 */
#define _POSIX_C_SOURCE 200809L
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IMPOSSIBLE (INT_MIN / 2) /* leaves room to subtract costs without wrapping */

typedef struct {
    const char *a, *b;
    int m, n, open, extend;
    int local, a_start, a_end, b_start, b_end; /* which ends are free */
    int scores[128][128];
} Problem;

typedef struct { int pair, insertion, deletion; } Cell;

static int max(int x, int y) { return x > y ? x : y; }
static int best_of(Cell c) { return max(c.pair, max(c.insertion, c.deletion)); }

/* Gotoh's recurrence, one column at a time. */
static int score(const Problem *p) {
    const Cell outside = {IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE};
    Cell *column = malloc((p->m + 1) * sizeof *column);
    int best = IMPOSSIBLE;
    if (!column) abort();
    for (int j = 0; j <= p->n; j++) {
        Cell up = outside, diagonal = outside;
        for (int i = 0; i <= p->m; i++) {
            Cell left = j ? column[i] : outside, here = outside;
            if (i && j) here.pair = best_of(diagonal) + p->scores[+p->a[i - 1]][+p->b[j - 1]];
            if (p->local || ((!i || p->a_start) && !j) || (!i && p->b_start))
                here.pair = max(here.pair, 0);
            here.insertion = max(max(up.pair, up.deletion) - p->open, up.insertion - p->extend);
            here.deletion = max(max(left.pair, left.insertion) - p->open, left.deletion - p->extend);
            if (p->local || ((i == p->m || p->a_end) && j == p->n) || (i == p->m && p->b_end))
                best = max(best, best_of(here));
            diagonal = left;
            column[i] = up = here;
        }
    }
    free(column);
    return best;
}

/* Requests are flat, and these strings hold no escapes, so a search for the key will do. */
static char *value(char *line, const char *key) {
    char pattern[32];
    int length = snprintf(pattern, sizeof pattern, "\"%s\": ", key);
    return strstr(line, pattern) + length;
}

static const char *text(char *line, const char *key, int *length) {
    const char *start = value(line, key) + 1;
    *length = (int)strcspn(start, "\"");
    return start;
}

static void parse(char *line, Problem *p) {
    int size;
    const char *alphabet = text(line, "alphabet", &size);
    char *cursor = value(line, "scores");
    for (int x = 0; x < size; x++)
        for (int y = 0; y < size; y++) {
            cursor += strspn(cursor, "[], ");
            p->scores[+alphabet[x]][+alphabet[y]] = (int)strtol(cursor, &cursor, 10);
        }
    p->a = text(line, "a", &p->m);
    p->b = text(line, "b", &p->n);
    p->open = atoi(value(line, "gap_open"));
    p->extend = atoi(value(line, "gap_extend"));
    p->local = strstr(line, "\"local\"") != NULL;
    p->a_start = strstr(line, "\"a-start\"") != NULL;
    p->a_end = strstr(line, "\"a-end\"") != NULL;
    p->b_start = strstr(line, "\"b-start\"") != NULL;
    p->b_end = strstr(line, "\"b-end\"") != NULL;
}

int main(void) {
    static Problem problem;
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        long id = atol(value(line, "id"));
        if (strstr(line, "\"op\": \"score\"")) {
            parse(line, &problem);
            printf("{\"id\": %ld, \"score\": %d}\n", id, score(&problem));
        } else {
            printf("{\"id\": %ld, \"unsupported\": true}\n", id);
        }
        fflush(stdout);
    }
    free(line);
    return 0;
}
