numbers = sorted(int(word) for word in input("Three numbers, please: ").split())
print(numbers[1], "is the median")
