import sys

words = sys.stdin.read().split()
discs, current, target = int(words[0]), words[1], words[2]
need = [int(target[i]) - int(current[i]) for i in range(discs)] + [0]


def cost(turn):
    turn = turn % 10
    return (min(turn, 10 - turn) + 2) // 3


def two(p, q):
    return min(cost(a) + cost(p - a) + cost(q - a) for a in range(10))


print(two(need[0], need[1]))
