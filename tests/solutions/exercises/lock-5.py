import sys
from functools import cache

words = sys.stdin.read().split()
discs, current, target = int(words[0]), words[1], words[2]
need = [int(target[i]) - int(current[i]) for i in range(discs)] + [0, 0]


@cache
def cost(turn):
    turn = turn % 10
    return (min(turn, 10 - turn) + 2) // 3


@cache
def two(p, q):
    return min(cost(a) + cost(p - a) + cost(q - a) for a in range(10))


memo = {}


def best(d, p, q):
    p, q = p % 10, q % 10
    if (d, p, q) in memo:
        return memo[d, p, q]
    if d >= discs - 2:
        return two(p, q)
    least = 1000
    for a in range(10):
        for b in range(10):
            moves = cost(a) + cost(b) + cost(p - a - b)
            least = min(least, moves + best(d + 1, q - a - b, need[d + 2] - b))
    memo[d, p, q] = least
    return least


print(best(0, need[0], need[1]))
