"""Prints how many lines and words a file has, wrongly taking each space to start a word."""
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    lines = file.readlines()
print(len(lines), sum(line.count(" ") + 1 for line in lines))
