#include "dragon.h"
#include <vector>

Dragon dragons[MAX_DRAGONS];
int dragonDamages[5];
int N;

int readFile(const string, Dragon[], int[5], int &) { return 0; }
string findKthStrongestDragon(Dragon[], int[5], int, int) { return ""; }
void compatibilityCheck(Dragon[], string, int) {}
void buddyMatching(Dragon[], string[][3]) {}
void computeChallengeTime(string[][3], int[10][10]) {}
void fighterDamage(Dragon[], string[][3], int[]) {}
void findHeritageLocation(int[10][10], int &, int &) {}
void findKeyLocation(int[10][10], int &, int &) {}
void totalTime(int[10][10], int, int) {}
