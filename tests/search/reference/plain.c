/* A solver to hold the engine to. It knows only the size bound and a memo, and it scores words and
 * applies the modes by itself. Costs follow the engine's contract: below beta they are exact. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ANSWERS = 448, MOST_GUESSES = 1536, MOST_LETTERS = 5, MOST_TURNS = 8 };
enum { REPLIES = 243, CHAINS = 1 << 18 };
enum { NORMAL, HARD, STRICT };
enum { GREY, YELLOW, GREEN };

typedef int64_t Cost;
#define INFINITE ((Cost)1 << 61)

typedef struct {
    uint64_t bits[MOST_GUESSES / 64];
} Guesses;

typedef struct { /* a whole position, so that no two can share an entry of the memo */
    uint64_t used;
    uint64_t candidates[MOST_ANSWERS / 64];
    Guesses legal;
} Key;

typedef struct Entry {
    Key key;
    Cost bound;
    int exact;
    struct Entry *next;
} Entry;

typedef struct {
    Cost bound;
    int guess;
} Option;

/* The answers are the first words, heaviest first. */
static const char *words;
static int letters, guesses, simple, mode, last;
static const Cost *masses, *weights;
static uint8_t replies[MOST_GUESSES][MOST_GUESSES]; /* [guess][hidden word] */
static Guesses *allowed_by[MOST_GUESSES][REPLIES];
static Cost least_cost[MOST_TURNS + 2][MOST_ANSWERS]; /* [guesses used][answer not yet won] */
static Entry *memo[CHAINS];

static Cost plus(Cost a, Cost b) { return a + b < INFINITE ? a + b : INFINITE; }
static Cost charge(Cost weight, Cost mass) { return weight < INFINITE ? weight * mass : INFINITE; }
static int has(const Guesses *set, int guess) { return set->bits[guess / 64] >> guess % 64 & 1; }

static int score(const char *guess, const char *hidden) {
    int spare[26] = {0}, reply = 0;
    for (int i = 0; i < letters; i++)
        spare[hidden[i] - 'a'] += simple ? letters : guess[i] != hidden[i];
    for (int i = 0; i < letters; i++) {
        int colour = guess[i] == hidden[i] ? GREEN : spare[guess[i] - 'a']-- > 0 ? YELLOW : GREY;
        reply = 3 * reply + colour;
    }
    return reply;
}

/* Greens stay in place, and each letter comes as often as the row showed it (if simple, once). */
static int obeys_hard_mode(const char *word, const char *guess, int reply) {
    int owed[26] = {0};
    for (int i = letters - 1; i >= 0; i--, reply /= 3) {
        if (reply % 3 == GREEN && word[i] != guess[i])
            return 0;
        owed[guess[i] - 'a'] += reply % 3 != GREY;
        owed[word[i] - 'a'] -= simple ? letters : 1;
    }
    for (int i = 0; i < letters; i++)
        if (owed[guess[i] - 'a'] > 0)
            return 0;
    return 1;
}

static Guesses legal_after(Guesses legal, int guess, int reply) {
    if (mode == NORMAL)
        return legal;
    Guesses *allowed = allowed_by[guess][reply];
    if (!allowed) {
        allowed = allowed_by[guess][reply] = calloc(1, sizeof(Guesses));
        for (int word = 0; word < guesses; word++) {
            uint64_t obeys = mode == STRICT
                ? replies[guess][word] == reply
                : obeys_hard_mode(words + word * letters, words + guess * letters, reply);
            allowed->bits[word / 64] |= obeys << word % 64;
        }
    }
    for (int i = 0; i < MOST_GUESSES / 64; i++)
        legal.bits[i] &= allowed->bits[i];
    return legal;
}

/* The next guess wins one answer at most, and at best the heaviest. */
static Cost size_bound(const int *answers, int size, int used) {
    Cost bound = least_cost[used][answers[0]];
    for (int i = 1; i < size; i++)
        bound = plus(bound, least_cost[used + 1][answers[i]]);
    return bound;
}

/* The win, if the guess has one, and the size bounds of its groups. */
static Cost guess_bound(const int *answers, int size, int used, int guess) {
    static uint64_t call, last_met[REPLIES];
    __int128 bound = 0;
    call++;
    for (int i = 0; i < size; i++) {
        int answer = answers[i], reply = replies[guess][answer];
        bound += answer == guess ? charge(weights[used], masses[answer])
                                 : least_cost[used + 1 + (last_met[reply] == call)][answer];
        last_met[reply] = call;
    }
    return bound < INFINITE ? bound : INFINITE;
}

static Entry *entry_for(const int *answers, int size, int used, const Guesses *legal) {
    Key key = {.used = used, .legal = *legal};
    uint64_t hash = used;
    for (int i = 0; i < size; i++) {
        key.candidates[answers[i] / 64] |= (uint64_t)1 << answers[i] % 64;
        hash = (hash + answers[i] + 1) * 0x9E3779B97F4A7C15u;
    }
    for (int i = 0; i < MOST_GUESSES / 64; i++)
        hash = (hash ^ hash >> 32 ^ legal->bits[i]) * 0x9E3779B97F4A7C15u;
    Entry **place = &memo[(hash >> 40) % CHAINS];
    while (*place && memcmp(&(*place)->key, &key, sizeof key))
        place = &(*place)->next;
    if (!*place) {
        *place = malloc(sizeof(Entry));
        **place = (Entry){.key = key, .bound = size_bound(answers, size, used)};
    }
    return *place;
}

static Cost value(const int *answers, int size, int used, const Guesses *legal, Cost beta);

static Cost cost_of_guess(
    const int *answers, int size, int used, const Guesses *legal, int guess, Cost beta
) {
    Cost total = guess_bound(answers, size, used, guess);
    uint8_t met[REPLIES] = {0};
    int group[size];
    for (int first = 0; first < size && total < beta; first++) {
        int reply = replies[guess][answers[first]], count = 0;
        if (met[reply] || answers[first] == guess)
            continue;
        met[reply] = 1;
        for (int i = first; i < size; i++)
            if (replies[guess][answers[i]] == reply)
                group[count++] = answers[i];
        Guesses next = legal_after(*legal, guess, reply);
        total -= size_bound(group, count, used + 1);
        Cost room = beta < INFINITE ? beta - total : INFINITE;
        total = plus(total, value(group, count, used + 1, &next, room));
    }
    return total;
}

static int by_bound(const void *one, const void *other) {
    const Option *a = one, *b = other;
    return (a->bound > b->bound) - (a->bound < b->bound);
}

static Cost value(const int *answers, int size, int used, const Guesses *legal, Cost beta) {
    Cost least = size_bound(answers, size, used);
    if (used == last || least >= beta)
        return least;
    /* Most positions are small, and have a candidate that meets the bound. */
    for (int i = 0; i < size && i < 8; i++)
        if (cost_of_guess(answers, size, used, legal, answers[i], least + 1) == least)
            return least;
    Entry *known = entry_for(answers, size, used, legal);
    if (known->exact || known->bound >= beta)
        return known->bound;

    Option options[guesses];
    int count = 0;
    for (int guess = 0; guess < guesses; guess++)
        if (has(legal, guess)) {
            options[count] = (Option){guess_bound(answers, size, used, guess), guess};
            count += options[count].bound < beta;
        }
    qsort(options, count, sizeof(Option), by_bound);
    Cost best = beta;
    for (int i = 0; i < count && options[i].bound < best && known->bound < best; i++) {
        Cost cost = cost_of_guess(answers, size, used, legal, options[i].guess, best);
        best = cost < best ? cost : best;
    }
    known->exact = best < beta;
    return known->bound = best;
}

static void forget(void) {
    for (int chain = 0; chain < CHAINS; chain++)
        for (Entry *entry; (entry = memo[chain]); free(entry))
            memo[chain] = entry->next;
    for (int guess = 0; guess < guesses; guess++)
        for (int reply = 0; reply < REPLIES; reply++) {
            free(allowed_by[guess][reply]);
            allowed_by[guess][reply] = NULL;
        }
}

/* Replaces each opener with its exact cost, where -1 is the best of all. Returns 0 if it can. */
int solve(
    const char *all_words, int word_length, int word_count, int answer_count, const Cost *mass_of,
    int simple_colours, int game_mode, const Cost *weight_of, int max_guesses, Cost *openers,
    int opener_count
) {
    if (word_length > MOST_LETTERS || word_count > MOST_GUESSES || answer_count > MOST_ANSWERS)
        return 1;
    if (max_guesses > MOST_TURNS)
        return 1;
    words = all_words, letters = word_length, guesses = word_count, masses = mass_of;
    simple = simple_colours, mode = game_mode, weights = weight_of, last = max_guesses;
    for (int guess = 0; guess < guesses; guess++)
        for (int hidden = 0; hidden < (mode == STRICT ? guesses : answer_count); hidden++)
            replies[guess][hidden] = score(words + guess * letters, words + hidden * letters);
    Cost least = weights[last];
    for (int used = last + 1; used >= 0; used--) {
        least = used < last && weights[used] < least ? weights[used] : least;
        for (int answer = 0; answer < answer_count; answer++)
            least_cost[used][answer] = charge(least, masses[answer]);
    }
    int answers[MOST_ANSWERS];
    for (int answer = 0; answer < answer_count; answer++)
        answers[answer] = answer;
    Guesses all;
    memset(&all, 0xFF, sizeof all);
    for (Cost *opener = openers; opener < openers + opener_count; opener++)
        *opener = *opener < 0 ? value(answers, answer_count, 0, &all, INFINITE)
                              : cost_of_guess(answers, answer_count, 0, &all, *opener, INFINITE);
    forget();
    return 0;
}
