#include "dragon.h"

Dragon dragons[MAX_DRAGONS];
int dragonDamages[5];
int N;

// ---- The roster ----

// Every item is counted, but only those that fit are kept.
struct List {
    string items[MAX_DRAGONS];
    int size = 0;
};

static void append(List &list, const string &item) {
    if (list.size < MAX_DRAGONS) list.items[list.size] = item;
    list.size++;
}

static bool isBlank(const string &text) { return text.find_first_not_of(" \t") == string::npos; }

static List readLines(ifstream &file) {
    List lines;
    string line;
    char c;
    while (file.get(c)) {
        if (c != '\r' && c != '\n') {
            line += c;
            continue;
        }
        if (c == '\r' && file.peek() == '\n') file.ignore();
        if (!isBlank(line)) append(lines, line);
        line.clear();
    }
    if (!isBlank(line)) append(lines, line);
    return lines;
}

static List quotedItems(const string &line) {
    List list;
    stringstream stream(line);
    string between, item;
    while (getline(stream, between, '"') && getline(stream, item, '"')) append(list, item);
    return list;
}

static List numberItems(const string &line) {
    List list;
    size_t start = line.find('[') + 1;
    stringstream stream(line.substr(start, line.find(']') - start));
    string item;
    while (getline(stream, item, ';'))
        if (!isBlank(item)) append(list, item);
    return list;
}

// A stream gives the nearest int for a number that is too large, where stoi would throw.
static int toNumber(const string &text) {
    stringstream stream(text);
    int number = 0;
    stream >> number;
    return number;
}

static int clamped(int number, int most) { return number < 0 ? 0 : number > most ? most : number; }

static int countSpecials(const string &text) {
    int specials = 0;
    for (char c : text)
        if (string("!@#$%^&*").find(c) != string::npos) specials++;
    return specials;
}

static int countSurplusSpaces(const string &text) {
    int spaces = 0;
    for (size_t i = 1; i < text.size(); i++)
        if (text[i] == ' ' && text[i - 1] == ' ') spaces++;
    return spaces;
}

static int typeNumber(const string &name) {
    const string known[5] = {"Night Fury", "Deadly Nadder", "Monstrous Nightmare", "Gronckle", "Hideous Zippleback"};
    for (int i = 0; i < 5; i++)
        if (name == known[i]) return i + 1;
    return 1;
}

static int checkSpelling(const List &names, const List &types, const List &riders, int count) {
    int badName = -1, badRider = -1, typeSpecials = 0, surplus = 0;
    for (int i = 0; i < count; i++) {
        if (badName < 0 && countSpecials(names.items[i]) > 0) badName = i;
        if (badRider < 0 && countSurplusSpaces(riders.items[i]) > 0) badRider = i;
        typeSpecials += countSpecials(types.items[i]);
        surplus += countSurplusSpaces(names.items[i]);
    }
    if (badName >= 0) return 100 + badName;
    if (typeSpecials > 0) return 500 + typeSpecials;
    if (badRider >= 0) return 900 + badRider;
    if (surplus > 0) return 1000 + surplus;
    return 1;
}

int readFile(const string filename, Dragon dragons[], int dragonDamages[5], int &N) {
    if (filename.size() < 4 || filename.substr(filename.size() - 4) != ".txt") return 2;
    ifstream file(filename, ios::binary);
    if (!file) return 3;
    List lines = readLines(file);
    if (lines.size < 7) return 4;

    List names = quotedItems(lines.items[0]), types = quotedItems(lines.items[1]);
    List temperaments = numberItems(lines.items[2]), ammo = numberItems(lines.items[3]);
    List damages = numberItems(lines.items[4]), riders = quotedItems(lines.items[5]);
    N = toNumber(lines.items[6]);
    if (names.size != N) return 5;
    if (types.size != N) return 6;
    if (temperaments.size != N) return 7;
    if (ammo.size != N) return 8;
    if (damages.size != 5) return 9;
    if (riders.size != N) return 10;

    if (N > MAX_DRAGONS) N = MAX_DRAGONS;
    for (int i = 0; i < N; i++) {
        dragons[i].dragonNames = names.items[i];
        dragons[i].dragonTypes = typeNumber(types.items[i]);
        dragons[i].dragonTemperament = clamped(toNumber(temperaments.items[i]), 10);
        dragons[i].ammoCounts = clamped(toNumber(ammo.items[i]), 1000);
        dragons[i].riderNames = riders.items[i];
    }
    for (int i = 0; i < 5; i++) dragonDamages[i] = clamped(toNumber(damages.items[i]), 1000);
    return checkSpelling(names, types, riders, N);
}

// ---- Dragons and warriors ----

// In tenths, so that powers compare exactly.
static long long powerOf(const Dragon &dragon, int dragonDamages[5]) {
    long long s = 1LL * dragon.ammoCounts * dragonDamages[dragon.dragonTypes - 1];
    long long t = dragon.dragonTemperament;
    switch (dragon.dragonTypes) {
        case 1: return 10 * (s + 3 * t);
        case 2: return 10 * (s + 2 * t);
        case 3: return 10 * (s + t);
        case 4: return 10 * (s + t / 2);
        case 5: return 9 * s + 15 * t;
    }
    return 0;
}

string findKthStrongestDragon(Dragon dragons[], int dragonDamages[5], int N, int T) {
    int best = -1;
    for (int i = 0; i < N; i++) {
        if (dragons[i].dragonTemperament < T) continue;
        if (best < 0 || powerOf(dragons[i], dragonDamages) > powerOf(dragons[best], dragonDamages)) best = i;
    }
    return best >= 0 ? dragons[best].dragonNames : "None";
}

static double compatibility(const Dragon &dragon, int skill) {
    return (10 - abs(dragon.dragonTemperament - skill)) / 2.0;
}

static void printHeader() { cout << "Warrior      Dragon        Compatibility    Review\n"; }

static void printRow(const string &warrior, const Dragon &dragon, int skill) {
    double value = compatibility(dragon, skill);
    cout << left << setw(13) << warrior << setw(14) << dragon.dragonNames;
    cout << fixed << setprecision(2) << setw(17) << value << (value > 4 ? "Compatible" : "Not Compatible") << "\n";
}

void compatibilityCheck(Dragon dragons[], string warriorName, int warriorSkill) {
    printHeader();
    for (int i = 0; i < N; i++) printRow(warriorName, dragons[i], warriorSkill);
}

void buddyMatching(Dragon dragons[], string warriors[][3]) {
    bool taken[MAX_DRAGONS] = {};
    printHeader();
    for (int w = 0; w < N; w++) {
        int skill = toNumber(warriors[w][1]), buddy = -1;
        for (int d = 0; d < N; d++) {
            if (taken[d]) continue;
            if (buddy < 0 || compatibility(dragons[d], skill) > compatibility(dragons[buddy], skill)) buddy = d;
        }
        taken[buddy] = true;
        printRow(warriors[w][0], dragons[buddy], skill);
    }
}

void fighterDamage(Dragon dragons[], string warriors[][3], int teamsDamage[]) {
    for (int i = 0; i < N; i++) {
        int damage = dragonDamages[dragons[i].dragonTypes - 1];
        teamsDamage[i] = damage * dragons[i].ammoCounts + toNumber(warriors[i][1]) * 5;
        cout << warriors[i][0] << "-" << dragons[i].dragonNames << ": damage = " << teamsDamage[i] << "\n";
    }
}

// ---- The zig-zag ----

struct Cell {
    int row, col;
};

static bool operator==(Cell a, Cell b) { return a.row == b.row && a.col == b.col; }

static int stepOf(Cell cell) { return cell.row * 10 + (cell.row % 2 == 0 ? cell.col : 9 - cell.col); }

static Cell cellAt(int step) {
    int row = step / 10;
    return {row, row % 2 == 0 ? step % 10 : 9 - step % 10};
}

static int challengeTime(int map[10][10], int id) {
    int seconds = 500;
    for (int step = 0; step < 100; step++) {
        Cell item = cellAt(step);
        if (map[item.row][item.col] != id) continue;
        if ((item.row + item.col) % 5 == id) continue;
        seconds += abs(item.row + 2 * item.col - 1) * 5;
        if (step == 99) break;
        Cell next = cellAt(step + 1);
        seconds += (1 + next.row + 2 * next.col) * 5;
    }
    return seconds;
}

void computeChallengeTime(string warriors[][3], int map[10][10]) {
    int times[MAX_DRAGONS];
    bool printed[MAX_DRAGONS] = {};
    for (int w = 0; w < N; w++) times[w] = challengeTime(map, toNumber(warriors[w][2]));
    cout << "Warrior        Total time (secs)\n";
    for (int place = 0; place < 4 && place < N; place++) {
        int fastest = -1;
        for (int w = 0; w < N; w++)
            if (!printed[w] && (fastest < 0 || times[w] < times[fastest])) fastest = w;
        printed[fastest] = true;
        cout << left << setw(15) << warriors[fastest][0] << times[fastest] << "\n";
    }
}

// ---- Landmarks ----

static bool isHeritage(int map[10][10], int r, int c) {
    for (int i = 0; i < 10; i++)
        if (map[r][i] < map[r][c] || map[i][c] > map[r][c]) return false;
    return true;
}

void findHeritageLocation(int map[10][10], int &heritageX, int &heritageY) {
    heritageX = heritageY = 0;
    for (int i = 0; i < 100; i++) {
        Cell cell = {i / 10, i % 10};
        if (!isHeritage(map, cell.row, cell.col)) continue;
        heritageX = cell.row;
        heritageY = cell.col;
        return;
    }
}

void findKeyLocation(int map[10][10], int &keyX, int &keyY) {
    long long bestSum = LLONG_MIN;
    for (int r = 1; r < 9; r++) {
        for (int c = 1; c < 9; c++) {
            long long sum = 0;
            for (int i = r - 1; i <= r + 1; i++)
                for (int j = c - 1; j <= c + 1; j++) sum += map[i][j];
            if (sum > bestSum) {
                bestSum = sum;
                keyX = r;
                keyY = c;
            }
        }
    }
}

static Cell findTimeIllusion(int map[10][10]) {
    Cell largest = {0, 0};
    for (int i = 0; i < 100; i++) {
        int r = i / 10, c = i % 10;
        bool onBorder = r == 0 || r == 9 || c == 0 || c == 9;
        if (onBorder && map[r][c] > map[largest.row][largest.col]) largest = {r, c};
    }
    return largest;
}

static bool isPeak(int map[10][10], int r, int c) {
    int value = map[r][c];
    return value > map[r - 1][c] && value > map[r + 1][c] && value > map[r][c - 1] && value > map[r][c + 1];
}

// (-1,-1) when there is none.
static Cell findChaosReversing(int map[10][10]) {
    Cell peak = {-1, -1};
    for (int r = 1; r < 9; r++)
        for (int c = 1; c < 9; c++)
            if (isPeak(map, r, c) && (peak.row < 0 || map[r][c] > map[peak.row][peak.col])) peak = {r, c};
    return peak;
}

// ---- The quest ----

struct Quest {
    // There and back, with both throws, is under 400 cells.
    Cell path[400];
    int length, seconds, hp, damage;
    bool hasKey;
    Cell heritage, key, timeIllusion, chaos;
};

static bool enteredBefore(const Quest &quest, Cell cell) {
    for (int i = 0; i < quest.length; i++)
        if (quest.path[i] == cell) return true;
    return false;
}

static Cell landingFrom(const Quest &quest, Cell cell) {
    if (cell == quest.chaos) return {cell.col, cell.row};
    if (cell.row == 0) return {0, 0};
    return {cell.row - 1, cell.col};
}

static void enter(Quest &quest, int map[10][10], Cell cell, bool thrown) {
    bool again = enteredBefore(quest, cell);
    quest.path[quest.length] = cell;
    quest.length++;
    if (cell == quest.key) quest.hasKey = true;

    int value = map[cell.row][cell.col];
    bool special = cell == quest.timeIllusion || cell == quest.chaos;
    bool sheltered = cell == quest.key || cell == quest.heritage;
    bool empty = value < 1 || value > 200;
    bool lost = quest.damage < value;
    if (again) {
        if (!thrown) quest.seconds += 2;
    } else if (sheltered || empty) {
        quest.seconds += 2;
    } else if (special) {
        if (!lost) return;
        quest.seconds += 10;
        quest.hp = quest.hp > 2 ? quest.hp - 2 : 0;
        if (quest.hp > 0) enter(quest, map, landingFrom(quest, cell), true);
    } else {
        quest.seconds += 5;
        if (lost) quest.hp--;
    }
}

void totalTime(int map[10][10], int warriorDamage, int HP) {
    Quest quest = {};
    quest.hp = HP;
    quest.damage = warriorDamage;
    findHeritageLocation(map, quest.heritage.row, quest.heritage.col);
    findKeyLocation(map, quest.key.row, quest.key.col);
    quest.timeIllusion = findTimeIllusion(map);
    quest.chaos = findChaosReversing(map);

    enter(quest, map, {0, 0}, false);
    while (quest.hp > 0) {
        Cell here = quest.path[quest.length - 1];
        if (quest.hasKey && here == quest.heritage) break;
        Cell goal = quest.hasKey ? quest.heritage : quest.key;
        int direction = stepOf(goal) > stepOf(here) ? 1 : -1;
        enter(quest, map, cellAt(stepOf(here) + direction), false);
    }

    if (quest.hp <= 0) cout << "Warrior defeated! Challenge failed!\n";
    cout << "Total time: " << quest.seconds << " (sec)\n";
    cout << "Remaining HP: " << quest.hp << "\n";
    cout << "Path: ";
    for (int i = 0; i < quest.length; i++) cout << "(" << quest.path[i].row << "," << quest.path[i].col << ")";
    cout << "\n";
}
