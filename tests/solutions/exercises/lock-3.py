import sys

words = sys.stdin.read().split()
discs, current, target = int(words[0]), words[1], words[2]
need = [int(target[i]) - int(current[i]) for i in range(discs)] + [0, 0]


def cost(turn):
    turn = turn % 10
    return (min(turn, 10 - turn) + 2) // 3


def two(p, q):
    return min(cost(a) + cost(p - a) + cost(q - a) for a in range(10))


def best(p, q):
    least = 1000
    for a in range(10):
        for b in range(10):
            moves = cost(a) + cost(b) + cost(p - a - b)
            least = min(least, moves + two(q - a - b, need[2] - b))
    return least


print(best(need[0], need[1]))
