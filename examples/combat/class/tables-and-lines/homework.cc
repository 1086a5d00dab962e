// The menu is shown once, each key follows its action, and nothing is called "attack" or "HP".
#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>
#include <random>
using namespace std;

constexpr array<array<int, 3>, 3> GOLEMS{{{40, 45, 47}, {43, 48, 53}, {50, 55, 60}}};

struct Battle {
  mt19937 rng;
  int me = 25, golem = 0, fullGolem = 0, rust = 0, trust = 0;
  bool isCaught = false;
};

int d(Battle &b, int lo, int hi) { return lo + b.rng() % (hi - lo + 1); }
bool goesOn(const Battle &b) { return b.me > 0 && b.golem > 0 && b.trust < 10 && !b.isCaught; }

// False for a key that means nothing.
bool myMove(Battle &b, char key) {
  switch (key) {
    case 's': b.golem -= array<int, 6>{4, 6, 6, 8, 10, 10}[d(b, 0, 5)]; cout << "Clang!\n"; return true;
    case 'm': b.me = min(25, b.me + d(b, 3, 8)); cout << "Better.\n"; return true;
    case 'r': b.rust += d(b, 2, 5); cout << "Rust spreads.\n"; return true;
    case 't': b.trust += d(b, 1, 3); cout << "Its eyes glow softer.\n"; return true;
    case 'n': b.isCaught = d(b, 0, 99) < 100 * (b.fullGolem - b.golem) / b.fullGolem; cout << "You throw.\n"; return true;
    case 'e': return true;
  }
  return false;
}

void itsMove(Battle &b, bool isEvading) {
  if (!isEvading || d(b, 0, 99) >= 90) {
    b.me = max(0, b.me - d(b, 2, 6));
    cout << "An iron fist lands.\n";
  } else {
    cout << "It punches the air.\n";
    if (d(b, 0, 99) < 20) b.golem -= d(b, 3, 8);
  }
  if (b.me > 0) b.golem -= b.rust;
  b.rust = max(0, b.rust - 1);
}

int main() {
  Battle b;
  b.rng.seed(chrono::system_clock::now().time_since_epoch().count());
  for (char again = 'y'; again == 'y' && cin;) {
    b = Battle{b.rng};
    const int row = d(b, 0, 2);
    b.golem = b.fullGolem = GOLEMS[row][d(b, 0, 2)];
    cout << "An iron golem wakes.\nMend [m]  Strike [s]  Evade [e]  Rust [r]  Talk [t]  Net [n]\n";
    char key;
    while (goesOn(b) && cout << b.me << " hearts left" << (b.rust ? ", golem rusting" : "") << (b.golem < 10 ? ", golem almost dead" : "") << "\nYour move? " && cin >> key) {
      if (!myMove(b, key)) cout << "Eh?\n";
      else if (goesOn(b)) itsMove(b, key == 'e');
    }
    cout << (b.me == 0 ? "Flattened." : b.isCaught ? "Netted." : b.trust >= 10 ? "Friends." : "Scrap.") << "\nAnother go (y/n)? ";
    cin >> again;
  }
}
