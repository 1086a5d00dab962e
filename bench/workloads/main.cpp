// The peers' main.cpp: it reads one quest from stdin. It names every function, as the course's own does.
#include "dragon.h"

int main(int argc, char **argv) {
  int map[10][10], damage, hp;
  for (auto &row : map)
    for (int &cell : row) cin >> cell;
  cin >> damage >> hp;
  if (argc == 1) {
    totalTime(map, damage, hp);
    return 0;
  }
  string warriors[5][3];
  readFile(argv[1], dragons, dragonDamages, N);
  cout << findKthStrongestDragon(dragons, dragonDamages, N, 0);
  compatibilityCheck(dragons, "", 0);
  buddyMatching(dragons, warriors);
  computeChallengeTime(warriors, map);
  fighterDamage(dragons, warriors, map[0]);
  findHeritageLocation(map, damage, hp);
  findKeyLocation(map, damage, hp);
}
