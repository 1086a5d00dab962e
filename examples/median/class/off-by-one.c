#include <stdio.h>

int main(void) {
  int n[3];
  for (int i = 0; i < 3; i++) scanf("%d", &n[i]);
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < 3; i++)
      if (n[i] > n[i + 1]) {
        int larger = n[i];
        n[i] = n[i + 1];
        n[i + 1] = larger;
      }
  printf("%d is the median\n", n[1]);
}
