// Does a decision tree with two threshold tests on four real features shatter 8 points?
// An exhaustive search. It writes no certificate, so its answer is not checked.
//
//     c++ -O3 -march=native two_tests_search.cpp -o search && ./search [SET]
//
// Breaking ties loses no trace, so a feature is an order of the points, up to reversal. The class
// is closed under complement, so a trace is one of 128 bipartitions. A prefix of one order and a
// prefix of another, or of the same, give four of them. SET, the bits of a set without point 7,
// waives that bipartition; it is there to test that the search finds what exists.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <vector>

constexpr int POINTS = 8, BIPARTITIONS = 128, ORDERS = 20160, WORDS = 316, BATCH = 400;
using Order = std::array<int, POINTS>;
using Covered = unsigned __int128;  // a set of bipartitions
using Orders = uint64_t[WORDS];     // a set of orders
struct Index {
    Orders giving[BIPARTITIONS];
};

std::vector<Order> orders;
std::vector<std::array<int, POINTS - 1>> prefixes;
Index with_prefix, alone;

int bipartition(int set) { return set < BIPARTITIONS ? set : 255 ^ set; }

std::array<int, 4> quadrants(int x, int y) {
    return {bipartition(x & y), bipartition(x & ~y), bipartition(y & ~x), bipartition(x | y)};
}

Covered covered(int a, int b) {
    Covered all = 0;
    for (int x : prefixes[a])
        for (int y : prefixes[b])
            for (int s : quadrants(x, y)) all |= Covered(1) << s;
    return all;
}

// Add, for each bipartition, the orders that give it together with order a.
void add_pairs(Index& index, int a) {
    for (int x : prefixes[a])
        for (int y = 1; y < BIPARTITIONS; y++)
            for (int s : quadrants(x, y))
                for (int w = 0; w < WORDS; w++) index.giving[s][w] |= with_prefix.giving[y][w];
}

Order upright(Order order) {
    if (order.front() > order.back()) std::reverse(order.begin(), order.end());
    return order;
}

// The first order is the identity. Swapping it with the second, or reversing it, renames the points.
bool is_least_of_its_kind(const Order& order) {
    Order swapped, reversed, both;
    for (int i = 0; i < POINTS; i++) swapped[order[i]] = i;
    for (int i = 0; i < POINTS; i++) reversed[i] = 7 - order[i], both[i] = 7 - swapped[i];
    return order <= std::min({upright(swapped), upright(reversed), upright(both)});
}

void list_orders() {
    for (int rank = 0; rank < 2 * ORDERS; rank++) {
        std::vector<int> left(POINTS);
        std::iota(left.begin(), left.end(), 0);
        Order order;
        for (int i = 0, ways = 2 * ORDERS; i < POINTS; i++) {
            ways /= POINTS - i;
            auto next = left.begin() + rank / ways % (POINTS - i);
            order[i] = *next;
            left.erase(next);
        }
        if (order.front() < order.back()) orders.push_back(order);
    }
    prefixes.resize(ORDERS);
    for (int a = 0; a < ORDERS; a++) {
        uint64_t bit = uint64_t(1) << a % 64;
        for (int i = 0, set = 0; i < POINTS - 1; i++) {
            prefixes[a][i] = set |= 1 << orders[a][i];
            with_prefix.giving[bipartition(set)][a / 64] |= bit;
        }
        Covered own = covered(a, a);
        for (int s = 0; s < BIPARTITIONS; s++)
            if (own >> s & 1) alone.giving[s][a / 64] |= bit;
    }
}

// A fourth order, no earlier than the third, that gives all that is missing; or -1.
int fourth_order(Covered missing, const Index& one, const Index& other, int third) {
    Orders left;
    std::memset(left, 255, sizeof left);
    for (int s = 0; s < BIPARTITIONS; s++) {
        if (!(missing >> s & 1)) continue;
        uint64_t any = 0;
        for (int w = third / 256 * 4; w < WORDS; w++)
            any |= left[w] &= one.giving[s][w] | other.giving[s][w];
        if (!any) return -1;
    }
    for (int a = third; a < ORDERS; a++)
        if (left[a / 64] >> a % 64 & 1) return a;
    return -1;
}

int main(int count, char** arguments) {
    Covered waived = count > 1 ? Covered(1) << (std::atoi(arguments[1]) & 127) : 0;
    list_orders();
    std::vector<int> seconds;
    for (int a = 0; a < ORDERS; a++)
        if (is_least_of_its_kind(orders[a])) seconds.push_back(a);
    static Index with_third;
    for (size_t start = 0; start < seconds.size(); start += BATCH) {
        size_t size = std::min<size_t>(BATCH, seconds.size() - start);
        std::vector<Index> with_two(size, alone);
        std::vector<Covered> by_two(size);
        for (size_t j = 0; j < size; j++) {
            int b = seconds[start + j];
            add_pairs(with_two[j], 0);
            add_pairs(with_two[j], b);
            by_two[j] = waived | covered(0, 0) | covered(0, b) | covered(b, b);
        }
        for (int c = 0; c < ORDERS; c++) {
            with_third = {};
            add_pairs(with_third, c);
            Covered by_third = covered(0, c) | covered(c, c);
            for (size_t j = 0; j < size; j++) {
                int b = seconds[start + j];
                Covered missing = ~(by_two[j] | by_third | covered(b, c));
                int d = fourth_order(missing, with_two[j], with_third, c);
                if (d < 0) continue;
                for (int a : {0, b, c, d}) {
                    for (int x : orders[a]) std::printf("%d", x);
                    std::puts("");
                }
                return 0;
            }
        }
        std::fprintf(stderr, "%zu of %zu second orders\n", start + size, seconds.size());
    }
    std::puts("no four orders give every bipartition");
}
