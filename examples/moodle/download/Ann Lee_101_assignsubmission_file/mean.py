numbers = [int(word) for word in input().split()]
if numbers:
    print(sum(numbers) / len(numbers))
else:
    print("no numbers")
