// A class in its own files, letter keys, a coloured health bar, and pauses.
#include "Duel.h"

#include <algorithm>
#include <cctype>
#include <iostream>
#include <vector>

Duel::Duel(const std::string &hero) : hero(hero) {
  const std::vector<std::vector<int>> sizes{{40, 45, 47}, {43, 48, 53}, {50, 55, 60}};
  const auto &row = sizes[between(0, 2)];
  wyrm = row[between(0, 2)];
}

int Duel::between(int low, int high) { return low + dice() % (high - low + 1); }

void Duel::showStatus() const {
  std::cout << "== Round " << round << " == " << hero << " \033[32m[" << std::string(health, '#')
            << std::string(25 - health, '.') << "]\033[0m " << health << "/25\n";
  if (venom > 0) std::cout << "Venom burns in the wyrm.\n";
  if (wyrm < 10) std::cout << "The wyrm is almost dead.\n";
}

char Duel::askForAction() {
  std::cout << "(H)eal  (A)ttack  (D)odge  (B)efriend  (P)oison  (C)all an ally > ";
  for (std::string line; std::getline(std::cin, line);) {
    const char key = line.size() == 1 ? std::toupper(static_cast<unsigned char>(line[0])) : ' ';
    if (std::string("HADBPC").find(key) != std::string::npos) return key;
    std::cout << "No such action. Try again: ";
  }
  return 0;
}

bool Duel::act(char action, int &shield, bool &isDodging) {
  static const int blows[] = {4, 6, 6, 8, 10, 10};
  switch (action) {
    case 'A': wyrm -= blows[between(0, 5)]; std::cout << "Steel rings on scales.\n"; break;
    case 'H': health = std::min(25, health + between(3, 8)); std::cout << "Warmth returns.\n"; break;
    case 'D': isDodging = true; break;
    case 'P': venom += between(2, 5); std::cout << "The vial shatters.\n"; break;
    case 'B': friendship += between(1, 3); std::cout << "The wyrm hums " << friendship << " notes.\n"; break;
    case 'C':
      shield = between(1, 3);
      if (++calls == 3) wyrm -= 10;
      std::cout << "A hawk dives at its eyes.\n";
      break;
    default: return false;
  }
  return wyrm > 0 && friendship < 10;
}

void Duel::wyrmActs(int shield, bool isDodging) {
  if (isDodging && between(0, 99) < 90) {
    std::cout << "Its tail sweeps past.\n";
    if (between(0, 99) < 20) wyrm -= between(3, 8);
    return;
  }
  const int damage = std::max(0, between(2, 6) - shield);
  health = std::max(0, health - damage);
  std::cout << "The wyrm lashes out: " << damage << " damage.\n";
}

void Duel::play() {
  for (; health > 0 && wyrm > 0; round++) {
    showStatus();
    int shield = 0;
    bool isDodging = false;
    if (!act(askForAction(), shield, isDodging)) break;
    wyrmActs(shield, isDodging);
    if (health > 0) wyrm -= venom;
    venom = std::max(0, venom - 1);
    std::cout << "Press Enter to continue...";
    std::string pause;
    std::getline(std::cin, pause);
  }
  std::cout << (friendship >= 10 ? "The wyrm curls up at your feet.\n" : health > 0 ? "The cave is quiet.\n" : "The dark takes you.\n");
}
