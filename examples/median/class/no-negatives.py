numbers = [int(word) for word in input().split() if word.isdigit()]
numbers.sort()
print(f"{numbers[1]} is the median")
