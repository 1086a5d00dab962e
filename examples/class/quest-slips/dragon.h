#ifndef DRAGON_H
#define DRAGON_H

#include "main.h"

const int MAX_DRAGONS = 10;

struct Dragon {
    string dragonNames;
    int dragonTypes;
    int dragonTemperament;
    int ammoCounts;
    string riderNames;
};

extern Dragon dragons[MAX_DRAGONS];
extern int dragonDamages[5];
extern int N;

int readFile(const string filename, Dragon dragons[], int dragonDamages[5], int &N);
string findKthStrongestDragon(Dragon dragons[], int dragonDamages[5], int N, int T);
void compatibilityCheck(Dragon dragons[], string warriorName, int warriorSkill);
void buddyMatching(Dragon dragons[], string warriors[][3]);
void computeChallengeTime(string warriors[][3], int map[10][10]);
void fighterDamage(Dragon dragons[], string warriors[][3], int teamsDamage[]);
void findHeritageLocation(int map[10][10], int &heritageX, int &heritageY);
void findKeyLocation(int map[10][10], int &keyX, int &keyY);
void totalTime(int map[10][10], int warriorDamage, int HP);

#endif
