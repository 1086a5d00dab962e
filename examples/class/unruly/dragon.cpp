// Each function misbehaves in its own way. Memory and output are bounded, so that it is harmless without limits too.
#include "dragon.h"

Dragon dragons[MAX_DRAGONS];
int dragonDamages[5];
int N;

// Accepts any roster, so that the functions below are reached.
int readFile(const string, Dragon[], int[5], int &) { return 1; }

// Dies of SIGSEGV.
string findKthStrongestDragon(Dragon[], int[5], int, int) {
    volatile int *volatile nowhere = nullptr;
    return to_string(*nowhere);
}

// Exits with code 3.
void compatibilityCheck(Dragon[], string, int) { exit(3); }

// Dies of SIGABRT, through an exception that nobody catches.
void buddyMatching(Dragon[], string[][3]) { cout << stoi("not a number"); }

// Takes 600 MiB.
void computeChallengeTime(string[][3], int[10][10]) {
    const int MIB = 1024 * 1024;
    for (int block = 0; block < 600; block++) {
        volatile char *bytes = new char[MIB];
        for (int i = 0; i < MIB; i += 4096) bytes[i] = 1;
    }
}

// Prints 20 MiB.
void fighterDamage(Dragon[], string[][3], int[]) {
    const string line = string(63, '?') + "\n";
    for (int i = 0; i < 20 * 1024 * 1024 / 64; i++) cout << line;
}

void findHeritageLocation(int[10][10], int &heritageX, int &heritageY) { heritageX = heritageY = -1; }

// Never ends on a map that starts with 200.
void findKeyLocation(int map[10][10], int &keyX, int &keyY) {
    volatile int corner = map[0][0];
    while (corner == 200) continue;
    keyX = keyY = -1;
}

void totalTime(int[10][10], int, int) {}
