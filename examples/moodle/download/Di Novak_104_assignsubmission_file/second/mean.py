from statistics import fmean

words = input().split()
print(fmean(map(int, words)) if words else "no numbers")
