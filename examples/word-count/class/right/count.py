"""Prints how many lines and words a file has."""
import sys

with open(sys.argv[1], encoding="utf-8") as file:
    lines = file.readlines()
print(len(lines), sum(len(line.split()) for line in lines))
