/* An ending's exact value and best line, fast enough to reward training.
   A card is 10 * suit + strength. */
#include <stdint.h>

typedef uint64_t u64;

static const int THIRDS[10] = {0, 0, 0, 0, 1, 1, 1, 3, 1, 1};

/* A shape is a suit reduced to the owners and values of its live cards, in order. */
enum { SHAPES = 1 << 14, TABLE_BITS = 21 };

typedef struct { uint16_t after; int8_t pot, taken; } Reply;
typedef struct { uint16_t after; int8_t thirds, count, promise; Reply replies[9]; } Lead;
typedef struct {
    uint16_t flipped;
    int8_t leads, discards, mine, theirs, cashed, cashed_thirds;
    Reply discard[10];
    Lead lead[10];
} Shape;

static Shape shapes[SHAPES];
static uint16_t number[1 << 20];
static u64 table[1 << TABLE_BITS]; /* a scrambled key, then six bits for each bound */

static int size(int cards) { return cards ? (cards & 1) + size(cards >> 1) : 0; }
static int shape_of(int mine, int theirs) { return number[mine << 10 | theirs]; }

/* Whether a hand holds this card, and no equal neighbour below it. */
static int distinct(int hand, int live, int card) {
    int below = card - 1;
    while (below >= 0 && !(live >> below & 1)) below--;
    return hand >> card & 1 && !(below >= 0 && hand >> below & 1 && THIRDS[below] == THIRDS[card]);
}

static void describe(Shape *shape, int mine, int theirs) {
    shape->flipped = shape_of(theirs, mine);
    shape->mine = size(mine), shape->theirs = size(theirs);
    for (int card = 9; card >= 0; card--) {
        if (mine >> card & 1 && (theirs >> card == 0 || shape->cashed >= shape->theirs))
            shape->cashed++, shape->cashed_thirds += THIRDS[card];
        if (!distinct(mine, mine | theirs, card)) continue;
        Lead *lead = &shape->lead[shape->leads++];
        int rest = mine ^ 1 << card;
        lead->after = shape_of(rest, theirs), lead->thirds = THIRDS[card];
        for (int step = 1; step < 10; step++) { /* the cheapest winning reply comes first */
            int reply = (card + step) % 10;
            if (distinct(theirs, mine | theirs, reply))
                lead->replies[lead->count++] = (Reply){
                    shape_of(rest, theirs ^ 1 << reply), THIRDS[card] + THIRDS[reply], reply > card};
        }
        int wins = theirs >> card == 0, longer = shape->mine - shape->theirs;
        lead->promise = wins ? (shape->cashed >= shape->theirs ? 60 : longer >= 0 ? 40 : 15) + longer
                             : 20 + 3 * longer - 4 * THIRDS[card] * (card == 7) - shape->leads;
    }
    for (int card = 0; card < 10; card++)
        if (distinct(theirs, mine | theirs, card))
            shape->discard[shape->discards++] =
                (Reply){shape_of(mine, theirs ^ 1 << card), THIRDS[card], 0};
}

static void number_shapes(void) {
    static uint16_t longer[SHAPES][6];
    static int example[SHAPES];
    int count = 1;
    for (int both = 0; both < 1 << 20; both++) {
        int mine = both >> 10, theirs = both & 1023, at = 0;
        if (mine & theirs) continue;
        for (int card = 0; card < 10; card++) {
            if (!((mine | theirs) >> card & 1)) continue;
            uint16_t *next = &longer[at][(mine >> card & 1) * 3 + (THIRDS[card] + 1) / 2];
            at = *next ? *next : (*next = count++);
        }
        number[both] = at, example[at] = both;
    }
    for (int at = 1; at < count; at++) describe(&shapes[at], example[at] >> 10, example[at] & 1023);
}

static int suit(u64 suits, int index) { return suits >> 16 * index & 0xFFFF; }

static u64 with(u64 suits, int index, u64 shape) {
    return (suits & ~(0xFFFFULL << 16 * index)) | shape << 16 * index;
}

static u64 flipped(u64 suits) {
    for (int i = 0; i < 4; i++) suits = with(suits, i, shapes[suit(suits, i)].flipped);
    return suits;
}

static u64 key_of(u64 suits) {
    static const int PAIRS[5][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}};
    u64 s[4] = {suit(suits, 0), suit(suits, 1), suit(suits, 2), suit(suits, 3)};
    for (int i = 0; i < 5; i++) {
        u64 a = s[PAIRS[i][0]], b = s[PAIRS[i][1]];
        s[PAIRS[i][0]] = a < b ? a : b, s[PAIRS[i][1]] = a < b ? b : a;
    }
    return (s[0] << 42 | s[1] << 28 | s[2] << 14 | s[3]) * 0x9E3779B97F4A7C15ULL;
}

static int reaches(u64 suits, int need, int left);

static int survives(u64 suits, int index, const Lead *lead, int need, int left) {
    for (const Reply *reply = lead->replies; reply < lead->replies + lead->count; reply++) {
        u64 next = with(suits, index, reply->after);
        int rest = left - reply->pot;
        if (reply->taken ? reaches(flipped(next), rest - need + 1, rest)
                         : !reaches(next, need - reply->pot, rest))
            return 0;
    }
    suits = with(suits, index, lead->after);
    for (int round = 0; round < 10 && !lead->count; round++)
        for (int i = 0; i < 4; i++) {
            const Shape *shape = &shapes[suit(suits, i)];
            if (round >= shape->discards) continue;
            int pot = lead->thirds + shape->discard[round].pot;
            if (!reaches(with(suits, i, shape->discard[round].after), need - pot, left - pot))
                return 0;
        }
    return 1;
}

/* Can the leader take at least `need` of the `left` thirds, the last trick's among them? */
static int reaches(u64 suits, int need, int left) {
    if (need <= 0) return 1;
    if (need > left) return 0;
    int cards = 0, cashed = 0, sure = 0;
    for (int i = 0; i < 4; i++) {
        const Shape *shape = &shapes[suit(suits, i)];
        cards += shape->mine, cashed += shape->cashed, sure += shape->cashed_thirds;
    }
    if (cashed == cards || sure >= need) return 1;
    if (cards == 1) return 0;

    u64 key = key_of(suits), *slot = &table[key >> (64 - TABLE_BITS)];
    int low = 0, high = left, reached = 0, count = 0, order[10];
    if (*slot >> 12 == key << 12 >> 12) low = *slot >> 6 & 63, high = *slot & 63;
    if (low >= need || high < need) return low >= need;

    for (int i = 0; i < 4; i++) {
        const Shape *shape = &shapes[suit(suits, i)];
        for (int k = 0; k < shape->leads; k++) {
            int entry = (shape->lead[k].promise + 64) << 6 | i << 4 | k, at = count++;
            for (; at && order[at - 1] < entry; at--) order[at] = order[at - 1];
            order[at] = entry;
        }
    }
    for (int at = 0; at < count && !reached; at++) {
        int i = order[at] >> 4 & 3;
        reached = survives(suits, i, &shapes[suit(suits, i)].lead[order[at] & 15], need, left);
    }
    *slot = key << 12 | (reached ? need : low) << 6 | (reached ? high : need - 1);
    return reached;
}

/* The shapes of two hands of four masks each. `left` gets the thirds at stake. */
static u64 position(const int64_t *leader, const int64_t *follower, int *left) {
    u64 suits = 0;
    *left = leader[0] | leader[1] | leader[2] | leader[3] ? 3 : 0;
    for (int i = 0; i < 4; i++) {
        suits = with(suits, i, shape_of(leader[i], follower[i]));
        for (int card = 4; card < 10; card++)
            *left += THIRDS[card] * ((leader[i] | follower[i]) >> card & 1);
    }
    return suits;
}

/* Hands are four masks each. `thirds` holds a guess, and gets what the leader takes. */
void solve(int64_t count, const int64_t *leaders, const int64_t *followers, int64_t *thirds) {
    if (!number[1]) number_shapes();
    for (int64_t row = 0; row < count; row++, leaders += 4, followers += 4) {
        int left;
        u64 suits = position(leaders, followers, &left);
        int low = 0, high = left, need = thirds[row];
        while (low < high) {
            need = need <= low ? low + 1 : need > high ? high : need;
            if (reaches(suits, need, left)) low = need; else high = need - 1;
        }
        thirds[row] = low;
    }
}

static int beats(int reply, int led) { return reply / 10 == led / 10 && reply > led; }

/* The nth of the forty cards, from the cheapest: the 4s first and the aces last. */
static int cheapest(int n) { return n % 4 * 10 + "0123456897"[n / 4] - '0'; }
static int holds(const int64_t *hand, int card) { return hand[card / 10] >> card % 10 & 1; }
static void toggle(int64_t *hand, int card) { hand[card / 10] ^= 1 << card % 10; }

/* The cheapest reply that keeps the leader, who has played `led`, below `need`. Else -1. */
static int refutation(int64_t *leader, int64_t *follower, int led, int need, int last) {
    for (int n = 0; n < 40; n++) {
        int reply = cheapest(n), taken = beats(reply, led), left;
        if (!holds(follower, reply) || (follower[led / 10] && reply / 10 != led / 10)) continue;
        toggle(follower, reply);
        u64 next = taken ? position(follower, leader, &left) : position(leader, follower, &left);
        toggle(follower, reply);
        int pot = THIRDS[led % 10] + THIRDS[reply % 10] + 3 * last;
        if (taken ? reaches(next, left - need + 1, left) : !reaches(next, need - pot, left))
            return reply;
    }
    return -1;
}

/* Plays a best line, with the cheapest of equally good cards. `thirds` is what `solve` gave.
   `fates` gets 1 where the first leader takes a card, or at 40 the last trick, and else -1. */
void follow(int64_t count, int64_t *leaders, int64_t *followers, int64_t *thirds, int64_t *fates) {
    for (int64_t row = 0; row < count; row++, fates += 41) {
        int64_t *leader = leaders + 4 * row, *follower = followers + 4 * row;
        int value = thirds[row], side = 1, tricks = 0, left;
        for (int i = 0; i < 4; i++) tricks += size(leader[i]);
        while (tricks--) {
            int led = 0;
            for (int n = 0; n < 40; n++) {
                if (!holds(leader, led = cheapest(n))) continue;
                toggle(leader, led);
                if (refutation(leader, follower, led, value, !tricks) < 0) break;
                toggle(leader, led);
            }
            int reply = refutation(leader, follower, led, value + 1, !tricks);
            toggle(follower, reply);
            if (beats(reply, led)) {
                int64_t *winner = follower;
                position(leader, follower, &left);
                follower = leader, leader = winner, side = -side, value = left - value;
            } else {
                value -= THIRDS[led % 10] + THIRDS[reply % 10];
            }
            fates[led] = fates[reply] = fates[40] = side;
        }
    }
}
