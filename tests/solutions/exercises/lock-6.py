import sys

words = sys.stdin.read().split()
discs, current, target = int(words[0]), words[1], words[2]
need = [int(target[i]) - int(current[i]) for i in range(discs)] + [0, 0, 0]


def cost(turn):
    turn = turn % 4
    return min(turn, 4 - turn)


def two(p, q):
    return min(cost(a) + cost(p - a) + cost(q - a) for a in range(4))


memo = {}


def best(d, p, q, r):
    p, q, r = p % 4, q % 4, r % 4
    if (d, p, q, r) in memo:
        return memo[d, p, q, r]
    if d >= discs - 2:
        return two(p, q)
    least = 1000
    for a in range(4):
        for b in range(4):
            for c in range(4):
                moves = cost(a) + cost(b) + cost(c) + cost(p - a - b - c)
                rest = best(d + 1, q - a - b - c, r - b - c, need[d + 3] - c)
                least = min(least, moves + rest)
    memo[d, p, q, r] = least
    return least


print(best(0, need[0], need[1], need[2]))
