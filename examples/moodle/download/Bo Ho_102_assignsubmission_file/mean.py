a = list(map(int, input().split()))
print(float(sum(a) // len(a)) if a else "no numbers")
