import sys

words = sys.stdin.read().split()
turns = [int(word) for word in words[2::2]]
heading = 0
gap = [0, 0, 0, 0]
for turn in turns:
    length = gap[heading] + 1
    print(length, end=" ")
    gap[heading] = 0
    gap[(heading + 2) % 4] += length
    heading = (heading + turn) % 4
