import sys

words = sys.stdin.read().split()
discs, current, target = int(words[0]), words[1], words[2]


def cost(turn):
    turn = turn % 10
    return (min(turn, 10 - turn) + 2) // 3


print(cost(int(target[0]) - int(current[0])))
